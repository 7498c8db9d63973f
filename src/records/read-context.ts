import type { LenientDate } from '../model/lenient-date.js';
import { FieldError } from './values.js';

/** Runs `read`. Where the run may go on without the value, a `FieldError` drops it and keeps the record. */
export type ReadOptional = <T>(read: () => T) => T | undefined;

/** Makes a `ReadOptional`. `drop` is called for each value that cannot be read, and throws if the record needs it. */
export function forgiving(drop: (error: FieldError) => void): ReadOptional {
  return (read) => {
    try {
      return read();
    } catch (error) {
      if (!(error instanceof FieldError)) throw error;
      drop(error);
      return undefined;
    }
  };
}

export interface ReadContext {
  optional: ReadOptional;
  /** Every date of a record is read here, so that a file is held to one order of day and month. */
  readDate: (value: unknown, field: string) => LenientDate;
  warn: (check: 'record/clipped' | 'record/old-news' | `record/news-${'name' | 'language'}`, message: string) => void;
}
