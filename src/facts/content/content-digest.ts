import { formatParts } from '../../model/content-parts.js';
import type { ContentDigest } from '../../model/date-proof.js';
import { DAY } from '../../model/dates.js';
import { looksMissing } from '../../model/error-page.js';
import { isLive, type Page } from '../../model/page.js';
import { headerOf, type Served } from '../../model/served.js';
import { readContent } from '../../parse/html/content.js';
import { PassageReader } from '../../parse/html/passages.js';
import type { HtmlDocument } from '../indexing.js';
import { digestContent } from './digest.js';
import { hashPart, listParts } from './parts.js';
import { placePage } from './steady-address.js';
import { steadyText } from './steady-text.js';

const CACHE_HEADERS = ['x-cache', 'x-cache-status', 'x-proxy-cache', 'cf-cache-status', 'x-litespeed-cache'];

/** Undefined when the answer does not show the page, so that a bad night is not taken for an edit. */
export function readContentDigest(
  served: Served,
  page: Page,
  { html, base, signals: { title } }: HtmlDocument,
  toPublic: (href: string) => string,
): ContentDigest | undefined {
  if (!showsItself(page)) return undefined;
  const passages = new PassageReader(base);
  const content = readContent(html, base, passages);
  const place = placePage(served.url, base, toPublic);
  const { h1, metaDescription, images, extras, core } = content;
  const ownImages = new Set(core.images);
  const alts = images.flatMap(({ url, alt }) => (ownImages.has(url) ? (alt ?? []) : []));
  const parts = formatParts({
    ...listParts(title, content, passages.finish(content.hasMain), place),
    extras: hashPart(steadyText([h1, metaDescription, extras, ...alts].join(' '))),
    isRendered: page.rendered !== undefined,
    cachedFor: readCacheAge(served),
  });
  return { whole: digestContent(title, content, place), parts };
}

/** A noindex page does not count, because a login or a firewall that answers 200 usually has that rule. */
function showsItself(page: Page): boolean {
  const isPartial = page.tooLarge ?? page.shell ?? page.rendered?.missed.some(({ harm }) => harm);
  const isWall = page.noindex.some(({ carrier }) => carrier !== 'header');
  return isLive(page) && !looksMissing(page) && !isPartial && !isWall;
}

/** A cache that does not tell the age of its copy is taken to keep one for a day. */
function readCacheAge(served: Served): number {
  const age = headerOf(served, 'age');
  if (/^\d{1,9}$/.test(age)) return Number(age) * 1000;
  return CACHE_HEADERS.some((name) => /hit|stale/i.test(headerOf(served, name))) ? DAY : 0;
}
