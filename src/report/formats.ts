import type { DocumentFormat, RowFormat, RunFileFormat } from './format.js';

export const FORMATS = {
  text: () => import('./text.js'),
  compact: () => import('./compact.js'),
  json: () => import('./json.js'),
  github: () => import('./github.js'),
  sarif: () => import('./sarif.js'),
  junit: () => import('./junit.js'),
  markdown: () => import('./markdown.js'),
  html: () => import('./html/page.js'),
  csv: () => import('./csv-findings.js'),
  ndjson: () => import('./ndjson.js'),
} satisfies Record<string, () => Promise<DocumentFormat | RowFormat>>;

/** These need every URL of the run, which a result does not have. */
export const RUN_FILE_FORMATS = {
  pages: () => import('./pages.js'),
  redirects: () => import('./redirects.js'),
  'redirect-rules': () => import('./redirect-rules/write-rules.js'),
} satisfies Record<string, () => Promise<RunFileFormat>>;

export type FormatName = keyof typeof FORMATS | keyof typeof RUN_FILE_FORMATS | 'sqlite';
export const FORMAT_NAMES = [...Object.keys({ ...FORMATS, ...RUN_FILE_FORMATS }), 'sqlite'] as FormatName[];
