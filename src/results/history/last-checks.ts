import { existsSync } from 'node:fs';
import { hasReadEverySitemap } from '../../findings/fixed.js';
import type { Lastmod } from '../../model/changes.js';
import type { ContentDigest } from '../../model/date-proof.js';
import { messageOf } from '../../model/errors.js';
import type { KeptRuns } from '../../model/history.js';
import type { Result } from '../../model/result.js';
import { Database } from '../run-file/database.js';
import { unreadableRunFile } from '../run-file/header.js';
import { openRun, type SavedRun } from '../run-file/open.js';
import { selectKnown, selectListings, supersedes, toSeconds } from './known-pages.js';

/** A URL that stays out of sight for so long has gone, even if some sitemap goes unread every night. */
const MISSING_SECONDS = 30 * 24 * 3600;

/** The latest answer that showed a page, to a run or to one before it in its history. */
export interface LastCheck {
  href: string;
  /** Epoch milliseconds. */
  time: number;
  /** What the sitemaps said of it at that time. */
  lastmod?: Lastmod;
  title?: string;
  digest?: ContentDigest;
}

interface Row {
  href: string;
  shown: number;
  lastmod?: number;
  dateOnly?: number;
  title?: string;
  whole?: string;
  parts?: string;
}

/** A page that has only ever failed, redirected or been blank is not among them. */
export function* readLastChecks({ file, result }: SavedRun): Generator<LastCheck> {
  for (const known of selectKnown('run', result)) {
    const rows = file.database.each<Row>(
      `SELECT id, href, shown, lastmod, date_only AS dateOnly, title, digest AS whole, digest_parts AS parts
      FROM (${known}) WHERE shown NOTNULL`,
    );
    for (const { href, shown, lastmod, dateOnly, title, whole, parts } of rows) {
      yield {
        href,
        time: shown * 1000,
        lastmod: lastmod === undefined ? undefined : { time: lastmod * 1000, dateOnly: !!dateOnly },
        title,
        digest: whole === undefined ? undefined : { whole, parts: parts ? parts.split(' ') : [] },
      };
    }
  }
}

/**
 * Runs `use` on the one file of a history that knows what all of them checked: the latest that has carried it forward.
 * Where none has, as after an upgrade, that is the latest one that fetched pages.
 */
export function withBestInformed<T>(runs: KeptRuns['runs'], use: (run: SavedRun) => T): T | undefined {
  // Another run may have pruned some since they were listed.
  const present = runs.filter(({ path }) => existsSync(path));
  const best =
    present.findLast(({ path }) => hasCarried(path)) ??
    present.findLast(({ point }) => point.pagesChecked > 0) ??
    present.at(-1);
  if (!best) return undefined;
  const run = openRun(best.path, { verify: false });
  try {
    return use(run);
  } finally {
    run.file.close();
  }
}

/** It does not go through `openRun`, which would copy a file of an older release. */
function hasCarried(path: string): boolean {
  const database = new Database((error) => unreadableRunFile(path, `it is damaged (${messageOf(error)})`));
  try {
    database.attach(path, 'run', 'ro');
    const found = database.all(
      `SELECT 1 AS one FROM run.run WHERE json_type(result, '$.trend') NOTNULL
      AND EXISTS (SELECT 1 FROM pragma_table_info('earlier_answers', 'run'))`,
    );
    return found.length > 0;
  } finally {
    database.close();
  }
}

/** Fills the table `earlier_answers` of a finished run, so that the next one needs no other file of the history. */
export function carryLastChecks(database: Database, present: Result, before: KeptRuns['runs']): void {
  withBestInformed(before, ({ file, result: past }) => {
    database.withAttached(file.path, 'earlier', () => {
      database.exec('BEGIN; DELETE FROM run.earlier_answers');
      pairListings(database);
      for (const known of selectKnown('earlier', past)) carryListed(database, known, present);
      database.run(
        `INSERT INTO run.earlier_answers (listing, listed, known_lastmod)
        SELECT id, ?, lastmod FROM (${selectListings('run')}) WHERE id NOT IN (SELECT present FROM pairs WHERE present NOTNULL)`,
        [toSeconds(present.now)],
      );
      for (const known of selectKnown('earlier', past)) carryUnseen(database, known, present, past);
      database.exec('DROP TABLE pairs; COMMIT');
    });
  });
}

/** Finds each URL of the earlier run among the listings of this one. Sorting both is quicker than a join, which would index one. */
function pairListings(database: Database): void {
  database.exec(`CREATE TEMP TABLE pairs (past INTEGER PRIMARY KEY, present INTEGER);
    INSERT INTO pairs SELECT max(past), max(present) FROM (
      SELECT href, id AS past, NULL AS present FROM earlier.listings WHERE repeats IS NULL
      UNION ALL SELECT href, listing, NULL FROM earlier.earlier_answers WHERE href NOTNULL
      UNION ALL SELECT href, NULL, id FROM run.listings WHERE repeats IS NULL
    ) GROUP BY href HAVING max(past) NOTNULL ORDER BY 1`);
}

const CARRIED = 'listed, asked, checked, known_lastmod, shown, lastmod, date_only, title, digest, digest_parts';

/** A page that has waited since the history began, and whose date stands, needs no row. Most of a large site is such. */
function carryListed(database: Database, known: string, present: Result): void {
  // Where this run has seen the page itself, the earlier check is needed only to measure how fast a sample moves on.
  const isOfUse = present.pages?.sample ? 'true' : `NOT ${supersedes('answers', 'past')}`;
  database.exec(`INSERT INTO run.earlier_answers (listing, ${CARRIED})
    SELECT present, ${CARRIED.replace(/\w+/g, 'past.$&')}
    FROM (${known}) AS past JOIN pairs ON pairs.past = past.id
    JOIN (${selectListings('run')}) AS listing ON listing.id = present
    LEFT JOIN run.answers ON answers.listing = present
    WHERE (coalesce(past.asked, past.listed) NOTNULL OR past.known_lastmod IS NOT listing.lastmod) AND ${isOfUse}`);
}

/** The URLs that this run does not list are dropped only where it would have found them. */
function carryUnseen(database: Database, known: string, present: Result, past: Result): void {
  const isRead = hasReadEverySitemap(present);
  const hasSameTargets = present.targets.join('\n') === past.targets.join('\n');
  database.run(
    `INSERT INTO run.earlier_answers (listing, href, missing, ${CARRIED})
    SELECT id + 1 + (SELECT coalesce(max(id), 0) FROM run.listings), href, coalesce(missing, ?1), ${CARRIED}
    FROM pairs CROSS JOIN (${known}) ON id = pairs.past
    WHERE present IS NULL AND coalesce(missing, ?1) > ?1 - ${MISSING_SECONDS} AND NOT (?2 AND (
      (?3 AND missing IS NULL) OR EXISTS (SELECT 1 FROM run.sites WHERE own AND whole AND instr(href, url) = 1)
    ))`,
    [toSeconds(present.now), Number(isRead), Number(hasSameTargets)],
  );
}
