import { createFixedTest, EVENTS, type Examined, ON_OLD_URLS, type Vanished } from '../../findings/fixed.js';
import type { Result } from '../../model/result.js';
import { leavesNewErrors } from '../../model/verdict.js';
import { CACHE_KILOBYTES, type Database } from '../run-file/database.js';
import { Inserter } from '../run-file/inserter.js';
import { listColumns } from '../run-file/tables.js';

const COLUMNS = listColumns('occurrences');

/** A vanished occurrence, with what this run has of its URL and of its subject. */
interface VanishedRow extends Vanished {
  accepted: number;
  firstSeen: string;
  listing?: number;
  status?: number;
  code?: string;
  unrendered?: number;
  blank?: number;
  imported?: number;
  crawlStatus?: number;
  verdict?: string;
  subjectListing?: number;
  subjectStatus?: number;
}

/**
 * Whether two rows are one occurrence. `files` is that table of the run which `found` is looked up in. A file at the
 * same path is the same file, even when another base URL was inferred for it.
 */
const isSame = (found: string, files: string, known: string): string =>
  `${found}.place IN (${known}.place, CASE WHEN ${known}.url IS NULL
    THEN (SELECT coalesce(url, location) FROM ${files} WHERE location = ${known}.sitemap) END)
  AND ${found}."check" = ${known}."check" AND ${found}.subject IS ${known}.subject AND ${found}.nth = ${known}.nth`;
/** The parameter of this number is a list, as JSON. */
const isAmong = (value: string, parameter: number): string =>
  `${value} IN (SELECT value FROM json_each(?${parameter}))`;
const gravity = (row: string): string => `instr('info warning error', ${row}.severity)`;

export function forgetComparison(database: Database): void {
  database.exec('DELETE FROM run.comparison; DELETE FROM run.occurrences WHERE earlier');
}

/**
 * Fills the table `comparison` of the run, from the one attached as `earlier`. What that one left unchecked still
 * stands, so a fault that a sample skips for a night is not new the night after.
 */
export function compareRuns(database: Database, present: Result, past: Result): void {
  database.exec(`PRAGMA earlier.cache_size = -${CACHE_KILOBYTES}`);
  // This commits by itself. Left uncommitted, its rows would crowd out of the cache the index that the next step needs.
  markPresent(database, present, past);
  database.exec('BEGIN');
  markVanished(database, present, past);
  database.exec('COMMIT');
}

/** A second event, such as another loss in one section, is new though it has the identity of the first. */
function markPresent(database: Database, present: Result, past: Result): void {
  database.run(
    `INSERT OR IGNORE INTO run.comparison (occurrence, since, first_seen)
    SELECT present.id,
      CASE
        WHEN present.accepted THEN CASE WHEN NOT past.accepted THEN 'persisting' END
        WHEN past.id IS NULL OR ${gravity('present')} > ${gravity('past')} THEN 'new'
        WHEN ?4 AND NOT past.accepted AND coalesce((SELECT since FROM earlier.comparison WHERE occurrence = past.id), 'new') = 'new' THEN 'new'
        ELSE 'persisting'
      END,
      CASE WHEN past.id IS NULL THEN ?1 ELSE coalesce((SELECT first_seen FROM earlier.comparison WHERE occurrence = past.id), ?2) END
    FROM run.occurrences AS present LEFT JOIN earlier.occurrences AS past ON ${isSame('past', 'earlier.files', 'present')}
      AND NOT (past.earlier AND (SELECT since FROM earlier.comparison WHERE occurrence = past.id) IS 'fixed')
      AND NOT (${isAmong('present."check"', 3)} AND (past.earlier OR past.message <> present.message))`,
    [present.now, past.now, JSON.stringify(EVENTS), Number(leavesNewErrors(past))],
  );
}

