import type { Example, Occurrence } from '../../model/finding.js';
import type { OldUrl } from '../../model/old-url.js';
import type { ChangedUrl, ListedPage, SearchedUrl } from '../details.js';
import type { Database } from './database.js';
import { CRAWL_TIME, PAGE_COLUMNS, type PageRow } from './views.js';

/** The columns that make an `Occurrence`, from `MARKED_OCCURRENCES`. */
export const OCCURRENCE_FIELDS = `"check", severity, message, url, subject, sitemap, line, "column", remedy, locale, reason,
  since, first_seen AS firstSeen`;
export const MARKED_OCCURRENCES = 'run.occurrences LEFT JOIN run.comparison ON occurrence = id';

/** The columns of `old_urls` that make an `OldUrl`. */
export const OLD_URL_FIELDS = `old_url AS url, verdict, status, hops, final_url AS finalUrl, expected_url AS expectedUrl,
  suggested_url AS suggestedUrl, confidence, clicks`;

/** The columns of `occurrences` that name the cause of a side effect. */
export interface CauseRow {
  caused_by?: string;
  cause_reason?: string;
}

export function withCause<Row extends Example>(row: Row & CauseRow): Row {
  if (row.caused_by === undefined) return row;
  const { caused_by: check, cause_reason: reason, ...rest } = row;
  return { ...rest, causedBy: { check, reason } } as Row;
}

/** Reads one run. Its tables are attached as `run`. */
export class RunFile {
  constructor(
    readonly database: Database,
    readonly path: string,
  ) {}

  /** What the run reported, and after a comparison what is fixed or went unchecked. */
  *occurrences(): Generator<Occurrence> {
    const rows = this.database.each<Occurrence & CauseRow>(
      `SELECT id, ${OCCURRENCE_FIELDS}, caused_by, cause_reason FROM ${MARKED_OCCURRENCES}
      WHERE NOT accepted OR (earlier AND since IS NOT NULL)`,
    );
    for (const row of rows) yield withCause(row);
  }

  changes(): Iterable<ChangedUrl> {
    return this.database.each('SELECT id, change, url, "before", "after", moved_to AS movedTo FROM run.changes');
  }

  oldUrls(): Iterable<OldUrl> {
    return this.database.each(`SELECT id, ${OLD_URL_FIELDS} FROM run.old_urls`);
  }

  /** What a report counts and filters the listed URLs by. */
  listedPages(): Iterable<ListedPage> {
    this.database.exec(`CREATE TEMP TABLE IF NOT EXISTS own_locales (listing INTEGER PRIMARY KEY, hreflang TEXT);
      INSERT OR IGNORE INTO own_locales SELECT listing, hreflang FROM run.alternates
      WHERE on_page AND target = listing AND lower(hreflang) <> 'x-default'`);
    return this.database.each(
      `SELECT id, href, lastmod, status, indexable, unchecked, clicks, index_state AS indexState,
        last_crawled AS lastCrawled, crawls,
        coalesce(locale, (SELECT hreflang FROM own_locales WHERE listing = page.id)) AS locale,
        final_url NOTNULL AS redirected,
        (SELECT '[' || group_concat(json_quote(location)) || ']' FROM run.files WHERE id IN (
          SELECT file FROM run.listings WHERE id = page.id UNION SELECT file FROM run.listings WHERE repeats = page.id
        )) AS files
      FROM run.page_details AS page`,
    );
  }

  /** What the exports and then the logs say of each URL, listed or not. */
  *searchedUrls(): Generator<SearchedUrl> {
    yield* this.database.each<ListedPage>(
      'SELECT rowid AS id, href, clicks, index_state AS indexState, last_crawled AS lastCrawled FROM run.search',
    );
    yield* this.database.each<ListedPage>(
      `SELECT rowid AS id, href, count AS crawls, ${CRAWL_TIME} AS lastCrawled FROM run.crawls`,
    );
  }

  pages(): Iterable<PageRow> {
    return this.database.each(`SELECT id, ${PAGE_COLUMNS.join()} FROM run.page_details`);
  }

  close(): void {
    this.database.close();
  }
}
