import type { Counter } from '../../model/counter.js';
import { memoize } from '../../model/memoize.js';
import { languageOfCode, readMark } from '../old-urls/locale-marks.js';
import type { Editions, Language } from './editions.js';

/** A language that keeps less than this share of its URLs has moved. */
const REMNANT = 0.1;
/** Of the known moves of a language, this share must agree on the new one. */
const MOST = 0.8;

/**
 * What the new site calls those old languages that it no longer calls so: as when `/about` becomes `/en/about`, or `en`
 * becomes `en-gb`. `moves` counts the known ones, by old language and then by new.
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
    const kin =
      vanished.filter((other) => areKin(from, other)).length > 1 ? [] : arrived.filter((to) => areKin(from, to));
    const to = followed && mayBecome(from, followed) ? followed : choose(kin, () => true);
    if (to) renamed.set(from.code, to.code);
  }

  // Of those that have no kin on the other side, only a site's main language may be taken for the other's.
  const from = chooseMain(vanished.filter((one) => !arrived.some((other) => areKin(one, other))));
  const to = chooseMain(arrived.filter((one) => !vanished.some((other) => areKin(one, other))));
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

/** A country's domain is a weak sign, but two of them that disagree are two languages. */
function mayBecome(from: Language, to: Language): boolean {
  return from.code === '' || to.code === '' || areKin(from, to) || from.isStated !== to.isStated;
}

function areKin(a: Language, b: Language): boolean {
  return a.code !== '' && (tongueOf(a.code) === tongueOf(b.code) || (a.code === 'uk' && b.code === 'en-gb'));
}

/** `/se/` and `/sv/` are both Swedish. */
const tongueOf = memoize((code) => readMark(`https://site/${code}`).languages[0] ?? languageOfCode(code)[0] ?? code);
