import type { PageWith } from '../../facts/named.js';
import { Counter } from '../../model/counter.js';
import { localesOf } from '../../model/page.js';
import { originAndPath } from '../../model/url.js';
import type { UrlStore } from '../../store/url-store.js';
import { languageOfCode, type Languages, type LocaleMark, readMark, readPrefix } from './locale-marks.js';

/** A new edition is the successor of an old one if this share of the old one's redirects lead to it. */
const MOST = 0.7;

/**
 * Tells whether a redirect changes the language. An edition is the part of a site for one language or country, such as
 * `/de/`. If one of the two URLs names no language, the editions of both sites decide: a German page may move to a URL
 * without a locale only if the new site has no German edition.
 */
export class LanguageChanges {
  /** By old edition: how many of its URLs lead to each new one. */
  readonly #moves = new Map<string, Counter>();
  /** The editions of each site. They are listed only when needed, since that takes a pass over all its URLs. */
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
    // The second case is a folder that only looks like a locale, and has moved under a real one: `/it/a` to `/en/it/a`.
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
    // The page should have gone to another edition in its language, unless the old site had that too: /en-gb/ beside
    // /en/.
    const isRival = ({ label }: LocaleMark): boolean => label === from.label || !this.#hadEdition(label);
    if (findOtherEditions(this.#listAfter(), to, was).some(isRival)) return true;
    return isStated && written.length > 0 && this.#listBefore().some(({ languages }) => differ(was, languages));
  }

  /** Whether an old URL that names no language was in another one than its target, which names its own. */
  #hadOtherLanguage(from: LocaleMark, to: LocaleMark, target: string): boolean {
    const successor = this.#successorOf(from);
    if (successor === to.edition) return false;
    // The old site had a part in that language, and this URL was not in it.
    if (findOtherEditions(this.#listBefore(), from, to.languages).length > 0) return true;
    const usual = this.#listAfter().find(({ edition }) => edition === successor);
    if (!usual || !differ(usual.languages, to.languages)) return false;
    // Most URLs of its edition went to another one. This URL should have too, if that edition lists the same path.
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

/** The editions besides `own` whose likeliest language is the same as that of the given list. */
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
