import type { Changes } from './changes.js';
import type { DateProof } from './date-proof.js';
import type { Finding, Severity } from './finding.js';
import type { Scope, Since, TrendPoint } from './history.js';
import type { OldUrlSummary } from './old-url.js';
import type { Rotation } from './rotation.js';
import type { LogSummary, SearchConsoleSummary } from './search.js';
import type { SettingFix } from './setting.js';
import type { Hosting } from './hosting.js';
import type { Shard } from './shard.js';
import type { UncheckedPages } from './unchecked.js';

export const RESULT_VERSION = 1;

export type Verdict = 'pass' | 'fail' | 'incomplete';
export type SitemapKind = 'urlset' | 'index' | 'text' | 'rss' | 'atom' | 'unknown';

export interface SitemapSummary {
  /** The file's path, or its public URL. */
  location: string;
  /** Its public URL, where that is known. */
  url?: string;
  kind: SitemapKind;
  entries: number;
  /** Uncompressed. */
  bytes: number;
  gzip: boolean;
  /** `news:news` blocks. */
  news: number;
  /** False when the file could not be read to its end. */
  complete: boolean;
  /** The location of the index that lists it. */
  parent?: string;
  /** The location of its gzip or plain twin, under which its entries are counted. */
  twinOf?: string;
}

export interface SiteSummary {
  baseUrl: string;
  /** Nobody named the base URL; it was worked out from the sitemaps. */
  inferred: boolean;
}

export interface Coverage {
  /** Distinct listed URLs whose page was judged. */
  pagesChecked: number;
  /** The other distinct listed URLs. An audit adds those of the sitemaps in a folder that nothing names. */
  pagesUnchecked: number;
  /** Checks that are on and had their evidence. */
  checksRun: string[];
  /**
   * Checks that are on and lacked their evidence, wholly or (`partly`) for some of the input. `notGiven` names the
   * input, where the run merely was not given it.
   */
  skippedChecks: { check: string; reason: string; partly?: boolean; notGiven?: string }[];
  /** Sitemaps that something names and that went unread, wholly or in part. */
  unreadSitemaps: { location: string; reason: string }[];
}

/** What a check is about, so that a saved result can be shown without the check at hand. */
export interface CheckSummary {
  title: string;
  why: string;
  remedy: string;
  /** The default. */
  severity: Severity;
  requiredBy: 'protocol' | 'google' | 'house';
  link?: string;
}

/** How many distinct listed URLs last changed within each span before `now`. */
export interface LastmodAges {
  future: number;
  day: number;
  week: number;
  month: number;
  quarter: number;
  year: number;
  older: number;
  none: number;
}

/** The alternates that pages in one locale name in another. */
export interface HreflangPair {
  from: string;
  to: string;
  links: number;
  /** The target is in no sitemap. */
  missing: number;
  /** The target does not link back. */
  oneWay: number;
  /** The target's sitemaps were not read. */
  unchecked: number;
}

export interface FixedFile {
  location: string;
  /** How many edits were made for each check. */
  repairs: Record<string, number>;
  /** In unified form. Only for a dry run, and not where it would run to thousands of lines. */
  diff?: string;
}

/** What `fix` did. Findings are those that remain, or after a dry run all of them. */
export interface Fixes {
  dryRun: boolean;
  files: FixedFile[];
}

/** What the page stage of an audit saw. */
export interface PageSummary {
  /** Listed pages by HTTP status. */
  statuses: Record<string, number>;
  /** Why listed pages went unchecked, largest first. The counts add up to `coverage.pagesUnchecked`. */
  unchecked: UncheckedPages[];
  /** Present when only a sample of the pages was fetched. */
  sample?: { size: number; seed: number };
  /** With `render`: the checked pages whose scripts were run. */
  rendered?: number;
  /** The checked pages that are served only if the host adds `.html` to their URLs, where the host is unknown. */
  assumedHtml?: number;
  /** Those that the pages were searched for. */
  notFoundPhrases?: string[];
}

/** An accepted finding that was looked for and is gone. */
export interface FixedFinding {
  check: string;
  /** Its URL, else its sitemap. */
  where: string;
  subject?: string;
}

export interface BaselineSummary {
  /** The file's path. */
  file: string;
  /** Occurrences that the baseline accepts. They are in neither `findings` nor the totals. */
  accepted: number;
  /** Accepted occurrences that were looked for and are gone. */
  fixed: number;
  /** Some of the fixed ones. */
  examples: FixedFinding[];
  /** With `updateBaseline`. An incomplete run leaves the file as it is. */
  update?: { written: boolean; added: number };
}

/** The one object behind every report and the exit code. Its order is deterministic. */
export interface Result {
  version: typeof RESULT_VERSION;
  command: 'lint' | 'audit' | 'diff';
  targets: string[];
  /** The clock of the run, in ISO form. */
  now: string;
  verdict: Verdict;
  /** What stands in the way of a verdict. Errors outrank these, so a failed run may have some too. */
  incomplete: string[];
  /** The run was aborted, and this is what it had found. */
  interrupted?: boolean;
  /** `maxWarnings`, where it was set. */
  maxWarnings?: number;
  /** Set when the verdict is on the new findings alone. Then an incomplete run has no verdict, whatever it found. */
  failOn?: 'new';
  /** What a reader should know that is not a finding. */
  notes: string[];
  totals: { sitemaps: number; entries: number; urls: number; errors: number; warnings: number; infos: number };
  sites: SiteSummary[];
  sitemaps: SitemapSummary[];
  coverage: Coverage;
  findings: Finding[];
  /** By id, for each check among the findings. */
  checks: Record<string, CheckSummary>;
  /** Distinct listed URLs in each template, largest first. `checked` is how many of their pages were judged. */
  templates: { template: string; urls: number; checked?: number }[];
  lastmodAges: LastmodAges;
  hreflang: HreflangPair[];
  pages?: PageSummary;
  shard?: Shard;
  changes?: Changes;
  oldUrls?: OldUrlSummary;
  /** For each sitemap some of whose pages could be held against their earlier content. */
  dateProofs?: DateProof[];
  baseline?: BaselineSummary;
  fixes?: Fixes;
  scope?: Scope;
  searchConsole?: SearchConsoleSummary;
  logs?: LogSummary;
  /** For each audited folder, the host whose answers it was given. Where it fits several, `choices` has their ids. */
  hosting?: { folder: string; hosts: string[]; choices?: Hosting[] }[];
  /** The settings of the site's generator that explain findings. */
  settings?: SettingFix[];
  /** The files that people edit, by the `url` of an example, or by its `sitemap` where the build only copies that. */
  sources?: Record<string, string>;
  since?: Since;
  /** With `history`: oldest first, and this run last. */
  trend?: TrendPoint[];
  /** With `history`, where a run fetches only a sample. */
  rotation?: Rotation;
}
