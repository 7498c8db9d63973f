import type { Database, Value } from './database.js';
import { type Column, listColumns, type SourceOf, type TableName, TABLES } from './tables.js';

const ROWS_A_WRITE = 128;
/** SQLite keeps each statement in memory. Past this many, rows are written with every column. */
const MAX_STATEMENTS = 64;

/**
 * Adds rows to one table, many to a statement. Handing a value to SQLite costs more than storing it, and neighbouring
 * rows share most of theirs, such as the file and the check. So a column that is the same throughout is handed over once.
 */
export class Inserter<Name extends TableName> {
  /** By which columns are the same throughout. */
  readonly #statements = new Map<string, string>();
  readonly #columns: string[];
  readonly #readers: NonNullable<Column<SourceOf<Name>>[1]>[];
  #rows: Value[][] = [];

  constructor(
    private readonly database: Database,
    private readonly table: Name,
  ) {
    this.#columns = listColumns(table);
    this.#readers = (Object.values(TABLES[table]) as Column<SourceOf<Name>>[]).flatMap(([, read]) => read ?? []);
  }

  static addAll<Name extends TableName>(database: Database, table: Name, sources: Iterable<SourceOf<Name>>): void {
    const inserter = new Inserter(database, table);
    for (const source of sources) inserter.add(source);
    inserter.flush();
  }

  add(source: SourceOf<Name>): void {
    const row = this.#readers.map((read) => {
      const value = read(source) ?? null;
      return typeof value === 'boolean' ? Number(value) : value;
    });
    if (this.#rows.push(row) === ROWS_A_WRITE) this.flush();
  }

  flush(): void {
    const rows = this.#rows;
    const [first] = rows;
    if (!first) return;
    this.#rows = [];
    const all = [...this.#columns.keys()];
    // VALUES needs at least one column.
    let shared = all.filter((at) => at > 0 && rows.every((row) => row[at] === first[at]));
    const keyOf = (): string => [rows.length, ...shared].join();
    if (!this.#statements.has(keyOf()) && this.#statements.size >= MAX_STATEMENTS) shared = [];
    const varying = all.filter((at) => !shared.includes(at));
    const sql = this.#statements.get(keyOf()) ?? this.#compose(shared, varying, rows.length);
    this.#statements.set(keyOf(), sql);

    const values = shared.map((at) => first[at] ?? null);
    for (const row of rows) for (const at of varying) values.push(row[at] ?? null);
    this.database.run(sql, values);
  }

  #compose(shared: number[], varying: number[], rows: number): string {
    const names = [...shared, ...varying].map((at) => this.#columns[at]).join();
    const row = `(${varying.map(() => '?').join()})`;
    // With OR FAIL, SQLite needs no journal to take back half a statement.
    return `INSERT OR FAIL INTO run.${this.table} (${names})
      SELECT ${'?, '.repeat(shared.length)}* FROM (VALUES ${Array<string>(rows).fill(row).join()})`;
  }
}
