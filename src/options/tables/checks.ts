import type { CustomCheck } from '../../model/custom-check.js';
import { LEVELS } from '../../model/finding.js';
import { custom, functionSchema, type Kind, list, nonEmpty, oneOf, pairs, text } from '../kinds.js';
import { CHECKING, defineTable } from '../option.js';
import type { CheckLevels, Preset } from '../value-types.js';

const levelsSchema: Kind<CheckLevels>['schema'] = (z) => z.record(z.string(), z.enum(LEVELS));

const customCheckSchema: Kind<CustomCheck>['schema'] = (z) =>
  z
    .strictObject({
      id: z.string().regex(/^[a-z\d-]+\/[a-z\d-]+$/, 'expected group/name in lower case, such as shop/no-drafts'),
      severity: z.enum(['error', 'warning', 'info']).optional(),
      title: z.string().optional(),
      why: z.string().optional(),
      remedy: z.string().optional(),
      link: z.string().optional(),
      entry: functionSchema<CustomCheck['entry']>(z),
      page: functionSchema<CustomCheck['page']>(z),
    })
    .refine(({ entry, page }) => entry ?? page, 'a check needs an entry or a page function');

/** Which checks run, and how much their findings weigh. */
export const CHECK_OPTIONS = defineTable('checks', CHECKING, {
  preset: {
    kind: oneOf<Preset>(['recommended', 'protocol', 'strict']),
    help: 'protocol checks only what sitemaps.org and the XSDs require. strict turns warnings into errors.',
    default: 'recommended',
  },
  checks: {
    kind: pairs<CheckLevels>(levelsSchema, {
      helpValue: '<id>=<off|info|warning|error>',
      example: 'url/query-string=warning',
      values: LEVELS,
    }),
    help: 'Set the level of a check, or of group/*.',
    flag: 'check',
  },
  overrides: {
    kind: custom<{ urls: string[]; checks: CheckLevels }[]>((z) =>
      z.array(z.strictObject({ urls: z.array(nonEmpty(z)).min(1), checks: levelsSchema(z) })),
    ),
    help: 'Check levels for the URLs that match a glob, on the path or on the whole URL. Later entries win.',
  },
  allowParameters: { kind: list(), help: 'Query parameters that url/query-string lets through.', flag: false },
  customChecks: {
    kind: custom<readonly CustomCheck[]>((z) => z.array(customCheckSchema(z))),
    help: 'Checks of your own, made with defineCheck. One with an entry hook keeps the run in one process.',
    commands: ['lint', 'audit'],
  },
  now: {
    kind: custom<Date | string>((z) => z.union([nonEmpty(z), z.date()]), text('<datetime>')),
    help: 'Fix the clock, as in 2026-06-15T12:00:00Z.',
    group: 'general',
  },
});