/** Takes over the earlier occurrences that this run did not find, each as fixed or as unchecked. */
function markVanished(database: Database, present: Result, past: Result): void {
  database.exec(`
    CREATE TEMP TABLE vanished (id INTEGER PRIMARY KEY, original INTEGER, place TEXT, first_seen TEXT);
    CREATE TEMP TABLE verdicts (href TEXT PRIMARY KEY, verdict TEXT);
    INSERT OR IGNORE INTO verdicts SELECT old_url, verdict FROM run.old_urls`);
  // No later run could mark an event as fixed, nor the fault of an old URL that it no longer asks for. So those are
  // dropped. If their check did not run, they are first reported once as unchecked.
  const isPast = `(${isAmong('"check"', 2)} OR (${isAmong('"check"', 3)}
    AND place NOT IN (SELECT href FROM verdicts) AND place NOT IN (SELECT href FROM run.listings)))`;
  database.run(
    `INSERT INTO vanished
    SELECT (SELECT coalesce(max(id), 0) FROM run.occurrences) + row_number() OVER (ORDER BY past.id), past.id, place,
      coalesce(first_seen, ?1)
    FROM earlier.occurrences AS past LEFT JOIN earlier.comparison ON occurrence = past.id
    WHERE since IS NOT 'fixed' AND NOT (${isPast} AND (past.earlier OR ${isAmong('"check"', 4)}))
      AND NOT EXISTS (SELECT 1 FROM run.occurrences AS present WHERE ${isSame('present', 'run.files', 'past')})`,
    [past.now, ...[EVENTS, ON_OLD_URLS, present.coverage.checksRun].map((checks) => JSON.stringify(checks))],
  );
  database.exec(`
    INSERT INTO run.occurrences (id, earlier, ${COLUMNS.join()})
    SELECT vanished.id, 1, ${COLUMNS.map((name) => `past.${name}`).join()}
    FROM vanished CROSS JOIN earlier.occurrences AS past ON past.id = original;
    INSERT OR IGNORE INTO run.files (location, url, read) SELECT location, url, 0 FROM earlier.files
    WHERE location IN (SELECT sitemap FROM run.occurrences WHERE earlier);
    CREATE TEMP TABLE still_listed (href TEXT PRIMARY KEY, listing INTEGER);
    INSERT INTO still_listed SELECT href, id FROM run.listings
    WHERE EXISTS (SELECT 1 FROM vanished) AND repeats IS NULL 
      AND href IN (SELECT place FROM vanished UNION ALL SELECT subject FROM run.occurrences WHERE earlier)`);

  const isFixed = createFixedTest(readExamined(database, present));
  const marks = new Inserter(database, 'comparison');
  const rows = database.each<VanishedRow>(
    `SELECT vanished.id, first_seen AS firstSeen, "check", past.url, coalesce(files.url, sitemap) AS file,
      rests_on AS basis, rendered, phrase, accepted, own.listing, answers.status, answers.unchecked_code AS code,
      answers.unrendered, answers.blank, other.listing AS subjectListing,
      (SELECT status FROM run.answers WHERE listing = other.listing) AS subjectStatus,
      CASE rests_on WHEN 'clicks' THEN clicks WHEN 'indexing' THEN is_indexed WHEN 'logs' THEN crawls.count END AS imported,
      crawls.status AS crawlStatus, verdict
    FROM vanished CROSS JOIN run.occurrences AS past ON past.id = vanished.id
    LEFT JOIN run.files ON location = sitemap
    LEFT JOIN still_listed AS own ON own.href = past.place AND past.url IS NOT NULL
    LEFT JOIN still_listed AS other ON other.href = past.subject
    LEFT JOIN run.answers ON answers.listing = own.listing
    LEFT JOIN run.search ON search.href = past.place
    LEFT JOIN run.crawls ON crawls.href = past.place
    LEFT JOIN verdicts ON verdicts.href = past.place`,
  );
  for (const row of rows) {
    const evidence = {
      isListed: row.listing !== undefined,
      isInOtherShard: row.code === 'other-shard',
      status: row.status,
      showsNoContent: !!row.blank,
      isUnrendered: !!row.unrendered,
      isImported: row.imported !== undefined,
      crawlStatus: row.crawlStatus,
      hasVerdict: row.verdict !== undefined && row.verdict !== 'unchecked',
    };
    const ofSubject = { isListed: row.subjectListing !== undefined, status: row.subjectStatus };
    const since = isFixed(row, evidence, ofSubject) ? 'fixed' : row.accepted ? undefined : 'unchecked';
    marks.add({ id: row.id, since, firstSeen: row.firstSeen });
  }
  marks.flush();
}

/** From the run file alone, so that `report` can compare two runs long after them. Files go by their public URLs. */
function readExamined(database: Database, run: Result): Examined {
  const files = database.all<{ name: string }>('SELECT coalesce(url, location) AS name FROM run.files WHERE read');
  const read = new Set(files.map(({ name }) => name));
  const sites = database.all<{ url: string; whole: number }>('SELECT url, whole FROM run.sites WHERE own');
  const overrides = database.all<Omit<Examined['overrides'][number], 'urls'> & { urls?: string }>(
    'SELECT "check", urls, level FROM run.overrides ORDER BY id',
  );
  return {
    run,
    overrides: overrides.map(({ urls, ...rule }) => ({
      ...rule,
      urls: urls ? (JSON.parse(urls) as string[]) : undefined,
    })),
    baseUrls: sites.map(({ url }) => url),
    hasSeenFile: (file) => read.has(file) || sites.some(({ whole, url }) => whole && file.startsWith(url)),
  };
}

/** How many of the new occurrences the earlier run could not have found. */
export function countNewlyChecked(database: Database, past: Result): number {
  const [{ count } = { count: 0 }] = database.all<{ count: number }>(
    `SELECT count(*) AS count FROM run.comparison CROSS JOIN run.occurrences ON id = occurrence
    WHERE since = 'new' AND NOT ${isAmong('"check"', 2)} AND (NOT ${isAmong('"check"', 1)} OR (rests_on = 'page' AND place IN (
      SELECT href FROM earlier.listings LEFT JOIN earlier.answers ON listing = id WHERE repeats IS NULL AND status IS NULL
    )))`,
    [JSON.stringify(past.coverage.checksRun), JSON.stringify([...EVENTS, ...ON_OLD_URLS])],
  );
  return count;
}
