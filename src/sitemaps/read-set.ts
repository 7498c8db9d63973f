import type { SiteFacts } from '../checks/context.js';
import { CheckRunner } from '../findings/check-runner.js';
import type { CoverageLog } from '../findings/coverage-log.js';
import type { RootCause } from '../model/finding.js';
import type { Site } from '../model/sitemap-file.js';
import { counted } from '../model/wording.js';
import { openSiteAccess, type SiteAccess } from '../site/access.js';
import type { Contact } from '../site/contact.js';
import { UrlStore } from '../store/url-store.js';
import { inspectLeftovers } from './discovery/leftovers.js';
import type { PlannedSite, SitePlan } from './discovery/plan.js';
import { planRemote } from './discovery/remote.js';
import { Traversal } from './discovery/traversal.js';
import { type Examiners, openExaminers } from './reading/examiners.js';
import { FileReader } from './reading/read-files.js';
import { settleSites } from './set/settle-sites.js';
import type { EntrySettings, SitemapSettings } from './settings.js';
import type { SitemapSet } from './sitemap-set.js';

/** Hosts whose sitemaps are read only because alternates name them. */
const MAX_REFERENCE_SITES = 50;

const UNJUDGED: EntrySettings = {
  namedOrigins: [],
  xsdDir: undefined,
  media: false,
  values: false,
  wantedImageTags: [],
};

export interface Reading {
  contact: Contact;
  settings: SitemapSettings;
  /** Default: none, and the sitemaps are only read. */
  checks?: CheckRunner;
  /** With these, the entry checks and the XSD run on the way. */
  entries?: EntrySettings;
  /** Asked, once the sitemaps are read, if a site has no base URL from the options. */
  likelyBase?: (access: SiteAccess) => Promise<string | undefined>;
  /** Asked of a site or folder that has no sitemap. It reports what has to be mended first, if anything. */
  explainAbsence?: (site: PlannedSite, access: SiteAccess) => Promise<RootCause | undefined>;
}

/** Finds and reads the sitemaps of some targets. The set is open while `use` runs, and `checks` knows what went unread. */
export async function withSitemaps<T>(
  reading: Reading,
  use: (set: SitemapSet, checks: CheckRunner) => T | Promise<T>,
): Promise<T> {
  const { contact, settings, checks = CheckRunner.silent(), entries, likelyBase } = reading;
  const judge = entries !== undefined;
  const access = openSiteAccess(contact, settings.access);
  const store = new UrlStore(checks.templates);
  try {
    const traversal = new Traversal(access, checks, settings);
    await traversal.startAtTargets();
    const pool = createPool(checks, entries ?? UNJUDGED, settings.jobs);
    try {
      const reader = new FileReader({ store, findings: checks.findings }, traversal, pool, { ...settings, judge });
      await reader.readAll();
      traversal.startAtUnnamed();
      if (judge) traversal.start(await planReferenceSites(traversal.sites, store, access, checks));
      await reader.readAll();
    } finally {
      await pool.close();
    }
    store.seal();
    if (judge && !settings.signal?.aborted) await inspectLeftovers(traversal, checks);
    const unnamed = traversal.sites.filter(({ inferred, candidates }) => inferred && candidates.length === 0);
    const base = unnamed.length > 0 ? await likelyBase?.(access) : undefined;
    for (const site of unnamed) site.candidates = base === undefined ? [] : [base];
    await settleSites(traversal, store, {
      access,
      coverage: checks.coverage,
      findings: checks.findings,
      options: settings,
    });
    await reportMissing(traversal, checks, (site) => reading.explainAbsence?.(site, access));
    withholdVerdictIfUnread(checks.coverage);

    const { sites } = traversal;
    const sitemaps = traversal.sitemaps.filter(({ source }) => !source.site.reference);
    const files = sitemaps.filter(({ opened }) => opened).map(({ file }) => file);
    const found = (site: SiteFacts): boolean => sitemaps.some(({ source }) => source.site === site);
    const absent =
      sitemaps.every(({ gone }) => gone) && sites.every((site) => (site.absent ? !site.hasGap : found(site)));
    return await use({ access, sites, files, store, absent }, checks);
  } finally {
    store.close();
    await access.web.close();
  }
}

function createPool({ settings, findings }: CheckRunner, entries: EntrySettings, jobs?: number): Examiners {
  // A function cannot be sent to another process. Page hooks do not run there; an entry hook keeps the work here.
  const customChecks = settings.customChecks?.map((check) => ({ ...check, page: undefined }));
  const { maxExamples, needsEveryOccurrence: everyOccurrence } = findings;
  return openExaminers(
    { ...entries, options: { ...settings, customChecks }, maxExamples, everyOccurrence },
    customChecks?.some(({ entry }) => entry) ? 1 : jobs,
  );
}

async function planReferenceSites(
  sites: readonly Site[],
  store: UrlStore,
  access: SiteAccess,
  { needs, coverage }: CheckRunner,
): Promise<SitePlan[]> {
  if (!needs.has('alternate-sitemaps') || store.linkCount === 0 || !(await access.web.isOpen())) return [];
  const known = new Set(sites.map(({ baseUrl }) => URL.parse(baseUrl ?? '')?.origin));
  const origins = store.alternateOrigins.filter((origin) => !known.has(origin) && access.web.reach(`${origin}/`));
  const settings = { access, coverage, reference: true };
  return Promise.all(origins.slice(0, MAX_REFERENCE_SITES).map((origin) => planRemote(`${origin}/`, settings)));
}

async function reportMissing(
  { missing, sitemaps }: Traversal,
  { findings }: CheckRunner,
  explain: (site: PlannedSite) => Promise<RootCause | undefined> | undefined,
): Promise<void> {
  const report = findings.reporter('file/unreadable');
  for (const site of new Set(missing.map((fault) => fault.site))) {
    const hasNone = sitemaps.every(({ source, gone }) => gone || source.site !== site);
    const causedBy = hasNone && (site.kind === 'site' || site.kind === 'folder') ? await explain(site) : undefined;
    for (const fault of missing) if (fault.site === site) report({ ...fault.detail, causedBy });
  }
}

function withholdVerdictIfUnread(coverage: CoverageLog): void {
  const [first, ...others] = coverage.unreadSitemaps;
  const more = others.length > 0 ? ` ${counted(others.length, 'other file')} went unread too.` : '';
  if (first) coverage.noVerdict(`${first.location} was not read in full: ${first.reason}.${more}`);
}
