import type { Tokens } from '../../model/tokens.js';
import type { Database } from './database.js';
import { type Column, TABLES } from './tables.js';

/** Earlier releases stored the tokens of their targets. Masked, their files and findings have the names of today's. */
export function maskStoredTokens(database: Database, tokens: Tokens): void {
  database.exec('CREATE TEMP TABLE masks (clear TEXT PRIMARY KEY, masked TEXT); BEGIN');
  for (const [table, columns] of Object.entries(TABLES)) {
    for (const [column, [type]] of Object.entries<Column<never>>(columns)) {
      if (!type.startsWith('TEXT')) continue;
      const texts = database.all<{ text: string }>(
        `SELECT DISTINCT "${column}" AS text FROM run.${table}
        WHERE EXISTS (SELECT 1 FROM json_each(?) AS cores WHERE instr(${table}."${column}", cores.value))`,
        [JSON.stringify(tokens.cores)],
      );
      for (const { text } of texts)
        database.run('INSERT OR IGNORE INTO masks VALUES (?, ?)', [text, tokens.hide(text)]);
      database.exec(
        `UPDATE OR IGNORE run.${table} SET "${column}" = (SELECT masked FROM masks WHERE clear = "${column}")
        WHERE "${column}" IN (SELECT clear FROM masks)`,
      );
    }
  }
  // The old values would stay in the unused parts of the file.
  database.exec('COMMIT; DROP TABLE masks; VACUUM run');
}
