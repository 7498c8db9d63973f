import { element } from '../../model/element.js';
import type { Alternate } from '../../model/entry.js';
import { isObject } from '../../model/fields.js';
import { NAMESPACES } from '../../model/namespaces.js';
import { type Address, hasHttpScheme } from '../../model/url.js';
import { quote } from '../../model/wording.js';
import { readUrl } from '../../records/urls.js';
import { describeValue, FieldError, isBlank, parseJsonCell, readList, readText } from '../../records/values.js';
import type { EntrySource } from './media.js';

export const MAX_ALTERNATES = 1000;
export const LANGUAGE_TAG = /^[a-z]{1,8}(-[a-z\d]{1,8})*$/i;

/** A cache of validated codes, by their spelling in the records. A site has a handful, and millions of alternates. */
const knownCodes = new Map<unknown, string>();
const MAX_KNOWN_CODES = 1000;

/** A record's own alternates, with the page itself among them where its site has a code. */
export function buildAlternates(source: EntrySource): Alternate[] {
  const { page, site, settings, context } = source;
  const links: Alternate[] = [];
  const given = context.optional(() => readAlternateList(page.fields.alternates)) ?? [];
  // Too many alternates stop the run even for a lenient source. Only `skipInvalid` drops them instead.
  const list = settings.skipInvalid ? context.optional(() => withinLimit(given)) : withinLimit(given);
  list?.forEach((item, index) => {
    const link = context.optional(() => readAlternate(item, `alternates[${index}]`, source));
    if (link && !links.some(({ hreflang, href }) => href === link.href && isSameCode(hreflang, link.hreflang)))
      links.push(link);
  });
  const { hreflang } = site;
  if (
    hreflang &&
    links.length > 0 &&
    !links.some((link) => link.href === page.address.href || isSameCode(link.hreflang, hreflang))
  ) {
    links.unshift(buildAlternate(hreflang, page.address));
  }
  return links;
}

function buildAlternate(hreflang: string, address: Address): Alternate {
  const { href } = address;
  return {
    element: element(NAMESPACES.xhtml, 'link', '', ['rel', 'alternate', 'hreflang', hreflang, 'href', href]),
    hreflang,
    href,
    address,
  };
}

export function isSameCode(a: string, b: string): boolean {
  return a.length === b.length && a.toLowerCase() === b.toLowerCase();
}

/** `{ "fr": "/a" }` is as good as a list, also under `languages`, where Next.js has it. */
function readAlternateList(value: unknown): unknown[] {
  const cell = parseJsonCell(value, 'alternates');
  const given = isObject(cell) && 'languages' in cell ? (cell.languages ?? []) : cell;
  const isMap = isObject(given) && given.url === undefined && given.href === undefined;
  return isMap
    ? Object.entries(given).flatMap(([hreflang, url]) => (isBlank(url) ? [] : { hreflang, url }))
    : readList(given, 'alternates');
}

function withinLimit(list: unknown[]): unknown[] {
  if (list.length > MAX_ALTERNATES) throw new FieldError('alternates', `has more than ${MAX_ALTERNATES} items`);
  return list;
}

function readCode(code: unknown, field: string): string {
  const hreflang = readText(code, field).replaceAll('_', '-');
  if (!LANGUAGE_TAG.test(hreflang))
    throw new FieldError(field, `${quote(hreflang)} is not a code such as "fr" or "en-GB"`);
  if (knownCodes.size < MAX_KNOWN_CODES) knownCodes.set(code, hreflang);
  return hreflang;
}

function readAlternate(item: unknown, field: string, { page, site, sites }: EntrySource): Alternate {
  if (!isObject(item))
    throw new FieldError(field, `${describeValue(item)} must look like {"hreflang": "fr", "url": "/fr/"}`);
  const code = item.lang ?? item.hreflang;
  const href = item.url ?? item.href;
  let hreflang = knownCodes.get(code);
  if (hreflang === undefined && isBlank(code)) throw new FieldError(`${field}.hreflang`, 'is missing');
  if (isBlank(href)) throw new FieldError(`${field}.url`, 'is missing');
  hreflang ??= readCode(code, `${field}.hreflang`);
  if (href === page.address.href) return buildAlternate(hreflang, page.address);
  const isRelative = typeof href !== 'string' || !hasHttpScheme(href);
  const { baseUrl } = (isRelative ? sites.findByHreflang(hreflang) : undefined) ?? site;
  return buildAlternate(hreflang, readUrl(href, `${field}.url`, baseUrl));
}
