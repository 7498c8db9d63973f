import { UsageError } from '../../model/errors.js';
import {
  INSPECTION_VERSION,
  type InspectedAlternate,
  type InspectedPage,
  type Inspection,
} from '../../model/inspection.js';
import type { OldUrl } from '../../model/old-url.js';
import type { Result } from '../../model/result.js';
import type { SearchFacts } from '../../model/search.js';
import { type Address, parseAddress, resolveAddress } from '../../model/url.js';
import { quote } from '../../model/wording.js';
import { parseRobots } from '../../parse/robots.js';
import type { Database } from './database.js';
import { findNearMatches } from './near-matches.js';
import { MARKED_OCCURRENCES, OCCURRENCE_FIELDS, OLD_URL_FIELDS } from './run-file.js';
import { CRAWL_TIME, lastmodSql } from './views.js';

/** The URL that a user means, given the origins of the run: one in full, one without its scheme, or a path. */
export function resolveInspected(text: string, origins: readonly string[]): Address | undefined {
  const typed = text.trim();
  const sameHost = origins.find((origin) => `${typed}/`.startsWith(`${new URL(origin).host}/`));
  if (sameHost) return resolveAddress(`//${typed}`, sameHost);
  return parseAddress(origins.length === 1 && typed.startsWith('/') ? `${origins[0] ?? ''}${typed}` : typed);
}

export function notAUrlError(text: string, origin = 'https://www.shop.example'): UsageError {
  return new UsageError(`${quote(text)} is not a full URL. Give inspect the URL first, as in ${origin}/page.`);
}

/** Gathers what a run file holds on one URL. */
export function inspectRun(database: Database, result: Result, typed: string): Inspection {
  const origins = [...new Set(result.sites.flatMap(({ baseUrl }) => parseAddress(baseUrl)?.origin ?? []))];
  const address = resolveInspected(typed, origins);
  if (!address) throw notAUrlError(typed, origins[0]);
  const { href } = address;
  const { command, targets, now, incomplete } = result;
  const entries = database.all<Inspection['listings'][number] & { id: number }>(
    `SELECT listings.id, coalesce(spelling, href) AS url, location AS sitemap, line, "column",
      ${lastmodSql('listings')} AS lastmod
    FROM run.listings CROSS JOIN run.files ON files.id = file WHERE href = ? ORDER BY listings.id`,
    [href],
  );
  const ids = entries.map(({ id }) => id);
  const findings = database.all<Omit<Inspection['findings'][number], 'accepted'> & { accepted: number }>(
    `SELECT ${OCCURRENCE_FIELDS}, accepted FROM ${MARKED_OCCURRENCES} WHERE place = ? ORDER BY id`,
    [href],
  );
  return {
    version: INSPECTION_VERSION,
    url: href,
    run: { command, targets, now, incomplete },
    listed: ids.length > 0,
    listings: entries.map(({ url, sitemap, line, column, lastmod }) => ({ url, sitemap, line, column, lastmod })),
    nearMatches: ids.length > 0 ? [] : findNearMatches(database, address),
    robots: judgeRobots(database, address),
    ...(ids[0] !== undefined && readAnswer(database, ids[0])),
    ...readOldUrls(database, href),
    alternates: readAlternates(database, href, ids),
    findings: findings.map(({ accepted, ...finding }) => (accepted ? { ...finding, accepted: true } : finding)),
    search: readSearchFacts(database, href),
    crawls: readCrawls(database, address, result),
  };
}

function judgeRobots(database: Database, { origin, path, query }: Address): Inspection['robots'] {
  const [file] = database.all<{ location: string; state: string; text?: string }>(
    'SELECT location, state, text FROM run.robots WHERE origin = ?',
    [origin],
  );
  if (file?.text === undefined)
    return { state: file?.state === 'missing' ? 'missing' : 'unknown', location: file?.location };
  const rule = parseRobots(file.text).blocker(path + query);
  return { state: rule ? 'blocked' : 'allowed', location: file.location, rule: rule?.text, line: rule?.line };
}

