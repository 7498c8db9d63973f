import { messageOf } from '../model/errors.js';
import type { SkipReason } from '../model/generate-result.js';
import { clip } from '../model/wording.js';
import type { FieldNames, Fields } from './field-names.js';
import { decodeText } from './input.js';
import type { ReadOptional } from './read-context.js';
import { FieldError } from './values.js';

/** One record as a source found it. It has `value`, `json`, `fields`, `fault` or `skip`. */
export interface Item {
  /** Set when it is not the file of its batch. */
  file?: string;
  line?: number;
  value?: unknown;
  /** Left unparsed, so that a worker can do that. */
  json?: string;
  /** Set by a step that has already read the record. */
  fields?: Fields;
  /** A warning that holds only if the record is listed. */
  remark?: { check: 'record/no-git-date' | 'record/canonical-not-served'; message: string };
  /** Why the record is invalid, where the reader already knows. */
  fault?: string;
  /** Set on a last record without a line end: its last field. If that cannot be read, the input counts as cut off. */
  unended?: string;
  /** What was wrong with the optional values that an earlier step has left out. */
  dropped?: string[];
  /** The source's own rules leave it out. */
  skip?: SkipReason;
  /** It is used only if no other record has the same URL. */
  isFallback?: boolean;
  /** A URL that the record names but the source's rules leave out. It is kept so that `--catalog` can say why. */
  passedOver?: { record: { url: unknown; site?: unknown }; reason: SkipReason };
}

/** One job's worth of records: items, or whole lines of NDJSON that are still bytes. */
export type RecordBatch = { file: string; ignoredFields?: string[] } & (
  { items: Item[] } | { firstLine: number; ndjson: Uint8Array }
);

export const BATCH_ITEMS = 1000;

export function splitBatch(batch: RecordBatch): Item[] {
  if ('items' in batch) return batch.items;
  const items: Item[] = [];
  let line = batch.firstLine;
  for (const json of decodeText(batch.ndjson, batch.file).split('\n')) {
    if (!/^\s*(\/\/|```|$)/.test(json))
      items.push({ line, json: json.endsWith('}') ? json : json.trimEnd().replace(/,$/, '') });
    line++;
  }
  return items;
}

export function parseItem({ value, json, fault }: Item): unknown {
  if (fault !== undefined) throw new FieldError('record', fault);
  if (json === undefined) return value;
  try {
    return JSON.parse(json);
  } catch (error) {
    throw new FieldError('record', `is not valid JSON: ${clip(messageOf(error), 160)}`);
  }
}

export function readItem(item: Item, names: FieldNames, optional?: ReadOptional): Fields {
  return item.fields ?? names.read(parseItem(item), optional);
}

/** Regroups a reader's items, which come in runs of any length, into batches of one size. */
export async function* batched(
  file: string,
  runs: AsyncIterable<Item[]> | Iterable<Item[]>,
): AsyncGenerator<RecordBatch> {
  let items: Item[] = [];
  for await (const run of runs) {
    for (const item of run) {
      if (items.push(item) < BATCH_ITEMS) continue;
      yield { file, items };
      items = [];
    }
  }
  if (items.length > 0) yield { file, items };
}

export function describePlace({ file, line }: { file?: string; line?: number }): string {
  return line === undefined ? (file ?? '') : `${file ?? ''}:${line}`;
}
