import { LIMITS } from '../../model/limits.js';
import { boolean, file, folder, integer, list, negatable, oneOf, pathsByName, text } from '../kinds.js';
import { CHECKING, defineTable } from '../option.js';
import { type Source, SOURCES } from '../value-types.js';

/** What shapes the entries also shapes those that `lint` and `audit` expect. */
const COMPARED = ['lint', 'audit', 'generate'] as const;
const CATALOG_FORM = 'What the catalogue is.';
const ADDED =
  'A sitemap in the index that another program writes. It need not be in the folder, and is not compared with a layout or catalogue.';

/** What `generate` reads and publishes. */
export const SUITE_OPTIONS = defineTable('suite', ['generate'], {
  out: { kind: folder(), help: 'The folder to publish into.' },
  from: {
    kind: oneOf<Source>(SOURCES),
    help: 'What the inputs are.',
    helpFor: { lint: CATALOG_FORM, audit: CATALOG_FORM },
    default: 'records',
    commands: COMPARED,
  },
  cleanUrls: { kind: negatable(), help: 'List a built about.html as /about.', commands: COMPARED },
  lastmod: {
    kind: oneOf(['git']),
    help: 'If a page has no date of its own, use that of the last commit to its source file.',
    commands: COMPARED,
  },
  sources: {
    kind: pathsByName('<path>=<file>', "'/blog/*=content/blog/*.md'"),
    help: 'Where the source files of pages are, for dates from git, as in /blog/*=content/blog/*.md.',
    commands: COMPARED,
  },
  keepDates: {
    kind: negatable(),
    help: 'If a page has no date of its own, keep the one from the previous sitemaps, even though the page may have changed.',
  },
  addSitemap: {
    kind: list('<url>'),
    help: "Name another program's sitemap in the index: its URL, or its path under each site.",
    helpFor: { lint: ADDED, audit: ADDED, diff: ADDED },
    commands: CHECKING,
    group: 'site',
  },
  stylesheet: {
    kind: text('<url>'),
    help: 'An XSL or CSS file that browsers use to show the sitemaps, or none. Default: that of the input sitemaps.',
  },
  text: { kind: boolean(), help: 'Also write sitemap.txt.' },
  dryRun: {
    kind: boolean(),
    help: 'Show the plan, and change nothing.',
    helpFor: {
      lint: 'With --fix: show the diff and change nothing.',
      submit: 'Show what would be sent, and send nothing.',
    },
    commands: ['lint', 'generate', 'submit'],
    onlyWith: { lint: 'fix' },
    group: 'output',
  },
  hreflangMap: { kind: file(), help: 'Export the hreflang clusters to this file as JSON, for page templates.' },
  robots: { kind: negatable(), help: 'Name the sitemap in robots.txt.', default: true },
  maxEntries: {
    kind: integer({ min: 1, max: LIMITS.entries }),
    help: 'The most entries in one file.',
    default: LIMITS.entries,
  },
  publication: { kind: text(), help: "The publication's name in news sitemaps.", flag: false, commands: COMPARED },
  imageLicense: {
    kind: text(),
    help: 'The licence URL for images that have none of their own.',
    flag: false,
    commands: COMPARED,
  },
  youtubeLocation: {
    kind: oneOf(['player_loc', 'content_loc']),
    help: 'Where the embed URL of a youtubeId goes.',
    default: 'player_loc',
    flag: false,
    commands: COMPARED,
  },
  lang: {
    kind: text('<code>'),
    help: 'The language to assume for Makaira documents without one, and for news on a site without hreflang.',
    commands: COMPARED,
  },
  backlinks: {
    kind: boolean(),
    help: 'Set the priority of MediaWiki articles by the links to them.',
    commands: COMPARED,
  },
});
