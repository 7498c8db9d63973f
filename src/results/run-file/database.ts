import { pathToFileURL } from 'node:url';
import type Libsql from 'libsql';
import { loadLibsql } from './libsql.js';

export type Value = string | number | null;

/** For a file whose indexes are searched row after row. SQLite's default is an eighth of this. */
export const CACHE_KILOBYTES = 16_000;

/** Rows that one query reads at most, where a table may have millions. */
const ROWS_A_READ = 4000;

/**
 * A connection to SQLite. Its own database is in memory and files are attached to it, because libsql lets go of a
 * file that it opened itself only once the garbage collector has run, and Windows cannot rename an open file.
 */
export class Database {
  readonly #connection: Libsql.Database;
  readonly #statements = new Map<string, Libsql.Statement>();
  readonly #jsonQueries = new Map<string, string>();

  /** `explain` turns a failure of SQLite into an error that names the file. */
  constructor(private readonly explain: (error: unknown) => Error) {
    this.#connection = new (loadLibsql())(':memory:');
    this.exec('PRAGMA temp_store = FILE; PRAGMA trusted_schema = OFF; PRAGMA foreign_keys = OFF');
  }

  attach(path: string, name: string, mode: 'ro' | 'rwc'): void {
    // SQLite refuses a URL with a host, so the server of a Windows share goes into the path.
    const { host, pathname } = pathToFileURL(path);
    this.run(`ATTACH ? AS ${name}`, [`file://${host && `//${host}`}${pathname}?mode=${mode}`]);
  }

  detach(name: string): void {
    this.exec(`DETACH ${name}`);
  }

  /** Runs `use` with another file attached for reading. If it throws, `close` lets go of the file. */
  withAttached<T>(path: string, name: string, use: () => T): T {
    this.attach(path, name, 'ro');
    const outcome = use();
    this.detach(name);
    return outcome;
  }

  exec(sql: string): void {
    this.#attempt(() => this.#connection.exec(sql));
  }

  run(sql: string, values: readonly Value[] = []): void {
    this.#attempt(() => this.#prepare(sql).run(values));
  }

  /**
   * The rows of a query, without their NULLs. They come as the bytes of one JSON text: libsql is three times slower
   * row by row, cuts a text at its first NUL, and cannot hand over one that is not UTF-8.
   */
  all<Row>(query: string, values: readonly Value[] = []): Row[] {
    return this.#attempt(() => {
      const [{ json }] = this.#prepare(this.#asJson(query)).all(values) as [{ json: ArrayBuffer }];
      return (JSON.parse(Buffer.from(json).toString()) as Record<string, unknown>[]).map(withoutNulls) as Row[];
    });
  }

  /** The same in little memory, in the order of the query's `id` column. */
  *each<Row>(query: string): Generator<Row & { id: number }> {
    const part = `SELECT * FROM (${query}) WHERE id > ? ORDER BY id LIMIT ${ROWS_A_READ}`;
    for (let last: number | undefined = -1; last !== undefined;) {
      const rows: (Row & { id: number })[] = this.all(part, [last]);
      yield* rows;
      last = rows[ROWS_A_READ - 1]?.id;
    }
  }

  close(): void {
    try {
      if (this.#connection.inTransaction) this.exec('ROLLBACK');
      for (const { name } of this.all<{ name: string }>('SELECT name FROM pragma_database_list WHERE seq > 1')) {
        this.detach(name);
      }
    } catch {
      // Only a file that has already been refused fails here, and that error is the one to tell.
    }
    this.#connection.close();
  }

  #asJson(query: string): string {
    let sql = this.#jsonQueries.get(query);
    if (sql === undefined) {
      const columns = this.#connection.prepare(query).columns();
      const fields = columns.map(({ name }) => `'${name}', "${name}"`).join();
      sql = `SELECT CAST(json_group_array(json_object(${fields})) AS BLOB) AS json FROM (${query})`;
      this.#jsonQueries.set(query, sql);
    }
    return sql;
  }

  #prepare(sql: string): Libsql.Statement {
    let statement = this.#statements.get(sql);
    if (!statement) this.#statements.set(sql, (statement = this.#connection.prepare(sql)));
    return statement;
  }

  #attempt<T>(action: () => T): T {
    try {
      return action();
    } catch (error) {
      throw this.explain(error);
    }
  }
}

function withoutNulls(row: Record<string, unknown>): Record<string, unknown> {
  const known: Record<string, unknown> = {};
  for (const name in row) if (row[name] !== null) known[name] = row[name];
  return known;
}
