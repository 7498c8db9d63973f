import { UsageError } from '../../model/errors.js';
import { custom, file, folder, integer, type Kind, list, negatable, percentage, text } from '../kinds.js';
import { defineTable } from '../option.js';

function parseSample(input: string, flag: string): number | 'all' {
  if (!/^(all|\d+)$/.test(input)) throw new UsageError(`--${flag} takes a whole number or all, not "${input}".`);
  return input === 'all' ? input : Number(input);
}

const SAMPLE_SIZE: Kind<number | 'all'> = custom((z) => z.union([z.int().min(0), z.literal('all')]), {
  syntax: { type: 'string', helpValue: '<n|all>', parse: parseSample },
});

/** `lint` reads the pages of a built folder that is its catalogue. */
const READING_PAGES = ['lint', 'audit', 'generate'] as const;
const CATALOG_DOCUMENTS =
  'With --catalog and --from html: expect the documents with these extensions too, such as pdf,docx.';

/** Which pages are fetched, and how they are judged. */
export const PAGE_OPTIONS = defineTable('pages', ['audit'], {
  sample: {
    kind: SAMPLE_SIZE,
    help: 'Pages to fetch; 0 reads sitemaps only. Default: 1000 and their alternates on a public site, else all.',
  },
  seed: { kind: integer(), help: 'Choose another sample.', default: 1 },
  maxUnchecked: {
    kind: percentage(),
    help: 'Give no verdict (exit 2) when more than this percentage of the pages could not be checked.',
    default: 1,
  },
  state: {
    kind: folder(),
    help: 'A folder for what lasts between runs: the progress of an audit, and the page dates of generate.',
    helpFor: {
      audit: 'Keep progress in this folder, and resume from it.',
      generate:
        'With --from html or site: keep the dates of pages in this folder, where they outlast a clean build. Default: the output folder.',
    },
    commands: ['audit', 'generate'],
  },
  shard: {
    kind: text('<i>/<n>'),
    help: 'Split the audit: 2/8 fetches the second of eight shares, at an eighth of --rate. Merge the results with report.',
  },
  staging: {
    kind: negatable(),
    help: 'For a staging host: accept a site-wide X-Robots-Tag: noindex, Disallow: /, and canonicals that name that host.',
    helpFor: { lint: 'For a staging build: accept Disallow: / in robots.txt.' },
    commands: ['lint', 'audit', 'generate'],
    group: 'site',
  },
  render: {
    kind: negatable(),
    help: 'Read pages after their scripts have run. Needs playwright-core and Chrome.',
    helpFor: {
      audit: 'Check pages after their scripts have run. Needs playwright-core and Chrome.',
      lint: 'With --catalog and --from html: read its pages after their scripts have run.',
      generate:
        'With --from html or site: read every page after its scripts have run. Needs playwright-core and Chrome.',
    },
    commands: READING_PAGES,
  },
  renderSample: {
    kind: SAMPLE_SIZE,
    help: 'How many of the fetched pages to render. Default: 200 on a public site, else all.',
  },
  browser: {
    kind: file(),
    help: 'The Chrome or Chromium program to render with. Default: the one that is installed.',
    commands: READING_PAGES,
  },
  documents: {
    kind: custom<string | string[]>((z) => z.union([z.string(), z.array(z.string())]), list('<extensions>')),
    help: 'With --from html or site: also list the documents with these extensions, such as pdf,docx.',
    helpFor: { lint: CATALOG_DOCUMENTS, audit: CATALOG_DOCUMENTS },
    commands: READING_PAGES,
    group: 'records',
  },
  notFoundPhrases: {
    kind: list('<text>'),
    flag: 'not-found-phrase',
    help: 'Treat a page that shows this text as an error page. Letter case is ignored.',
  },
  media: { kind: negatable(), help: 'Also fetch images, thumbnails and videos.' },
  followLinks: { kind: negatable(), help: 'Also walk links, to find unlisted and orphan pages.' },
  maxPages: {
    kind: integer({ min: 1 }),
    help: 'How many pages following links may add to the run.',
    default: 10_000,
    commands: ['audit', 'generate'],
  },
});
