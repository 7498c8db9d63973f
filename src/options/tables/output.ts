import { boolean, custom, list, nonEmpty } from '../kinds.js';
import { CHECKING, defineTable } from '../option.js';
import { rebaseReport } from '../paths.js';

const REPORTING = ['lint', 'audit', 'diff', 'report'] as const;

/** What a run writes: reports, and repaired sitemaps. */
export const OUTPUT_OPTIONS = defineTable('output', ['lint'], {
  format: {
    kind: custom<string | string[]>((z) => z.union([nonEmpty(z), z.array(nonEmpty(z))]), {
      ...list('<name>[=<path>]'),
      rebase: rebaseReport,
    }),
    help: 'text (default), json, compact, github, sarif, junit, markdown, html, csv, ndjson, pages, redirects, redirect-rules or sqlite. To stdout, or as name=path.',
    helpFor: {
      diff: 'text (default), json, compact, github, sarif, junit, markdown, html, csv or ndjson. To stdout, or as name=path.',
      generate: 'The summary as text (default) or json. To stdout, or as name=path.',
    },
    commands: [...CHECKING, 'report'],
  },
  verbose: {
    kind: boolean(),
    help: 'Show notices in full, more examples, and the checks that did not run for lack of an input.',
    commands: REPORTING,
    opposite: 'quiet',
  },
  quiet: {
    kind: boolean(),
    help: 'Show only errors and the verdict, in text and compact. The exit code stays the same.',
    commands: REPORTING,
    opposite: 'verbose',
  },
  fix: {
    kind: boolean(),
    help: 'Repair the faults that can be mended in only one way, in the files themselves. Then check them.',
  },
});
