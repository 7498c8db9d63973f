import type { PageWith } from '../../facts/named.js';
import { Counter } from '../../model/counter.js';
import { localesOf } from '../../model/page.js';
import { originAndPath } from '../../model/url.js';
import type { UrlStore } from '../../store/url-store.js';
import { languageOfCode, type Languages, type LocaleMark, readMark, readPrefix } from './locale-marks.js';

/** The share of an edition's moves that must go to one new edition for that to be its successor. */
const MOST = 0.7;

/**
 * Tells whether a redirect changes the language. Where one side does not state its own, the two sites as a whole do: a
 * German page belongs on an unmarked URL only if the new site has no German part.
 */
export class LanguageChanges {
  /** By old edition: how many of its URLs lead to each new one. */
  readonly #moves = new Map<string, Counter>();
  /** Each takes a pass over a site's URLs, which only a move between editions needs. */
  #before: LocaleMark[] | undefined;
  #after: LocaleMark[] | undefined;
  readonly #successors = new Map<string, string | undefined>();

  /** `ends` has where each old URL leads. */
  constructor(
    private readonly previous: readonly UrlStore[],
    private readonly present: UrlStore,
    ends: ReadonlyMap<string, string>,
  ) {
    for (const [from, to] of ends) {
      const { edition } = readMark(from);
      const counts = this.#moves.get(edition) ?? new Counter();
      this.#moves.set(edition, counts);
      counts.add(readMark(to).edition);
    }
  }

  /** `hreflang` is the code under which the old URL listed itself. */
  isChanged(url: string, hreflang: string | undefined, page: PageWith<'lang'>): boolean {
    const [from, to] = [readMark(url), readMark(page.url)];
    const id = this.present.find(page.url);
    const codes = [...localesOf(page.url, page.alternates), hreflang && id >= 0 ? this.present.get(id).locale : ''];
    const declared = codes.flatMap(languageOfCode);
    if (hreflang && declared.length > 0) return differ(languageOfCode(hreflang), declared);
    // The second is a folder that only looks like a locale, and has moved under a real one.
    const prefix = readPrefix(originAndPath(url).path);
    if (from.edition === to.edition || (prefix && to.rest.startsWith(`${prefix}/`))) return false;

    const was = hreflang ? languageOfCode(hreflang) : from.languages;
    const now = declared.length > 0 ? declared : to.languages;
    if (was.length === 0) return to.isStated && this.#hadOtherLanguage(from, to, page.url);
    if (now.length > 0 && !differ(was, now)) return false;
    const isStated = hreflang !== undefined || from.isStated;
    if (isStated && (declared.length > 0 || to.isStated)) return true;
    // Many templates give every page one `lang`, so it counts only where the old site told its languages apart.
    const written = languageOfCode(page.lang);
    if (written.length > 0 && !differ(was, written) && !to.isStated) return false;
    // One that was there beside the old edition, as /en-gb/ beside /en/, is not its successor.
    const isRival = ({ label }: LocaleMark): boolean => label === from.label || !this.#hadEdition(label);
    if (findOtherEditions(this.#listAfter(), to, was).some(isRival)) return true;
    return isStated && written.length > 0 && this.#listBefore().some(({ languages }) => differ(was, languages));
  }

  /** For an old URL that says nothing of its language, and leads to one that does. */
  #hadOtherLanguage(from: LocaleMark, to: LocaleMark, target: string): boolean {
    const successor = this.#successorOf(from);
    if (successor === to.edition) return false;
    // The old site had a part in that language, and this URL was not in it.
    if (findOtherEditions(this.#listBefore(), from, to.languages).length > 0) return true;
    const usual = this.#listAfter().find(({ edition }) => edition === successor);
    if (!usual || !differ(usual.languages, to.languages)) return false;
    // Its neighbours went to another edition, and that has this page too.
    const scheme = target.slice(0, target.indexOf('//') + 2);
    return ['', 'www.'].some((www) => this.present.find(scheme + www + usual.edition + to.rest) >= 0);
  }

  #successorOf({ edition }: LocaleMark): string | undefined {
    if (!this.#successors.has(edition)) {
      const counts = this.#moves.get(edition) ?? new Counter();
      const [[first, count] = ['', 0]] = counts.ranked();
      const isNew = !this.#listAfter().some((now) => now.edition === first && this.#hadEdition(now.label));
      this.#successors.set(edition, isNew && count >= counts.total * MOST ? first : undefined);
    }
    return this.#successors.get(edition);
  }

  #hadEdition(label: string): boolean {
    return this.#listBefore().some((old) => old.label === label);
  }

  #listBefore(): LocaleMark[] {
    return (this.#before ??= listEditions(this.previous));
  }

  #listAfter(): LocaleMark[] {
    return (this.#after ??= listEditions([this.present]));
  }
}

function differ(a: Languages, b: Languages): boolean {
  return !a.some((language) => b.includes(language));
}

/** Those besides `own` that are in the first of these languages. */
function findOtherEditions(editions: readonly LocaleMark[], own: LocaleMark, [language]: Languages): LocaleMark[] {
  return editions.filter(({ edition, languages }) => edition !== own.edition && languages[0] === language);
}

/** One URL of each edition. A lone `/de/` may be only the page that lets visitors choose. */
function listEditions(stores: readonly UrlStore[]): LocaleMark[] {
  const editions = new Map<string, LocaleMark>();
  for (const store of stores) {
    for (const { href } of store.listings()) {
      const mark = readMark(href);
      if (mark.rest.length > 1 && !editions.has(mark.edition)) editions.set(mark.edition, mark);
    }
  }
  return [...editions.values()];
}
