import type { SiteFacts } from '../../checks/context.js';
import { DAY } from '../../model/dates.js';
import type { Result } from '../../model/result.js';
import type { SitemapFile } from '../../model/sitemap-file.js';
import { hasHttpScheme, parseAddress } from '../../model/url.js';
import { openSiteAccess, type SiteAccess } from '../../site/access.js';
import { archiveMatcher, newSitemapFile } from '../../sitemaps/discovery/discovered-sitemap.js';
import type { SitemapSet } from '../../sitemaps/sitemap-set.js';
import { type Listed, packBlock } from '../../store/block.js';
import { Templates } from '../../store/templates.js';
import { UrlStore } from '../../store/url-store.js';
import { openRun, type SavedRun } from './open.js';

const LISTINGS_A_BLOCK = 2000;
const NO_SITE: SiteFacts = {
  baseUrl: undefined,
  inferred: false,
  whole: false,
  reference: false,
  expectsRobots: false,
  misaddressed: [],
  unreferenced: [],
  requiredUrls: [],
};

interface ListingRow {
  id: number;
  href: string;
  spelling?: string;
  file: number;
  line: number;
  column: number;
  lastmod?: number;
  dateOnly: number;
  images?: number;
  videos?: number;
}

interface SavedSetSettings {
  archivePattern?: string;
  /** Those of the run, if the set is the one that it judges. */
  templates?: Templates;
  verify?: boolean;
}

/** The sitemaps of a run file, as if they had just been read. The set is open while `use` runs, and reaches no host. */
export async function withSavedSet<T>(
  path: string,
  { archivePattern, templates = new Templates(), verify }: SavedSetSettings,
  use: (set: SitemapSet, run: SavedRun) => Promise<T>,
): Promise<T> {
  const run = openRun(path, { verify });
  const access = openSiteAccess({ targets: [path], offline: true }, {});
  const store = new UrlStore(templates);
  try {
    const sites = readSites(run);
    const isArchive = archiveMatcher(archivePattern);
    const files = run.result.sitemaps.map((summary) => {
      const { location, url } = summary;
      const site = sites.find(({ baseUrl }) => baseUrl && url?.startsWith(baseUrl)) ?? sites[0] ?? NO_SITE;
      const source = hasHttpScheme(location) ? { site, url: location } : { site, path: location };
      return { ...newSitemapFile(source, isArchive), ...summary };
    });
    readRobots(run, access);
    readListings(run, files, store);
    store.seal();
    const lacksMedia = run.file.database.all('SELECT id FROM run.listings WHERE id = 0 AND images ISNULL').length > 0;
    return await use({ access, sites, files, store, absent: false, lacksMedia }, run);
  } finally {
    store.close();
    run.file.close();
    await access.web.close();
  }
}

/** Why the URLs of a run are not all that its site listed, if they are not. */
export function findGap({ coverage, interrupted, totals }: Result): string | undefined {
  const [unread] = coverage.unreadSitemaps;
  if (unread) return `it did not read ${unread.location} in full`;
  if (interrupted) return 'it was interrupted';
  return totals.urls === 0 ? 'it read no URL' : undefined;
}

function readSites({ file }: SavedRun): SiteFacts[] {
  return file.database
    .all<{ url: string; whole: number }>('SELECT url, whole FROM run.sites WHERE own ORDER BY length(url) DESC')
    .map(({ url, whole }) => ({ ...NO_SITE, baseUrl: url, whole: !!whole }));
}

function readRobots({ file }: SavedRun, { robots }: SiteAccess): void {
  const rows = file.database.all<{ origin: string; location: string; text?: string }>(
    "SELECT origin, location, text FROM run.robots WHERE state IN ('read', 'missing')",
  );
  for (const { origin, location, text } of rows)
    robots.set(origin, text === undefined ? { state: 'missing', location } : robots.parse(location, Buffer.from(text)));
}

function readListings(run: SavedRun, files: readonly SitemapFile[], store: UrlStore): void {
  const { database } = run.file;
  const byLocation = new Map(files.map((file) => [file.location, file]));
  const filesById = new Map(
    database
      .all<{ id: number; location: string }>('SELECT id, location FROM run.files')
      .map(({ id, location }) => [id, byLocation.get(location)]),
  );
  const alternatesOf = readAlternates(run);
  let rows: ListingRow[] = [];
  const flush = (): void => {
    const file = filesById.get(rows[0]?.file ?? -1);
    if (!file) return;
    const entries = rows.map((row, at) => toListed(row, at, file, alternatesOf));
    store.add(
      file,
      packBlock(entries, (at) => rows[at] ?? { line: 1, column: 1 }),
    );
  };
  for (const row of database.each<ListingRow>(
    'SELECT id, href, spelling, file, line, "column", lastmod, date_only AS dateOnly, images, videos FROM run.listings',
  )) {
    if (row.file !== rows[0]?.file || rows.length === LISTINGS_A_BLOCK) {
      flush();
      rows = [];
    }
    rows.push(row);
  }
  flush();
}

type AlternatesOf = (listing: number) => { hreflang: string; href: string }[];

/** Ask for the listings in order. Their alternates were written in the same order, and have no index. */
function readAlternates({ file }: SavedRun): AlternatesOf {
  const rows = file.database.each<{ listing: number; hreflang: string; href: string }>(
    `SELECT rowid AS id, listing, hreflang, coalesce(href, (SELECT href FROM run.listings WHERE id = target)) AS href
    FROM run.alternates WHERE NOT on_page`,
  );
  let next = rows.next();
  return (listing) => {
    const own = [];
    for (; !next.done && next.value.listing <= listing; next = rows.next()) own.push(next.value);
    return own;
  };
}

/** `at` stands in for its offset in the file. */
function toListed(row: ListingRow, at: number, file: SitemapFile, alternatesOf: AlternatesOf): Listed {
  const { id, href, spelling = href, lastmod, dateOnly, images = 0, videos = 0 } = row;
  const loc = { start: at, text: spelling, damaged: false };
  return {
    loc,
    address: parseAddress(href),
    modified: lastmod === undefined ? undefined : { start: lastmod * 1000, end: lastmod * 1000 + dateOnly * DAY },
    images: { length: images },
    videos: { length: videos },
    news: { length: Number(file.news >= file.entries) },
    alternates: alternatesOf(id).map((link) => ({
      element: loc,
      hreflang: link.hreflang,
      address: parseAddress(link.href),
    })),
  };
}
