import type { RecordOptions } from '../options/types.js';

export interface ReadContext extends Pick<RecordOptions, 'dateOrder' | 'timezone'> {
  /** Runs `read`. For a source that the user cannot edit, a `FieldError` drops the value and keeps the record. */
  optional<T>(read: () => T): T | undefined;
  warn: (check: 'record/clipped' | 'record/old-news' | `record/news-${'name' | 'language'}`, message: string) => void;
}
