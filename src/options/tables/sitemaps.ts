import { exampleOfMap } from '../../model/bare-host.js';
import { folder, integer, list, nonEmpty, pairs, text } from '../kinds.js';
import { CHECKING, defineTable, FETCHING } from '../option.js';
import { rebasePath } from '../paths.js';

/** Where sitemaps are read from, and what is expected of them. */
export const SITEMAP_OPTIONS = defineTable('site', ['lint', 'audit'], {
  baseUrl: {
    kind: text('<url>'),
    help: 'The public URL of the folder. For a sitemap that is hosted elsewhere, the site that it lists. Default: inferred.',
    helpFor: {
      generate: 'Public URL of the output folder. Default: "sites" in the config, else the origin of the first URL.',
    },
    commands: FETCHING,
  },
  map: {
    kind: pairs((z) => z.record(z.string(), nonEmpty(z)), {
      helpValue: '<prefix>=<url or folder>',
      example: exampleOfMap,
      rebase: rebasePath,
    }),
    help: 'Fetch the URLs that start with this prefix from a staging host or a folder instead.',
    commands: FETCHING,
  },
  maxWarnings: {
    kind: integer({ min: 0 }),
    help: 'Fail when there are more warnings than this.',
    commands: ['lint', 'audit', 'diff'],
    group: 'checks',
  },
  maxExamples: {
    kind: integer({ min: 1 }),
    help: 'Examples kept for each finding. The text report shows 3 unless this is set.',
    helpFor: { generate: 'Examples kept for each finding.' },
    default: 10,
    commands: [...CHECKING, 'report'],
    group: 'output',
  },
  requiredUrls: {
    kind: list(),
    help: 'URLs, or paths under each site, that must be listed.',
    flag: false,
    commands: CHECKING,
  },
  archivePattern: {
    kind: text(),
    help: 'A glob for the names of archive sitemaps, without .gz. Default: archive.xml, archive2.xml and so on.',
    commands: FETCHING,
    flag: false,
  },
  xsdDir: { kind: folder(), help: 'Validate against the schemas in this folder instead.', group: 'checks' },
  jobs: {
    kind: integer({ min: 1, max: 64 }),
    help: 'Processes that share the work. Default: one a core, at most 8.',
    helpFor: {
      audit: 'Cores that share the work. Default: all, up to 8 for files and 4 for pages from a server.',
      generate: 'Threads that share the work. Default: one a core, at most 4, or 8 for the pages of a folder.',
    },
    commands: CHECKING,
    group: 'general',
  },
});
