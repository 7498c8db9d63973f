import { isObject } from '../model/fields.js';
import { isSameUrl } from '../model/page.js';
import { pathAndQueryOf } from '../model/url.js';
import { readContent } from '../parse/html/content.js';
import { type DataNode, hasType, listOf } from '../parse/html/structured-data.js';
import { type HtmlDocument, resolveReference } from './indexing.js';

/** Most pages have none of these, and are spared the reading. */
const MAY_BE_DATED = /datePublished|published_time/i;
const ARTICLE = /(?:^|\/)(?:\w*NewsArticle|Article|(?:Live)?BlogPosting)$/;
const LISTING = /(?:^|\/)(?:CollectionPage|SearchResultsPage|ProfilePage|Product)$/;
const PUBLISHED_TAG = /<meta\s[^<>]*article:published_time/i;
const OPEN_GRAPH_TYPE = /<meta\s[^<>]*og:type[^<>]*/i;

export interface Article {
  /** As the page spells it. */
  published: string;
  /** Its structured data calls it news, and not just an article or a post. */
  isNews: boolean;
}

/** Undefined unless the page says that it is one article, by its structured data or its Open Graph tags. */
export function readArticle({ html, base }: HtmlDocument, url: string): Article | undefined {
  if (!MAY_BE_DATED.test(html)) return undefined;
  const { data, published } = readContent(html, base);
  if (data.some((node) => hasType(node, LISTING))) return undefined;
  const articles = data.flatMap((node) => [node, ...listOf(node.mainEntity).filter(isObject)]).filter(isArticle);
  const addressesOf = (node: DataNode): string[] =>
    [...listOf(node.url), ...listOf(node.mainEntityOfPage)].flatMap((value) => {
      const reference = isObject(value) ? (value['@id'] ?? value.url) : value;
      return (typeof reference === 'string' && resolveReference(reference, base)) || [];
    });
  const named = articles.filter((node) => addressesOf(node).some((href) => isSamePage(href, url)));
  const own = named.length > 0 ? named : articles.filter((node) => addressesOf(node).length === 0);
  // A listing describes each article that it shows.
  if (named.length === 0 && (own.length < articles.length || describesSeveral(own))) return undefined;

  const isTagged = PUBLISHED_TAG.test(html) && /article/i.test(OPEN_GRAPH_TYPE.exec(html)?.[0] ?? 'article');
  if (own.length === 0 && !isTagged) return undefined;
  const [date = published] = own.flatMap(({ datePublished }) => listOf(datePublished));
  if (typeof date !== 'string') return undefined;
  return { published: date.trim().slice(0, 100), isNews: own.some((node) => hasType(node, /NewsArticle$/)) };
}

function isArticle(node: DataNode): boolean {
  return hasType(node, ARTICLE);
}

/** A theme and a plug-in may each describe the one article. */
function describesSeveral(articles: DataNode[]): boolean {
  const differIn = (key: string): boolean => new Set(articles.flatMap((node) => listOf(node[key]))).size > 1;
  return differIn('headline') || (differIn('datePublished') && articles.some(({ headline }) => !headline));
}

/** Structured data is often careless about the host and the closing slash. */
function isSamePage(a: string, b: string): boolean {
  const pathOf = (href: string): string => pathAndQueryOf(href).replace(/\/(?:index\.html)?$|\.html$/, '');
  return isSameUrl(pathOf(a), pathOf(b));
}
