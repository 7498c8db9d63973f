import type { Counter } from '../../model/counter.js';
import { memoize } from '../../model/memoize.js';
import { languageOfCode, readMark } from '../old-urls/locale-marks.js';
import type { Editions, Language } from './editions.js';

/** A language counts as gone from the other site if that has less than this share of its URLs. */
const REMNANT = 0.1;
/** Of the known moves of a language, this share must agree on the new one. */
const MOST = 0.8;

/**
 * The new code of each language whose code has changed, as when `/about` becomes `/en/about`, or `en` becomes `en-gb`.
 * `moves` counts the known redirects, by old language and then by new.
 */
export function findRenamedLanguages(
  before: Editions,
  after: Editions,
  moves: ReadonlyMap<string, Counter>,
  isOldSiteKnown: boolean,
): Map<string, string> {
  const [old, present] = [before.listLanguages(after), after.listLanguages()];
  const [vanished, arrived] = [listMissing(old, present), listMissing(present, old)];
  const renamed = new Map<string, string>();

  for (const from of vanished) {
    const counts = moves.get(from.code);
    const followed = arrived.find(({ code }) => (counts?.get(code) ?? 0) > (counts?.total ?? 0) * MOST);
    const variants =
      vanished.filter((other) => areVariants(from, other)).length > 1
        ? []
        : arrived.filter((to) => areVariants(from, to));
    const to = followed && mayBecome(from, followed) ? followed : choose(variants, () => true);
    if (to) renamed.set(from.code, to.code);
  }

  // Of the languages that have no variant on the other site, only the main one of each site may be paired.
  const from = chooseMain(vanished.filter((one) => !arrived.some((other) => areVariants(one, other))));
  const to = chooseMain(arrived.filter((one) => !vanished.some((other) => areVariants(one, other))));
  // A log with `/de/` URLs alone does not show that the site had no others.
  if (!from || !to || renamed.has(from.code) || (from.isStated && !isOldSiteKnown)) return renamed;
  if (mayBecome(from, to)) renamed.set(from.code, to.code);
  return renamed;
}

/** The languages of one side that the other lacks. A page that lets visitors choose one does not count. */
function listMissing(side: Map<string, Language>, other: Map<string, Language>): Language[] {
  return [...side.values()].filter(({ code, size }) => {
    const kept = other.get(code)?.size ?? 0;
    return kept < size * REMNANT || (kept === 1 && size > 2);
  });
}

function choose(languages: Language[], fits: (language: Language) => boolean): Language | undefined {
  const fitting = languages.filter(fits);
  return fitting.length === 1 ? fitting[0] : undefined;
}

function chooseMain(languages: Language[]): Language | undefined {
  return (
    choose(languages, () => true) ??
    choose(languages, ({ hasBareUrls }) => hasBareUrls) ??
    choose(languages, ({ defaults, size }) => defaults > size / 2)
  );
}

/**
 * Two different languages may be paired only if one is stated and the other is merely guessed from a country's domain.
 */
function mayBecome(from: Language, to: Language): boolean {
  return from.code === '' || to.code === '' || areVariants(from, to) || from.isStated !== to.isStated;
}

function areVariants(a: Language, b: Language): boolean {
  return (
    a.code !== '' && (baseLanguageOf(a.code) === baseLanguageOf(b.code) || (a.code === 'uk' && b.code === 'en-gb'))
  );
}

/** `/se/` and `/sv/` are both Swedish. */
const baseLanguageOf = memoize(
  (code) => readMark(`https://site/${code}`).languages[0] ?? languageOfCode(code)[0] ?? code,
);
