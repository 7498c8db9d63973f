// The build writes out each `Values` and `TakenBy` member by member, so the published types stand alone.
/* eslint-disable @typescript-eslint/no-empty-object-type -- only an interface can be given members */
import type { Change } from '../model/changes.js';
import type { Occurrence } from '../model/finding.js';
import type { AllOptions, TakenBy, Values } from './definitions.js';
import type { CATALOG_OPTIONS } from './tables/catalog.js';
import type { CHECK_OPTIONS } from './tables/checks.js';
import type { COMPARISON_OPTIONS } from './tables/comparison.js';
import type { INDEXNOW_OPTIONS } from './tables/indexnow.js';
import type { PAGE_OPTIONS } from './tables/pages.js';
import type { RECORD_OPTIONS } from './tables/records.js';
import type { REQUEST_OPTIONS } from './tables/requests.js';
import type { SERVE_OPTIONS } from './tables/serve.js';
import type { SITEMAP_OPTIONS } from './tables/sitemaps.js';
import type { SUITE_OPTIONS } from './tables/suite.js';

export * from './value-types.js';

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

export interface CheckOptions extends Values<typeof CHECK_OPTIONS> {}
export interface GateOptions extends Values<typeof COMPARISON_OPTIONS> {}
export type HistoryOptions = Pick<LintOptions, 'since' | 'history' | 'historyKeep' | 'failOn'>;
export interface RequestOptions extends Values<typeof REQUEST_OPTIONS> {}
export interface PageOptions extends RequestOptions, Values<typeof PAGE_OPTIONS> {}
export interface RecordOptions extends Values<typeof RECORD_OPTIONS> {}
export interface CatalogOptions extends RecordOptions, Values<typeof CATALOG_OPTIONS> {}
export interface SuiteOptions extends Values<typeof SUITE_OPTIONS> {}
export interface ServeOptions extends Values<typeof SERVE_OPTIONS> {}
export interface IndexNowOptions extends Values<typeof INDEXNOW_OPTIONS> {}

/** What `lint` and `audit` share. */
export interface SitemapOptions
  extends CheckOptions, GateOptions, CatalogOptions, Hooks, Values<typeof SITEMAP_OPTIONS> {}

/** The request options are for an `against` URL. */
export interface LintOptions extends SitemapOptions, RequestOptions, Pick<PageOptions, 'staging'>, TakenBy<'lint'> {}

export interface AuditOptions extends SitemapOptions, PageOptions, TakenBy<'audit'> {}

/** The flags `--include` and `--exclude` of an audit. Unlike the keys, they do not say which pages the sitemaps should list. */
export interface RunChoice {
  only?: Pick<AuditOptions, 'include' | 'exclude'>;
}

export interface DiffOptions
  extends Omit<SitemapOptions, 'against' | 'baseline' | 'updateBaseline'>, RequestOptions, TakenBy<'diff'> {
  /** Called with every changed URL, however many there are. */
  onChange?: (change: Change) => void;
}

export interface GenerateOptions
  extends
    SuiteOptions,
    Omit<CatalogOptions, 'catalog'>,
    CheckOptions,
    Pick<GateOptions, 'allowDrop' | 'maxDrop'>,
    RequestOptions,
    Pick<PageOptions, 'maxPages' | 'staging'>,
    Omit<Hooks, 'onFinding'>,
    TakenBy<'generate'> {}

/** The keys that `generate` and `serve` add to the config. */
export type GenerateConfig = CatalogOptions & SuiteOptions & ServeOptions;

/** Everything that a config file can set. Each command reads the keys that concern it. */
export interface Config
  extends Omit<LintOptions & AuditOptions, keyof Hooks>, GenerateConfig, IndexNowOptions, Values<AllOptions> {
  /** The reports: a name for standard output, or name=path. */
  format?: string | string[];
}
