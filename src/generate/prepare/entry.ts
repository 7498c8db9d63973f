import { type Element, element } from '../../model/element.js';
import { NAMESPACES } from '../../model/namespaces.js';
import { CHANGEFREQS, type RecordAlternate } from '../../model/record.js';
import { quote } from '../../model/wording.js';
import { isAbsolute, readUrl } from '../../records/urls.js';
import {
  FieldError,
  formatDecimal,
  isBlank,
  isObject,
  readChoice,
  readDecimal,
  readList,
  readText,
  shown,
  unpacked,
} from '../../records/values.js';
import type { Match } from '../../records/matching.js';
import { extrasOf, imagesOf, newsOf, type Subject, videosOf } from './media.js';

export const MAX_ALTERNATES = 1000;
export const LANGUAGE_TAG = /^[a-z]{1,8}(-[a-z\d]{1,8})*$/i;

/** The children of a page's `url` element, in the schema's order, and when its news block expires. */
export function childrenOfEntry(subject: Subject, match: Match): { children: Element[]; expires: number } {
  const { page, settings, context } = subject;
  const { changefreq, priority, alternates, news } = page.fields;
  const children = [element(NAMESPACES.sitemap, 'loc', page.address.href)];
  const add = (name: string, text: string | undefined): void => {
    if (text !== undefined) children.push(element(NAMESPACES.sitemap, name, text));
  };
  add('lastmod', settings.layout.dateOnly ? page.lastmod?.text.slice(0, 10) : page.lastmod?.text);
  if (changefreq !== undefined)
    add(
      'changefreq',
      context.optional(() => readChoice(changefreq, 'changefreq', CHANGEFREQS)),
    );
  if (priority !== undefined)
    add(
      'priority',
      context.optional(() => formatDecimal(readDecimal(priority, 'priority', 1))),
    );
  for (const { hreflang, url } of alternates === undefined ? [] : alternatesOf(subject)) {
    children.push(element(NAMESPACES.xhtml, 'link', '', ['rel', 'alternate', 'hreflang', hreflang, 'href', url]));
  }
  const append = (elements: Element[] = []): void => {
    for (const child of elements) children.push(child);
  };
  append(context.optional(() => extrasOf(subject)));
  if (match.images) append(imagesOf(subject));
  if (match.videos) append(videosOf(subject));

  const isNews = match.needsNews || news !== undefined || (page.type === 'news' && settings.publication !== undefined);
  const block = match.news && isNews ? context.optional(() => newsOf(subject)) : undefined;
  if (block) children.push(block.element);
  return { children, expires: block?.expires ?? Infinity };
}

/** With the page itself among them, where its site has a code. */
function alternatesOf(subject: Subject): RecordAlternate[] {
  const { page, site, context } = subject;
  const links: RecordAlternate[] = [];
  listOf(page.fields.alternates).forEach((item, index) => {
    const link = context.optional(() => readAlternate(item, `alternates[${index}]`, subject));
    if (link && !links.some(({ hreflang, url }) => url === link.url && isSameCode(hreflang, link.hreflang)))
      links.push(link);
  });
  const { hreflang } = site;
  const url = page.address.href;
  if (hreflang && links.length > 0 && !links.some((link) => link.url === url || isSameCode(link.hreflang, hreflang))) {
    links.unshift({ hreflang, url });
  }
  return links;
}

export function isSameCode(a: string, b: string): boolean {
  return a.length === b.length && a.toLowerCase() === b.toLowerCase();
}

/** `{ "fr": "/a" }` is as good as a list. */
function listOf(value: unknown): unknown[] {
  const given = unpacked(value, 'alternates');
  const isMap = isObject(given) && given.url === undefined && given.href === undefined;
  const list = isMap
    ? Object.entries(given).flatMap(([hreflang, url]) => (isBlank(url) ? [] : { hreflang, url }))
    : readList(given, 'alternates');
  if (list.length > MAX_ALTERNATES) throw new FieldError('alternates', `has more than ${MAX_ALTERNATES} items`);
  return list;
}

function readAlternate(item: unknown, field: string, { site, context }: Subject): RecordAlternate {
  if (!isObject(item)) throw new FieldError(field, `${shown(item)} must look like {"hreflang": "fr", "url": "/fr/"}`);
  const [code, href] = [item.lang ?? item.hreflang, item.url ?? item.href];
  if (isBlank(code) || isBlank(href))
    throw new FieldError(`${field}.${isBlank(code) ? 'hreflang' : 'url'}`, 'is missing');
  let hreflang = readText(code, `${field}.hreflang`);
  if (hreflang.includes('_')) hreflang = hreflang.replaceAll('_', '-');
  if (!LANGUAGE_TAG.test(hreflang))
    throw new FieldError(`${field}.hreflang`, `${quote(hreflang)} is not a code such as "fr" or "en-GB"`);
  const home = typeof href === 'string' && isAbsolute(href) ? site : (context.sites.speaking(hreflang) ?? site);
  return { hreflang, url: readUrl(href, `${field}.url`, home.baseUrl).href };
}
