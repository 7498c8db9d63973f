import type { DocumentFormat, RowFormat } from './format.js';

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

/** `pages` and `sqlite` need every URL of the run, which a result does not have. */
export type FormatName = keyof typeof FORMATS | 'pages' | 'sqlite';
export const FORMAT_NAMES = [...Object.keys(FORMATS), 'pages', 'sqlite'] as FormatName[];
