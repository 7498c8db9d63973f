import type { GenerateCheckId } from '../../checks/generate-checks.js';
import type { AnyCheckId } from '../../findings/custom-checks.js';
import { findOrderSign, type OrderSigns } from '../../model/date-order.js';
import type { GenerateExample } from '../../model/generate-result.js';
import type { LenientDate } from '../../model/lenient-date.js';
import { describePlace, type Item } from '../../records/batch.js';
import { cutOffError } from '../../records/cut-off.js';
import { readDate } from '../../records/dates.js';
import { forgiving, type ReadContext } from '../../records/read-context.js';
import type { FieldError } from '../../records/values.js';
import { GenerateFindings } from '../findings.js';
import type { GenerateSettings } from '../settings.js';

/** Collects what reading a batch turns up, and attaches it to the record that is being read. */
export class BatchLog {
  findings = new GenerateFindings();
  /** Which orders of day and month the dates of the batch show. Empty when the options give the order. */
  orderSigns: OrderSigns = {};
  /** Where the current record is. */
  place: Omit<GenerateExample, 'message'> = {};
  /** A sentence for each value that was dropped from the current record. */
  readonly dropped = new Set<string>();
  #unended: Item['unended'];

  constructor(private readonly settings: Pick<GenerateSettings, 'maxExamples' | 'dateOrder' | 'timezone'>) {}

  startBatch(): void {
    this.findings = new GenerateFindings(this.settings.maxExamples);
    this.orderSigns = {};
  }

  startRecord(item: Item, fileOfBatch: string): void {
    this.place = { url: undefined, file: item.file ?? fileOfBatch, line: item.line };
    this.#unended = item.unended;
    if (this.dropped.size > 0) this.dropped.clear();
    item.dropped?.forEach((sentence) => this.dropped.add(sentence));
  }

  warn(check: GenerateCheckId | AnyCheckId, message: string): void {
    this.findings.report(check, { message, ...this.place });
  }

  /** In this context a bad optional value is dropped if `mayDrop` says so. Otherwise it makes its record invalid. */
  createContext(mayDrop: (error: FieldError) => boolean): ReadContext {
    return {
      optional: forgiving((error) => {
        if (!mayDrop(error)) throw error;
        this.refuseIfCut(error);
        this.dropped.add(error.sentence);
      }),
      readDate: (value, field) => this.#readDate(value, field),
      warn: (check, message) => this.warn(check, message),
    };
  }

  /** If the input ends inside the value that cannot be read, the export was cut off, and no option waives that. */
  refuseIfCut({ field, sentence }: FieldError): void {
    const unended = this.#unended;
    if (unended && (field.startsWith(unended) || (unended === 'url' && field === 'record')))
      throw cutOffError(describePlace(this.place), sentence);
  }

  #readDate(value: unknown, field: string): LenientDate {
    const { dateOrder, timezone } = this.settings;
    if (dateOrder === undefined && typeof value === 'string') {
      const sign = findOrderSign(value);
      if (sign) this.orderSigns[sign] ??= { text: value, place: describePlace(this.place) };
    }
    return readDate(value, field, dateOrder, timezone);
  }
}
