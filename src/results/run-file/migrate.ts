import type { Result } from '../../model/result.js';
import { codeOfSentence } from '../old-results.js';
import type { Database } from './database.js';
import { APPLICATION_ID, RUN_FILE_VERSION } from './header.js';
import { TABLES } from './tables.js';
import { VIEWS } from './views.js';

/** The statements that give the file attached as `run` the tables, columns and views of this release. An empty file needs all. */
export function planSchema(database: Database): string[] {
  const steps: string[] = [];
  for (const [table, columns] of Object.entries(TABLES)) {
    const had = database.all<{ name: string }>("SELECT name FROM pragma_table_info(?, 'run')", [table]);
    const missing = Object.entries(columns)
      .filter(([column]) => !had.some(({ name }) => name === column))
      .map(([column, [type]]) => `"${column}" ${type}`);
    if (had.length === 0) steps.push(`CREATE TABLE run.${table} (\n  ${missing.join(',\n  ')}\n)`);
    else steps.push(...missing.map((column) => `ALTER TABLE run.${table} ADD COLUMN ${column}`));
  }
  const stored = database.all<{ sql: string }>("SELECT sql FROM run.sqlite_master WHERE type = 'view'");
  for (const [view, query] of Object.entries(VIEWS)) {
    if (stored.some(({ sql }) => sql === `CREATE VIEW ${view} AS ${query}`)) continue;
    steps.push(`DROP VIEW IF EXISTS run.${view}`, `CREATE VIEW run.${view} AS ${query}`);
  }
  return steps;
}

export function applySchema(database: Database): void {
  const stamps = [`PRAGMA run.application_id = ${APPLICATION_ID}`, `PRAGMA run.user_version = ${RUN_FILE_VERSION}`];
  database.exec([...planSchema(database), ...stamps].join(';\n'));
}

/** Fills the columns that version 1 lacks. It does not say which pages were rendered, so any of them may have been. */
export function fillVersion1(database: Database, { pages }: Result): void {
  // An audit that fetched no page at all had one reason for every URL, and no rows.
  database.run(
    `INSERT OR IGNORE INTO run.answers (listing, unchecked) SELECT id, ?1 FROM run.listings
    WHERE repeats IS NULL AND ?1 NOTNULL AND NOT EXISTS (SELECT 1 FROM run.answers)`,
    [pages?.unchecked[0]?.reason ?? null],
  );
  const reasons = database.all<{ reason: string }>(
    'SELECT DISTINCT unchecked AS reason FROM run.answers WHERE unchecked NOTNULL',
  );
  database.exec('CREATE TEMP TABLE codes (reason TEXT PRIMARY KEY, code TEXT)');
  for (const { reason } of reasons)
    database.run('INSERT OR IGNORE INTO codes VALUES (?, ?)', [reason, codeOfSentence(reason)]);
  database.run(
    `UPDATE run.answers SET unchecked_code = (SELECT code FROM codes WHERE reason = unchecked),
      unrendered = CASE WHEN status NOTNULL THEN status < 300 AND NOT ? END`,
    [pages?.rendered ?? 0],
  );
  if (pages?.rendered) database.exec("UPDATE run.occurrences SET rendered = 1 WHERE rests_on = 'page'");
}
