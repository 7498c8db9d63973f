import type { CustomCheck } from './custom-check.js';
import type { Level, Occurrence } from './finding.js';
import type { GateOptions } from './gate-options.js';
import type { CatalogOptions } from './generate-options.js';
import type { PageOptions, RequestOptions } from './page-options.js';

export type Preset = 'recommended' | 'protocol' | 'strict';

/** Check ids, or `group/*`, to levels. */
export type CheckLevels = Record<string, Level>;

export interface CheckOptions {
  preset?: Preset;
  checks?: CheckLevels;
  /** Levels for some URLs only. A pattern is a glob on the path, or on the whole URL. Later entries win. */
  overrides?: { urls: string[]; checks: CheckLevels }[];
  /** Query parameters that `url/query-string` lets through. */
  allowParameters?: string[];
  /** Rules of your own, for `lint` and `audit`. One with an `entry` hook keeps the run in one process. */
  customChecks?: readonly CustomCheck[];
  /** The clock, as a `Date` or a W3C Datetime. */
  now?: Date | string;
}

export interface Progress {
  stage: 'sitemaps' | 'pages' | 'records' | 'writing';
  /** Entries read, pages fetched, records read or files written. */
  done: number;
  total?: number;
  /** Something to tell the user once, such as the time estimate. */
  notice?: string;
}

/** What only a program can pass; none of it is a config key. */
export interface Hooks {
  signal?: AbortSignal;
  onProgress?: (progress: Progress) => void;
  /** Called with every occurrence, in a fixed order, however many there are. */
  onFinding?: (occurrence: Occurrence) => void;
  /** Replaces the built-in HTTP client. */
  fetch?: typeof globalThis.fetch;
}

/** What `lint` and `audit` share. */
export interface SitemapOptions extends CheckOptions, GateOptions, CatalogOptions, Hooks {
  /** The public URL of the folder, or the site that a remotely hosted sitemap speaks for. */
  baseUrl?: string;
  /** Public URL prefixes to the URL or folder they are read from. */
  map?: Record<string, string>;
  maxWarnings?: number;
  /** Examples kept for each finding. Default 10. */
  maxExamples?: number;
  /** URLs or paths that must be listed. */
  requiredUrls?: string[];
  /** A glob for the names of archive sitemaps. Default: `archive.xml`, `archive2.xml` and so on. */
  archivePattern?: string;
  /** A folder of schemas to use instead of the bundled ones. */
  xsdDir?: string;
  /** Processes that share the work. Default: one a core, at most 8. */
  jobs?: number;
}

/** The request options are for an `against` URL. */
export interface LintOptions extends SitemapOptions, RequestOptions, Pick<PageOptions, 'staging'> {
  /** Repair in place what has exactly one right repair, and then check. */
  fix?: boolean;
  /** With `fix`: give the diff and change nothing. */
  dryRun?: boolean;
}

export interface AuditOptions extends SitemapOptions, PageOptions {}
