import { RECORD_FIELDS, type RecordField, type RecordTransform } from '../../model/record.js';
import { boolean, custom, functionSchema, type Kind, nonEmpty, oneOf, text } from '../kinds.js';
import { defineTable } from '../option.js';
import type { SiteConfig } from '../value-types.js';

const siteSchema: Kind<SiteConfig>['schema'] = (z) =>
  z.strictObject({
    id: nonEmpty(z).describe('What the "site" field of a record calls it.'),
    baseUrl: nonEmpty(z).describe('Its public URL, with its path if it has one.'),
    hreflang: nonEmpty(z).optional().describe('Its language, such as en-GB.'),
    xDefault: z.boolean().optional().describe('Its pages are also the x-default of their clusters.'),
    excludeTypes: z.array(nonEmpty(z)).optional().describe('Record types that it does not offer.'),
  });

/** How records are read, by `generate` and for `catalog`. */
export const RECORD_OPTIONS = defineTable('records', ['lint', 'audit', 'generate'], {
  sites: {
    kind: custom<SiteConfig[]>((z) => z.array(siteSchema(z))),
    help: 'The countries or languages of the project.',
  },
  columns: {
    kind: custom<Partial<Record<RecordField, string | { value: string | number | boolean }>>>((z) => {
      const column = z.union([nonEmpty(z), z.strictObject({ value: z.union([z.string(), z.number(), z.boolean()]) })]);
      return z.strictObject(Object.fromEntries(RECORD_FIELDS.map((field) => [field, column.optional()])));
    }),
    help: 'Where each field of a record comes from: a column, a template such as /products/{Handle}, or a fixed value.',
  },
  values: {
    kind: custom<Partial<Record<RecordField, Record<string, string | number | boolean | null>>>>((z) => {
      const words = z.record(z.string(), z.union([z.string(), z.number(), z.boolean(), z.null()]));
      return z.strictObject(Object.fromEntries(RECORD_FIELDS.map((field) => [field, words.optional()])));
    }),
    help: 'Translates the values of a field, such as the status Sold to archived. Letter case is ignored.',
  },
  dateOrder: {
    kind: oneOf(['dmy', 'mdy']),
    help: 'Whether the day or the month comes first in a date such as 03/04/2026.',
  },
  timezone: {
    kind: text('<zone>'),
    help: 'The time zone for times that are given without one, such as Europe/Berlin.',
  },
  brandFiles: {
    kind: custom<Record<string, string>>((z) => z.record(nonEmpty(z), nonEmpty(z))),
    help: 'The name to use for each brand in file names. The letter case of the brand is ignored.',
  },
  transform: {
    kind: custom<RecordTransform>((z) => functionSchema<RecordTransform>(z).unwrap()),
    help: 'A function that is given each record, and returns the record to list, or nothing to leave it out.',
  },
  skipInvalid: { kind: boolean(), help: 'Leave out invalid records instead of stopping.' },
});
