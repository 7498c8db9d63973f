import type { Occurrence } from '../model/finding.js';
import type { Change } from '../model/gate-result.js';
import type { Result } from '../model/result.js';

/** What a report may assume about where it is shown. */
export interface Display {
  color: boolean;
  columns: number;
}

/** A format that is written at the end, from the result alone. */
export interface DocumentFormat {
  render: (result: Result, display: Display) => string;
}

/** A format with one row for each occurrence, written as they are found. `diff` adds a row for each changed URL. */
export interface RowFormat {
  header: string;
  findingRow: (occurrence: Occurrence) => string;
  changeRow: (change: Change) => string;
}

export const FORMATS = {
  text: () => import('./text.js'),
  json: () => import('./json.js'),
} satisfies Record<string, () => Promise<DocumentFormat | RowFormat>>;

export type FormatName = keyof typeof FORMATS;
