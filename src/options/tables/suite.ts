import { LIMITS } from '../../model/limits.js';
import { boolean, file, folder, integer, list, negatable, oneOf, pathsByName, text } from '../kinds.js';
import { CHECKING, defineTable } from '../option.js';
import { type Source, SOURCES } from '../value-types.js';

/** What shapes the entries also shapes those that `lint` and `audit` expect. */
const COMPARED = ['lint', 'audit', 'generate'] as const;
const CATALOG_FORM = 'What the catalogue is.';
const ADDED =
  "Another program's sitemap in the index. A folder need not hold it, and no layout or catalogue applies to it.";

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
    help: 'Date each page that states no date by the last commit to its source file.',
    commands: COMPARED,
  },
  sources: {
    kind: pathsByName('<path>=<file>', "'/blog/*=content/blog/*.md'"),
    help: 'For dates from git: the source files of the pages under a path, with * for the rest of it.',
    commands: COMPARED,
  },
  keepDates: {
    kind: negatable(),
    help: 'Give a page that states no date the one it had in the previous sitemaps, although it may have changed since.',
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
    help: 'The XSL or CSS file with which browsers show the sitemaps, or none. Default: that of sitemaps which are read.',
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
  maxEntries: { kind: integer({ min: 1, max: LIMITS.entries }), help: 'Entries a file.', default: LIMITS.entries },
  publication: { kind: text(), help: "The publication's name in news sitemaps.", flag: false, commands: COMPARED },
  imageLicense: {
    kind: text(),
    help: 'The URL of the licence of every image that names none.',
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
    help: 'Language of Makaira documents that name none, and of news on a site without hreflang.',
    commands: COMPARED,
  },
  backlinks: {
    kind: boolean(),
    help: 'Set the priority of MediaWiki articles by the links to them.',
    commands: COMPARED,
  },
});
