import type { Change } from '../model/changes.js';
import type { Occurrence } from '../model/finding.js';
import type { Result } from '../model/result.js';
import type { Config } from '../options/types.js';
import type { RunDetails } from '../results/details.js';
import type { RunFile } from '../results/run-file/run-file.js';

/** How much the user wants to see. Only `text` and `compact` heed it. */
export type Detail = Pick<Config, 'verbose' | 'quiet' | 'maxExamples'>;

/** What a report may assume about where it is shown. */
export interface Display extends Detail {
  color: boolean;
  columns: number;
}

/** A format that is written at the end, from the result. Only `html` is given details, and only where there are any. */
export interface DocumentFormat {
  render: (result: Result, display: Display, details?: RunDetails) => string;
}

export interface Rows {
  header: string;
  finding: (occurrence: Occurrence) => string;
  change: (change: Change) => string;
  /** The rows that had to wait for the result. */
  footer?: (result: Result) => string;
  /** For standard error, where the rows take standard output: what the user must know and no row can hold. */
  remarks?: (result: Result) => string;
}

/** A format with one row for each occurrence, written as they are found. `diff` adds a row for each changed URL. */
export interface RowFormat {
  rows: (settings: { withChanges: boolean; withSince: boolean; toFile: boolean } & Detail) => Rows;
}

export interface RunFileSettings extends Pick<Config, 'hosting'> {
  result: Result;
  toFile: boolean;
  /** Tells the user what the report itself cannot hold. */
  remark: (sentence: string) => void;
}

/** A format that is written at the end, from the run file. */
export interface RunFileFormat {
  lines: (run: RunFile, settings: RunFileSettings) => Iterable<string>;
}
