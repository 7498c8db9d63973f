import type { SiteFacts } from '../checks/context.js';
import { isSampleOrigin } from '../checks/url/origin-facts.js';
import type { FindingLog, FoundValue } from '../findings/finding-log.js';
import { sum } from '../model/counter.js';
import type { Example, Finding, SiteWideCause } from '../model/finding.js';
import { isPrivateHost } from '../model/hosts.js';
import type { SitemapFile } from '../model/sitemap-file.js';
import type { RunSummary } from '../model/summary.js';
import { parseAddress } from '../model/url.js';
import type { Symptom } from '../project/generator.js';
import { countJudgedPages } from '../results/settings.js';
import type { SitemapSet } from '../sitemaps/sitemap-set.js';

const MAX_PATHS = 20;

/** One of the `reasons` of a finding. */
export interface Fault extends SiteWideCause {
  check: string;
  /** With one example for each of its templates, and those of the finding where it has no other reason. */
  examples: Example[];
  found?: FoundValue;
}

/** What a run saw of one site. */
export interface Evidence {
  set: SitemapSet;
  site: SiteFacts;
  files: SitemapFile[];
  /** Those that lie in this site alone, and that no other setting explains yet. Side effects are left out. */
  faults: Fault[];
  entries: number;
  /** How many pages a count of page faults is a share of. */
  pages: number;
}

/** A cause that is present, before the generator is asked for its setting. */
export interface Diagnosis {
  title: string;
  symptom: Omit<Symptom, 'project'>;
  faults: Fault[];
}

export function gatherEvidence(run: RunSummary, set: SitemapSet, log: FindingLog, site: SiteFacts): Evidence {
  const files = set.files.filter((file) => isOfSite(file, site));
  const isAlone = set.sites.every((other) => other === site || other.reference);
  const places = new Set([...files.map(({ location }) => location), ...site.unreferenced, site.robots?.location]);
  const isHere = ({ sitemap, url, subject }: Example): boolean =>
    sitemap === undefined ? (url ?? subject ?? '').startsWith(site.baseUrl ?? ' ') : places.has(sitemap);
  const reasonsHere = ({ reasons, sitemaps }: Finding): SiteWideCause[] => {
    if (isAlone) return reasons;
    const own = reasons.filter(({ example }) => isHere(example));
    const here = sum(sitemaps, ({ sitemap, count }) => (places.has(sitemap) ? count : 0));
    // A reason that spans several sites would not go away with the setting of one.
    return sitemaps.length === 0 || sum(own, ({ count }) => count) <= here ? own : [];
  };
  const faults = run.findings.flatMap((finding) =>
    reasonsHere(finding).flatMap((cause): Fault[] => {
      if (cause.causedBy) return [];
      const { check, causes, reasons } = finding;
      const ofTemplates = causes.flatMap((one) => (one.reason === cause.reason && !one.causedBy ? one.example : []));
      const examples = [...(reasons.length === 1 ? finding.examples : []), ...ofTemplates];
      return [{ ...cause, check, examples, found: log.firstValueOf(check, cause) }];
    }),
  );
  const entries = sum(files, (file) => (file.kind === 'index' || file.twinOf ? 0 : file.entries));
  return { set, site, files, faults, entries, pages: countJudgedPages(run, site.baseUrl) };
}

function isOfSite(file: SitemapFile, site: SiteFacts): boolean {
  return file.site === site || (file.site.baseUrl === site.baseUrl && file.site.folder === site.folder);
}

export function faultsOf({ faults }: Evidence, ...checks: readonly string[]): Fault[] {
  return faults.filter(({ check }) => checks.includes(check));
}

/** Whether a site can really be at this origin. */
export function isRealOrigin(origin: string): boolean {
  return !isSampleOrigin(origin) && !isPrivateHost(new URL(origin).hostname);
}

/** The site's base URL, unless that is itself local or a sample. */
export function publicUrlOf({ baseUrl }: SiteFacts): string | undefined {
  return baseUrl !== undefined && isRealOrigin(new URL(baseUrl).origin) ? baseUrl : undefined;
}

/** The path of a URL below the site's base, without a leading slash. */
export function pathBelow({ baseUrl }: Pick<SiteFacts, 'baseUrl'>, url: string): string {
  const path = parseAddress(url)?.path ?? url;
  const base = baseUrl === undefined ? '/' : new URL(baseUrl).pathname;
  return `${path}/`.startsWith(base) ? path.slice(base.length) : path.replace(/^\//, '');
}

export function listPaths(site: SiteFacts, faults: readonly Fault[]): string[] {
  const urls = faults.flatMap(({ examples }) => examples.flatMap(({ url }) => url ?? []));
  return [...new Set(urls.map((url) => pathBelow(site, url)))].slice(0, MAX_PATHS);
}
