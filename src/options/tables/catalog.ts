import type { Layout, LayoutName } from '../../model/layout.js';
import { CHANGEFREQS } from '../../model/record.js';
import { custom, file, type Kind, nonEmpty, oneOf } from '../kinds.js';
import { defineTable } from '../option.js';

const HOLD_TO_LAYOUT = 'Check that the sitemaps follow this layout. Write your own in the config.';

const layoutName = oneOf<LayoutName>(['flat', 'shop']);

const layoutSchema: Kind<LayoutName | Layout>['schema'] = (z) => {
  const text = nonEmpty(z);
  const media = z.enum(['images', 'videos', 'news']);
  const priority = z.number().min(0).max(1);
  const changefreq = z.enum(CHANGEFREQS);
  const byType = 'One value, or one for each type and "default".';
  const group = z
    .strictObject({
      types: z.array(text).min(1).describe('Match only these record types.'),
      paths: z.array(text).min(1).describe('Match only paths that fit one of these globs.'),
      has: media.describe('Match only records that have this.'),
      archived: z.boolean().describe('Match archived records instead of published ones.'),
      also: z.boolean().describe('List matching records as well as the group they belong to.'),
      newest: z.int().min(1).describe('Hold only this many, the latest by publishedAt.'),
      hours: z.number().positive().describe('Hold only what was published this recently.'),
      media: z.array(media).describe('What its entries carry. Default: everything.'),
      priority: z.union([priority, z.record(text, priority)]).describe(byType),
      changefreq: z.union([changefreq, z.record(text, changefreq)]).describe(byType),
      promote: z.boolean().describe('Its priority also holds in the other files that list the record.'),
      force: z.boolean().describe("Its priority and changefreq beat the record's own."),
      splitBy: z.literal('series').describe('What an overflowing file is split by first.'),
    })
    .partial()
    .extend({ file: text.describe('The name without .xml. It may hold {brand}, {series} or {type}.') });
  const layout = z.strictObject({
    groups: z.array(group).min(1).describe('A record goes to the first group that matches it.'),
    dateOnly: z.boolean().optional().describe('Write lastmod without its time.'),
    imageTitles: z.boolean().optional().describe('Title images with the page title, the angle and the product code.'),
    videoTitles: z
      .boolean()
      .optional()
      .describe("Have audit check that each video's title and description match its page."),
  });
  return z.union(
    [layoutName.schema(z), layout],
    'Expected "flat", "shop" or a layout of your own: { "groups": [...] }',
  );
};

/** Which records belong in the sitemaps, and in which file. */
export const CATALOG_OPTIONS = defineTable('records', ['lint', 'audit'], {
  catalog: {
    kind: file(),
    help: 'Check that the sitemaps match these records, in any format that generate reads.',
  },
  layout: {
    kind: custom<LayoutName | Layout>(layoutSchema, layoutName),
    help: 'Which pages go into which sitemap. generate writes this layout, or flat without one. lint and audit check that the sitemaps follow it.',
    helpFor: {
      generate: 'Which files are written. Write your own in the config. Default: flat.',
      lint: HOLD_TO_LAYOUT,
      audit: HOLD_TO_LAYOUT,
    },
    commands: ['lint', 'audit', 'generate'],
  },
});
