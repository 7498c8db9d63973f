import type { GateOptions } from './gate-options.js';
import type { Layout, LayoutName } from './generate-layout.js';
import type { CheckOptions, Hooks } from './options.js';
import type { PageOptions, RequestOptions } from './page-options.js';
import type { RecordField } from './record.js';

/** One country or language of a project. */
export interface SiteConfig {
  id: string;
  baseUrl: string;
  hreflang?: string;
  /** Its pages are also the `x-default` of their clusters. */
  xDefault?: boolean;
  /** Record types that this site does not offer. */
  excludeTypes?: string[];
}

/** How records are read, by `generate` and for `catalog`. */
export interface RecordOptions {
  sites?: SiteConfig[];
  /** Where a field comes from: a column's name, a template such as `/products/{Handle}`, or a fixed value. */
  columns?: Partial<Record<RecordField, string | { value: string | number | boolean }>>;
  /** How to read a date such as 03/04/2026. */
  dateOrder?: 'dmy' | 'mdy';
  /** Leave out invalid records instead of stopping. */
  skipInvalid?: boolean;
}

/** What `lint` and `audit` share with `generate`. */
export interface CatalogOptions extends RecordOptions {
  /** A record file that says what is published, archived or deleted. */
  catalog?: string;
  /** Default `flat`. */
  layout?: LayoutName | Layout;
}

export const SOURCES = ['records', 'makaira', 'mediawiki', 'merchant', 'sitemap', 'html', 'site'] as const;
export type Source = (typeof SOURCES)[number];

/** The settings that only `generate` has. */
export interface SuiteOptions {
  /** The folder to publish into. */
  out?: string;
  /** What the inputs are. Default `records`. */
  from?: Source;
  /** Also write `sitemap.txt`. */
  text?: boolean;
  /** Work everything out, and change nothing. */
  dryRun?: boolean;
  /** A file to which the hreflang clusters are exported as JSON. */
  hreflangMap?: string;
  /** False leaves robots.txt alone. */
  robots?: boolean;
  /** Entries a file, for files smaller than the protocol's 50,000. */
  maxEntries?: number;
  /** The publication's name in news sitemaps. */
  publication?: string;
  /** The licence of every image that names none. */
  imageLicense?: string;
  /** Where the embed URL of a `youtubeId` goes. Default `player_loc`. */
  youtubeLocation?: 'player_loc' | 'content_loc';
  /** The language of Makaira documents that name none, and of news on a site without `hreflang`. */
  lang?: string;
  /** Set the priority of MediaWiki articles by the links to them. */
  backlinks?: boolean;
}

export interface GenerateOptions
  extends
    SuiteOptions,
    Omit<CatalogOptions, 'catalog'>,
    CheckOptions,
    Pick<GateOptions, 'allowDrop' | 'maxDrop'>,
    RequestOptions,
    Pick<PageOptions, 'maxPages' | 'staging'>,
    Omit<Hooks, 'onFinding'> {
  /** The public URL of `out`. Default: `sites`, else the origin of the first absolute URL. */
  baseUrl?: string;
  /** For the `site` and `sitemap` sources: public URL prefixes to the URL or folder they are read from. */
  map?: Record<string, string>;
  /** Examples kept for each finding. Default 10. */
  maxExamples?: number;
  /** Threads that share the work. Default: one a core, at most 4. */
  jobs?: number;
}

export interface ServeOptions {
  /** Default 8080; 0 takes a free one. */
  port?: number;
  /** The address to listen on. Default 127.0.0.1. */
  host?: string;
  /** Folders by the name that `?instance=` gives. */
  instance?: Record<string, string>;
}