function readAnswer(database: Database, id: number): Pick<Inspection, 'page' | 'unchecked' | 'lastChecked'> {
  type Row = Omit<InspectedPage, 'indexable' | 'redirects'> & {
    unchecked?: string;
    indexable: number;
    redirects?: string;
  };
  const [row] = database.all<Row>(
    `SELECT unchecked, status, indexable, redirects, canonical, noindex, title, content_type AS contentType
    FROM run.answers WHERE listing = ?`,
    [id],
  );
  if (!row || row.unchecked !== undefined) {
    const [earlier] = database.all<{ time: number }>(
      'SELECT checked AS time FROM run.earlier_answers WHERE listing = ? AND checked NOTNULL',
      [id],
    );
    return {
      unchecked: row?.unchecked ?? 'lint fetches no page (audit does)',
      ...(earlier && { lastChecked: new Date(earlier.time * 1000).toISOString() }),
    };
  }
  const redirects = JSON.parse(row.redirects ?? '[]') as InspectedPage['redirects'];
  return { page: { ...row, indexable: row.indexable === 1, redirects } };
}

function readOldUrls(database: Database, href: string): Pick<Inspection, 'oldUrl' | 'predecessors'> {
  const rows = database.all<OldUrl>(
    `SELECT ${OLD_URL_FIELDS} FROM run.old_urls
    WHERE ? IN (old_url, final_url, expected_url, suggested_url) ORDER BY clicks DESC, id`,
    [href],
  );
  const [oldUrl, predecessors] = [rows.find(({ url }) => url === href), rows.filter(({ url }) => url !== href)];
  return { ...(oldUrl && { oldUrl }), ...(predecessors.length > 0 && { predecessors }) };
}

function readAlternates(database: Database, href: string, ids: readonly number[]): Inspection['alternates'] {
  const links = database.all<{ from: string; to: string; hreflang: string; onPage: number }>(
    `SELECT DISTINCT (SELECT href FROM run.listings WHERE id = listing) AS "from",
      coalesce(href, (SELECT href FROM run.listings WHERE id = target)) AS "to", hreflang, on_page AS onPage
    FROM run.alternates WHERE ${ids.length > 0 ? `listing IN (${ids.join()}) OR target = ${ids[0] ?? ''}` : 'href = ?'}`,
    ids.length > 0 ? [] : [href],
  );
  const outgoing = links.filter(({ from }) => from === href);
  const incoming = links.filter(({ from }) => from !== href);
  const named = new Set(outgoing.map(({ to }) => to));
  const naming = new Set([href, ...incoming.map(({ from }) => from)]);
  const describe = (
    { hreflang, onPage }: (typeof links)[number],
    url: string,
    others: Set<string>,
  ): InspectedAlternate => ({
    hreflang,
    url,
    source: onPage ? 'page' : 'sitemap',
    returned: others.has(url),
  });
  return {
    outgoing: outgoing.map((link) => describe(link, link.to, naming)),
    incoming: incoming.map((link) => describe(link, link.from, named)),
  };
}

function readSearchFacts(database: Database, href: string): SearchFacts | undefined {
  const [row] = database.all<Omit<SearchFacts, 'indexed'> & { indexed?: number }>(
    `SELECT clicks, impressions, index_state AS indexState, is_indexed AS "indexed", last_crawled AS lastCrawled
    FROM run.search WHERE href = ?`,
    [href],
  );
  return row && { ...row, indexed: row.indexed === undefined ? undefined : row.indexed === 1 };
}

function readCrawls(database: Database, { href, origin }: Address, { logs }: Result): Inspection['crawls'] {
  const isLogged =
    database.all('SELECT id FROM run.sites WHERE logged AND instr(url, ?) = 1', [`${origin}/`]).length > 0;
  if (!logs || !isLogged) return undefined;
  const [row = { count: 0 }] = database.all<{ count: number; last: string; status: number }>(
    `SELECT count, ${CRAWL_TIME} AS "last", status FROM run.crawls WHERE href = ?`,
    [href],
  );
  return { from: logs.from, to: logs.to, ...row };
}
