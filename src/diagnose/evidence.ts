import type { SiteFacts } from '../checks/context.js';
import { isSampleOrigin } from '../checks/url/origin-facts.js';
import type { FaultyPage, FirstPages } from '../findings/first-pages.js';
import { sum } from '../model/counter.js';
import { type Example, reasonKey, type SiteWideCause } from '../model/finding.js';
import { isPrivateHost } from '../model/hosts.js';
import type { SitemapFile } from '../model/sitemap-file.js';
import type { RunSummary } from '../model/summary.js';
import { parseAddress } from '../model/url.js';
import type { Symptom } from '../project/generator.js';
import { countJudgedPages } from '../results/settings.js';
import type { SiteResponse } from '../site/answer.js';
import type { Web } from '../site/web.js';
import type { SitemapSet } from '../sitemaps/sitemap-set.js';

const MAX_PATHS = 20;

/** One of the `reasons` of a finding. */
export interface Fault extends SiteWideCause {
  check: string;
  /** One example for each URL template. If the finding has no other reason, its own examples follow. */
  examples: Example[];
  /** For a fault of pages: the first of them. */
  pages: FaultyPage[];
  /** Other sites have it too. The counts and examples are this site's. */
  partly?: true;
}

/** What a run saw of one site. */
export interface Evidence {
  run: RunSummary;
  set: SitemapSet;
  site: SiteFacts;
  files: SitemapFile[];
  /** The faults that no other setting explains yet, without side effects. */
  faults: Fault[];
  entries: number;
  /** The number of pages that were checked, against which a count of faulty pages is measured. */
  pages: number;
}

/** A cause that is present, before the generator is asked for its setting. */
export interface Diagnosis {
  title: string;
  symptom: Omit<Symptom, 'project'>;
  /** The first is one that shows the cause. Others may only follow from it. */
  faults: Fault[];
  /** A sentence to follow the generator's remedy, on what else may be the right thing to do. */
  alternative?: string;
  /** The generator is blamed only if the site's HTML matches this. */
  inPage?: RegExp;
  /** Only advice for this exact cause applies, and not that for `base-path`: the pages may be what is wrong. */
  needsOwnAdvice?: boolean;
}

export function gatherEvidence(run: RunSummary, set: SitemapSet, firstPages: FirstPages, site: SiteFacts): Evidence {
  const files = set.files.filter((file) => isOfSite(file, site));
  const isAlone = set.sites.every((other) => other === site || other.reference);
  const places = new Set([...files.map(({ location }) => location), ...site.unreferenced, site.robots?.location]);
  const isHere = ({ sitemap, url, subject }: Partial<Example>): boolean =>
    isAlone || (sitemap === undefined ? `${url ?? subject}/`.startsWith(site.baseUrl ?? ' ') : places.has(sitemap));
  const faults = run.findings.flatMap((finding) => {
    const { check, causes, reasons, sitemaps } = finding;
    const here = causes.filter(({ example }) => isHere(example));
    const inFiles = sum(sitemaps, ({ sitemap, count }) => (isHere({ sitemap }) ? count : 0));
    // A count that exceeds this site's files covers other sites too, as with relative URLs. It cannot be divided.
    if (!isAlone && sitemaps.length > 0 && sum(here, ({ count }) => count) > inFiles) return [];
    return reasons.flatMap((whole): Fault[] => {
      const own = here.filter((cause) => reasonKey(cause) === reasonKey(whole));
      const [first] = own;
      if (!first || whole.causedBy) return [];
      const count = sum(own, (cause) => cause.count);
      const part = count < whole.count && ({ count, urls: sum(own, ({ urls }) => urls), partly: true } as const);
      const examples = [...own.map(({ example }) => example), ...(reasons.length === 1 ? finding.examples : [])];
      const pages = firstPages.of({ check, reason: whole.reason }).filter(isHere);
      return [{ ...whole, ...part, check, example: first.example, examples: examples.filter(isHere), pages }];
    });
  });
  const entries = sum(files, (file) => (file.kind === 'index' || file.twinOf ? 0 : file.entries));
  return { run, set, site, files, faults, entries, pages: countJudgedPages(run, site.baseUrl) };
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
  const urls = faults.flatMap(({ pages, examples }) => [...pages, ...examples].flatMap(({ url }) => url ?? []));
  return [...new Set(urls.map((url) => pathBelow(site, url)))].slice(0, MAX_PATHS);
}

/** The value if all are equal, and else undefined. One reason can cover pages that need different repairs. */
export function agreedOn<Value>(values: readonly (Value | undefined)[]): Value | undefined {
  return new Set(values.map((value) => JSON.stringify(value))).size === 1 ? values[0] : undefined;
}

/** What a folder of the run answers for the URL, if one does. It sends no request. */
export async function askFolder(web: Web, url: string): Promise<SiteResponse | undefined> {
  const answer = web.reach(url) === 'folder' ? await web.get(url, { maxBytes: 0 }) : undefined;
  return answer?.kind === 'response' ? answer : undefined;
}

export async function isInFolder(web: Web, url: string): Promise<boolean> {
  const answer = await askFolder(web, url);
  return answer !== undefined && answer.status < 400;
}
