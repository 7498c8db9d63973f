import { parseW3cDate, type W3cDate } from './dates.js';
import { attributeOf, type Element } from './element.js';
import { NAMESPACES } from './namespaces.js';
import { type Address, parseAddress } from './url.js';

/** An `xhtml:link` with `rel="alternate"` and a `hreflang`. */
export interface Alternate {
  element: Element;
  hreflang: string;
  href: string | undefined;
  address: Address | undefined;
}

/** One `url` or `sitemap` element. Lines of text and feed items are read as if they were a `url`. */
export interface Entry {
  element: Element;
  /** False for the entry of an index. */
  isPage: boolean;
  loc: Element | undefined;
  /** Undefined unless `loc` is an absolute http(s) URL. */
  address: Address | undefined;
  lastmod: Element | undefined;
  /** Undefined unless `lastmod` is a W3C Datetime. */
  modified: W3cDate | undefined;
  changefreq: Element | undefined;
  priority: Element | undefined;
  alternates: Alternate[];
  images: Element[];
  videos: Element[];
  news: Element[];
}

export function entryOf(element: Element): Entry {
  const entry: Entry = {
    element,
    isPage: element.name !== 'sitemap',
    loc: undefined,
    address: undefined,
    lastmod: undefined,
    modified: undefined,
    changefreq: undefined,
    priority: undefined,
    alternates: [],
    images: [],
    videos: [],
    news: [],
  };
  for (const child of element.children) {
    const { namespace, name } = child;
    if (namespace === NAMESPACES.sitemap) {
      if (name === 'loc') entry.loc ??= child;
      else if (name === 'lastmod') entry.lastmod ??= child;
      else if (name === 'changefreq') entry.changefreq ??= child;
      else if (name === 'priority') entry.priority ??= child;
    } else if (namespace === NAMESPACES.xhtml && name === 'link') addAlternate(entry, child);
    else if (namespace === NAMESPACES.image && name === 'image') entry.images.push(child);
    else if (namespace === NAMESPACES.video && name === 'video') entry.videos.push(child);
    else if (namespace === NAMESPACES.news && name === 'news') entry.news.push(child);
  }
  if (entry.loc) entry.address = parseAddress(entry.loc.text);
  if (entry.lastmod) entry.modified = parseW3cDate(entry.lastmod.text);
  return entry;
}

function addAlternate(entry: Entry, element: Element): void {
  const hreflang = attributeOf(element, 'hreflang');
  const rel = attributeOf(element, 'rel') ?? 'alternate';
  if (hreflang === undefined || (rel !== 'alternate' && !/(^|\s)alternate(\s|$)/i.test(rel))) return;
  const href = attributeOf(element, 'href')?.trim();
  entry.alternates.push({ element, hreflang: hreflang.trim(), href, address: href ? parseAddress(href) : undefined });
}
