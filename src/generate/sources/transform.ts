import { messageOf, UsageError } from '../../model/errors.js';
import { isObject } from '../../model/fields.js';
import type { RecordTransform, SourceRecord } from '../../model/record.js';
import type { GenerateOptions } from '../../options/types.js';
import { describePlace, parseItem, type RecordBatch } from '../../records/batch.js';
import { FieldNames } from '../../records/field-names.js';
import { describeValue } from '../../records/values.js';
import type { PageDates } from './page-dates.js';
import { reviseRecords } from './revise.js';

/** Runs the user's `transform` on each record, after `columns` and `values` and before anything is validated. */
export function transformRecords(
  batches: AsyncIterable<RecordBatch>,
  transform: RecordTransform,
  options: GenerateOptions,
  pageDates?: PageDates,
): AsyncGenerator<RecordBatch> {
  const names = new FieldNames();
  return reviseRecords(batches, options, async (fields, item, file) => {
    const { line, isFallback, passedOver, remark } = item;
    const failure = (problem: string, cause?: unknown): UsageError =>
      new UsageError(`${describePlace({ file, line })}: transform ${problem}`, { cause });
    let outcome: unknown;
    const given = { ...FieldNames.readOthers(parseItem(item)), ...fields } as SourceRecord;
    try {
      outcome = await transform(given);
    } catch (error) {
      throw failure(`failed: ${messageOf(error)}`, error);
    }
    if (outcome === undefined || outcome === null || outcome === false) {
      const record = { url: fields.url, site: fields.site };
      return { file, line, skip: 'excluded', passedOver: { record, reason: 'excluded' } };
    }
    if (!isObject(outcome))
      throw failure(`returned ${describeValue(outcome)}. Return the record, or nothing to leave it out.`);
    const changed = names.read(outcome);
    if (changed.lastmod !== fields.lastmod) pageDates?.markDated(String(fields.url));
    return { file, line, isFallback, passedOver, remark, fields: changed };
  });
}
