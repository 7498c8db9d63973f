import type { PageWith } from '../../facts/named.js';
import { parseParts } from '../../model/content-parts.js';
import { sum } from '../../model/counter.js';
import { looksMissing } from '../../model/error-page.js';
import type { Listing } from '../../model/listing.js';
import { isIndexable, isPage, isXDefault } from '../../model/page.js';
import type { UrlStore } from '../../store/url-store.js';
import type { Comparison } from '../comparison.js';
import { type EarlierPage, type EarlierPageRequest, hasEarlierPages, readEarlierPages } from '../earlier-pages.js';
import { languageOfCode, readMark } from '../old-urls/locale-marks.js';
import type { Content } from './likeness.js';
import { Matcher, type Suggestion } from './matcher.js';
import type { ListedUrl, Migration, UrlSet } from './migration.js';

/** Suggests a listed URL for each lost one whose successor is clear. It sends no request. */
export async function suggestSuccessors(
  { set, previous, pages }: Comparison,
  lost: Migration['lost'],
  moves: Migration['moves'],
  request: Omit<EarlierPageRequest, 'isWanted'>,
): Promise<Map<string, Suggestion>> {
  const after = toUrlSet([set.store]);
  const matcher = new Matcher({ before: toUrlSet(previous.map(({ store }) => store)), after, lost, moves });
  if (!pages) return matcher.listSuggestions();

  for (const earlier of previous.filter(hasEarlierPages)) {
    if (!matcher.wantsOldPages) break;
    for await (const page of readEarlierPages(earlier, { ...request, isWanted: matcher.wants }))
      matcher.addOldPage(page.href, toContent(page));
  }
  for (const listed of matcher.wantsNewPages ? after.list() : []) {
    const page = pages.fetched.visitOf(listed.href);
    matcher.addNewPage(listed, isPage(page) ? toContent(page) : undefined);
  }

  // Faulty targets are dropped only now. Had they been left out before, their old URLs would get the next best page.
  const suggestions = matcher.listSuggestions();
  for (const [href, { url }] of suggestions) {
    const page = pages.fetched.visitOf(url);
    if (isPage(page) && (!isIndexable(page) || looksMissing(page) || isInOtherLanguage(href, page)))
      suggestions.delete(href);
  }
  return suggestions;
}

/** If the old URL names a language and the new one does not, the page's `lang` tells whether it is the same. */
function isInOtherLanguage(href: string, page: PageWith<'lang'>): boolean {
  const [from, [written]] = [readMark(href), languageOfCode(page.lang)];
  return from.isStated && !readMark(page.url).isStated && written !== undefined && !from.languages.includes(written);
}

function toUrlSet(stores: readonly UrlStore[]): UrlSet {
  return {
    size: sum(stores, ({ size }) => size),
    has: (href) => stores.some((store) => store.find(href) >= 0),
    *list() {
      for (const store of stores)
        for (const listing of store.listings()) if (listing.first === listing.id) yield toListedUrl(listing);
    },
  };
}

function toListedUrl({ href, locale, alternates, id }: Listing): ListedUrl {
  const isDefault = alternates.some(({ hreflang, target }) => target === id && isXDefault(hreflang));
  return { href, hreflang: locale, isDefault };
}

/** Only its text counts, since a move changes the addresses of links and pictures. */
function toContent({ title, digest }: Pick<EarlierPage, 'title' | 'digest'>): Content {
  const parts = digest && parseParts(digest)?.parts.filter(({ kind }) => kind === 'prose' || kind === 'label');
  return { title, digest: digest?.whole, parts: parts?.map(({ hash }) => hash) };
}
