import { placeOfFinding } from '../../findings/fixed.js';
import type { SharedFinding } from '../merge.js';
import { findSpreadCopies } from '../shard-copies.js';
import type { ShardResult } from '../shards.js';
import type { Database } from './database.js';
import { Inserter } from './inserter.js';
import type { SavedRun } from './open.js';
import { listColumns, type TableName } from './tables.js';

/** Adds the rows of another shard to a copy of the first. They read the same sitemaps, so their listings have the same ids. */
export function mergeRows(database: Database, { file, result }: SavedRun, shared: readonly SharedFinding[]): void {
  const copy = (table: TableName, condition: string, values: string[] = []): void => {
    const columns = listColumns(table).join();
    database.run(
      `INSERT OR REPLACE INTO run.${table} (${columns}) SELECT ${columns} FROM part.${table} WHERE ${condition}`,
      values,
    );
  };
  database.withAttached(file.path, 'part', () => {
    for (const { finding } of shared.filter(({ shard }) => shard === result.shard?.index)) {
      const { check, severity } = finding;
      const same = '"check" = ? AND severity = ? AND NOT on_page AND NOT earlier';
      database.run(`DELETE FROM run.occurrences WHERE ${same}`, [check, severity]);
      copy('occurrences', same, [check, severity]);
    }
    const ownChecks = JSON.stringify(result.shard?.checks);
    copy('occurrences', 'NOT earlier AND (on_page OR "check" IN (SELECT value FROM json_each(?)))', [ownChecks]);
    copy('answers', "unchecked_code IS NOT 'other-shard'");
    copy('alternates', 'on_page');
    database.exec('INSERT OR IGNORE INTO run.files (location, url, read) SELECT location, url, read FROM part.files');
  });
}

/** Adds the occurrences that only the merge finds. */
export function addSpreadCopies(database: Database, shards: readonly ShardResult[]): void {
  const rows = findSpreadCopies(shards).map(({ occurrence: found, isAccepted = false }) => {
    return { found, place: placeOfFinding(found.url), nth: 1, basis: 'page' as const, accepted: isAccepted };
  });
  Inserter.addAll(database, 'occurrences', rows);
}
