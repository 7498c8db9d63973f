import type { Change } from '../model/changes.js';
import type { Occurrence } from '../model/finding.js';
import type { Result } from '../model/result.js';
import type { RunDetails } from '../results/details.js';
import type { PageRow } from '../results/run-file/views.js';

/** What a report may assume about where it is shown. */
export interface Display {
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
}

/** A format with one row for each occurrence, written as they are found. `diff` adds a row for each changed URL. */
export interface RowFormat {
  rows: (settings: { withChanges: boolean; withSince: boolean; toFile: boolean }) => Rows;
}

/** A format with one row for each listed URL, written at the end from the run file. */
export interface PageFormat {
  lines: (pages: Iterable<PageRow>, settings: { toFile: boolean }) => Iterable<string>;
}
