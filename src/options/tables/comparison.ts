import { boolean, file, integer, list, percentage, target } from '../kinds.js';
import { CHECKING, defineTable } from '../option.js';

/** What a run is compared with: accepted findings, and the previous sitemaps. */
export const COMPARISON_OPTIONS = defineTable('comparison', ['lint', 'audit'], {
  baseline: { kind: file(), help: 'Fail only on findings that this file does not accept.' },
  updateBaseline: {
    kind: boolean(),
    help: "Accept today's findings into the baseline, and remove those that are fixed.",
  },
  against: {
    kind: target(),
    help: 'Compare with the previous sitemaps: a site, a URL, a folder, a file or a run file.',
    commands: ['lint', 'audit', 'submit'],
  },
  redirects: {
    kind: file(),
    help: 'Check a plan of redirects: a table of old and new URLs.',
    commands: ['audit'],
  },
  allowDrop: {
    kind: list('<path glob>'),
    help: "Accept the removal of these paths, as in '/sale/*', or of their images, videos, alternates or dates, as in 'images:/sale/*'.",
    commands: CHECKING,
  },
  maxDrop: {
    kind: percentage(),
    help: 'Fail when more than this percentage of a site or section is missing.',
    default: 10,
    commands: CHECKING,
  },
  maxRemoved: {
    kind: percentage(),
    help: "Fail when more than this percentage of a site's live URLs is removed or archived, even on purpose.",
    default: 50,
    commands: CHECKING,
  },
  minDrop: {
    kind: integer({ min: 1 }),
    help: 'A loss fails the run only from this many URLs. Unless you set it, a site of five URLs or more also fails when it loses over half.',
    default: 10,
    commands: CHECKING,
  },
});
