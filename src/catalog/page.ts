import { isObject } from '../model/fields.js';
import type { LenientDate } from '../model/lenient-date.js';
import { type RecordStatus, STATUSES } from '../model/record.js';
import { type Address, hasHttpScheme } from '../model/url.js';
import { didYouMean, quote } from '../model/wording.js';
import { isZeroDate } from '../records/dates.js';
import type { Fields } from '../records/field-names.js';
import type { ReadContext } from '../records/read-context.js';
import { readUrl } from '../records/urls.js';
import { FieldError, normalizeWord, parseBoolean, parseJsonCell, readBoolean, readText } from '../records/values.js';
import { isOnSite, type RecordSite, type Sites } from './sites.js';

/** What decides whether, and where, a record is listed. */
export interface CatalogPage {
  address: Address;
  /** Undefined when the URL is on none of the sites. */
  site: RecordSite | undefined;
  /** Set only where it is another URL. */
  canonical: Address | undefined;
  status: RecordStatus;
  noindex: boolean;
  /** In lower case. */
  type: string;
  publishedAt: LenientDate | undefined;
  lastmod: LenientDate | undefined;
  fields: Fields;
}

const STATUS_WORDS = new Map<string, RecordStatus>([
  ...STATUSES.map((word) => [word, word] as const),
  ...['publish', 'active', 'live', 'public', 'online', 'enabled'].map((word) => [word, 'published'] as const),
  ...['draft', 'inactive', 'hidden', 'private', 'offline', 'disabled'].map((word) => [word, 'unpublished'] as const),
  ...['removed', 'trash', 'trashed'].map((word) => [word, 'deleted'] as const),
]);

export function readCatalogPage(fields: Fields, sites: Sites, context: ReadContext): CatalogPage {
  if (fields.url === undefined) throw new FieldError('url', 'is missing');
  const named = namedSite(fields, sites);
  const address = readUrl(fields.url, 'url', (named ?? sites.only)?.baseUrl);
  const site = named ? (isOnSite(named, address.href) ? named : undefined) : sites.findByUrl(address.href);
  const canonical =
    fields.canonical === undefined
      ? undefined
      : context.optional(() => readUrl(fields.canonical, 'canonical', site?.baseUrl ?? `${address.origin}/`));
  const type = fields.news === undefined ? 'page' : 'news';
  return {
    address,
    site,
    canonical: canonical?.href === address.href ? undefined : canonical,
    status: fields.status === undefined ? 'published' : readStatus(fields.status),
    noindex: fields.noindex !== undefined && readNoindex(fields.noindex),
    type: fields.type === undefined ? type : readText(fields.type, 'type').toLowerCase(),
    publishedAt: optionalDate(fields.publishedAt ?? findNewsDate(fields.news), 'publishedAt', context),
    lastmod: optionalDate(fields.lastmod, 'lastmod', context),
    fields,
  };
}

/** A record's URL, whatever is wrong with its other fields. Undefined when it has none that can be read. */
export function findAddress(fields: Fields, sites: Sites): Address | undefined {
  try {
    return readUrl(fields.url, 'url', (namedSite(fields, sites) ?? sites.only)?.baseUrl);
  } catch (error) {
    if (error instanceof FieldError) return undefined;
    throw error;
  }
}

function namedSite({ site, url }: Fields, sites: Sites): RecordSite | undefined {
  const name = site === undefined ? undefined : readText(site, 'site');
  const named = name === undefined ? undefined : sites.findByName(name);
  if (named !== undefined || (name === undefined && sites.ids.length < 2)) return named;
  if (hasHttpScheme(readText(url, 'url')) || sites.byLanguage) return undefined;
  throw name === undefined
    ? new FieldError('site', `is missing, and the URL is relative. Name one of ${sites.ids.join(', ')}`)
    : new FieldError('site', `${quote(name)} is not configured. List it under "sites" in the config`);
}

function optionalDate(value: unknown, field: string, context: ReadContext): LenientDate | undefined {
  if (value === undefined || isZeroDate(value)) return undefined;
  return context.optional(() => context.readDate(value, field));
}

function findNewsDate(value: unknown): unknown {
  const news = parseJsonCell(value, 'news');
  return (isObject(news) ? (news.publication_date ?? news.publicationDate) : undefined) ?? undefined;
}

function readStatus(value: unknown): RecordStatus {
  if (STATUSES.includes(value as RecordStatus)) return value as RecordStatus;
  const isLive = parseBoolean(value);
  if (isLive !== undefined) return isLive ? 'published' : 'unpublished';
  const text = readText(value, 'status');
  const status = STATUS_WORDS.get(normalizeWord(text));
  if (status) return status;
  const hint = didYouMean(text, STATUSES) || ' Say which it means under "values" in the config';
  throw new FieldError('status', `${quote(text)} is not one of ${STATUSES.join(', ')}.${hint}`);
}

function readNoindex(value: unknown): boolean {
  const word = typeof value === 'string' ? /^\s*(no)?index\b/i.exec(value) : null;
  return word ? word[1] !== undefined : readBoolean(value, 'noindex');
}
