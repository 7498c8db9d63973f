import type { GroupMatch } from '../../catalog/matching.js';
import { parseW3cDate } from '../../model/dates.js';
import { type Element, element } from '../../model/element.js';
import type { Entry } from '../../model/entry.js';
import { NAMESPACES } from '../../model/namespaces.js';
import { CHANGEFREQS } from '../../model/record.js';
import { formatDecimal, readChoice, readDecimal } from '../../records/values.js';
import { buildAlternates } from './alternates.js';
import { buildExtras, buildImages, buildVideos, type EntrySource } from './media.js';
import { buildNews } from './news.js';

/**
 * A page's entry, and when its news block expires. `entryOf` would give the same from the element, but would parse
 * every URL a second time.
 */
export function buildEntry(source: EntrySource, match: GroupMatch): { entry: Entry; expires: number } {
  const { page, settings, context } = source;
  const { address, fields, type } = page;
  const children: Element[] = [];
  const add = (name: string, text: string | undefined): Element | undefined => {
    if (text === undefined) return undefined;
    const child = element(NAMESPACES.sitemap, name, text);
    children.push(child);
    return child;
  };
  const append = (elements: Element[] = []): Element[] => {
    for (const child of elements) children.push(child);
    return elements;
  };

  const loc = add('loc', address.href);
  const lastmod = add('lastmod', settings.layout.dateOnly ? page.lastmod?.text.slice(0, 10) : page.lastmod?.text);
  const addHint = (name: 'changefreq' | 'priority', read: () => string): Element | undefined =>
    fields[name] === undefined ? undefined : add(name, context.optional(read));
  const changefreq = addHint('changefreq', () => readChoice(fields.changefreq, 'changefreq', CHANGEFREQS));
  const priority = addHint('priority', () => formatDecimal(readDecimal(fields.priority, 'priority', 1)));
  const alternates = fields.alternates === undefined ? [] : buildAlternates(source);
  for (const alternate of alternates) children.push(alternate.element);
  append(buildExtras(source));
  const images = append(match.images ? buildImages(source) : []);
  const videos = append(match.videos ? buildVideos(source) : []);
  const isNews =
    match.needsNews || fields.news !== undefined || (type === 'news' && settings.publication !== undefined);
  const block = match.news && isNews ? context.optional(() => buildNews(source)) : undefined;
  const news = append(block && [block.element]);

  const modified = lastmod && (lastmod.text === page.lastmod?.text ? page.lastmod.written : parseW3cDate(lastmod.text));
  const url = element(NAMESPACES.sitemap, 'url', children);
  return {
    entry: {
      element: url,
      isPage: true,
      loc,
      address,
      lastmod,
      modified,
      changefreq,
      priority,
      alternates,
      images,
      videos,
      news,
    },
    expires: block?.expires ?? Infinity,
  };
}
