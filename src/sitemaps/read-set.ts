import type { SiteFacts } from '../checks/context.js';
import { CheckRunner } from '../findings/check-runner.js';
import type { CoverageLog } from '../findings/coverage-log.js';
import { listWantedImageTags } from '../model/layout.js';
import type { Site } from '../model/sitemap-file.js';
import { counted } from '../model/wording.js';
import type { AuditOptions } from '../options/types.js';
import { openSiteAccess, type SiteAccess } from '../site/access.js';
import type { Contact } from '../site/contact.js';
import { listNamedOrigins } from '../site/targets.js';
import { UrlStore } from '../store/url-store.js';
import { inspectLeftovers } from './discovery/leftovers.js';
import type { SitePlan } from './discovery/plan.js';
import { planRemote } from './discovery/remote.js';
import { Traversal } from './discovery/traversal.js';
import { type Examiners, openExaminers } from './reading/examiners.js';
import { FileReader } from './reading/read-files.js';
import { settleSites } from './set/settle-sites.js';
import type { SitemapSet } from './sitemap-set.js';

/** Hosts whose sitemaps are read only because alternates name them. */
const MAX_REFERENCE_SITES = 50;

interface ReadSettings {
  contact: Contact;
  options: AuditOptions;
  /** Default: none, and the sitemaps are only read. */
  checks?: CheckRunner;
  /** Run the entry checks and the XSD on the way. */
  judge?: boolean;
  /** Asked, once the sitemaps are read, if a site has no base URL from the options. */
  likelyBase?: (access: SiteAccess) => Promise<string | undefined>;
}

/** Finds and reads the sitemaps of some targets. The set is open while `use` runs, and `checks` knows what went unread. */
export async function withSitemaps<T>(
  settings: ReadSettings,
  use: (set: SitemapSet, checks: CheckRunner) => T | Promise<T>,
): Promise<T> {
  const { contact, options, checks = CheckRunner.silent(), judge = false, likelyBase } = settings;
  const access = openSiteAccess(contact, options);
  const store = new UrlStore(checks.templates);
  try {
    const traversal = new Traversal(access, checks, options);
    await traversal.startAtTargets();
    const pool = createPool(checks, contact, { ...options, media: judge && options.media });
    try {
      const reader = new FileReader({ store, findings: checks.findings }, traversal, pool, { ...options, judge });
      await reader.readAll();
      traversal.startAtUnnamed();
      if (judge) traversal.start(await planReferenceSites(traversal.sites, store, access, checks));
      await reader.readAll();
    } finally {
      await pool.close();
    }
    store.seal();
    if (judge && !options.signal?.aborted) await inspectLeftovers(traversal, checks);
    const unnamed = traversal.sites.filter(({ inferred, candidates }) => inferred && candidates.length === 0);
    const base = unnamed.length > 0 ? await likelyBase?.(access) : undefined;
    for (const site of unnamed) site.candidates = base === undefined ? [] : [base];
    await settleSites(traversal, store, { access, coverage: checks.coverage, findings: checks.findings, options });
    withholdVerdictIfUnread(checks.coverage);

    const { sites } = traversal;
    const visits = traversal.sitemaps.filter(({ source }) => !source.site.reference);
    const files = visits.filter(({ opened }) => opened).map(({ file }) => file);
    const found = (site: SiteFacts): boolean => visits.some(({ source }) => source.site === site);
    const absent = visits.every(({ gone }) => gone) && sites.every((site) => site.absent || found(site));
    return await use({ access, sites, files, store, absent }, checks);
  } finally {
    store.close();
    await access.web.close();
  }
}

function createPool(
  { options: given, now, findings }: CheckRunner,
  { targets }: Contact,
  options: AuditOptions,
): Examiners {
  const { preset, checks, overrides, allowParameters } = given;
  // A function cannot be sent to another process. Page hooks do not run there; an entry hook keeps the work here.
  const customChecks = given.customChecks?.map((check) => ({ ...check, page: undefined }));
  const settings = {
    options: { preset, checks, overrides, allowParameters, customChecks, now: new Date(now) },
    namedOrigins: [...listNamedOrigins(options, targets)],
    xsdDir: options.xsdDir,
    media: options.media ?? false,
    values: options.layout !== undefined || options.catalog !== undefined,
    wantedImageTags: listWantedImageTags(options),
    maxExamples: findings.maxExamples,
    everyOccurrence: findings.needsEveryOccurrence,
  };
  return openExaminers(settings, customChecks?.some(({ entry }) => entry) ? 1 : options.jobs);
}

async function planReferenceSites(
  sites: readonly Site[],
  store: UrlStore,
  access: SiteAccess,
  { levels, coverage }: CheckRunner,
): Promise<SitePlan[]> {
  const wanted = levels.isOn('hreflang/target-missing') || levels.isOn('hreflang/return-link');
  if (!wanted || store.linkCount === 0 || !(await access.web.isOpen())) return [];
  const known = new Set(sites.map(({ baseUrl }) => URL.parse(baseUrl ?? '')?.origin));
  const origins = store.alternateOrigins.filter((origin) => !known.has(origin) && access.web.reach(`${origin}/`));
  const settings = { access, coverage, reference: true };
  return Promise.all(origins.slice(0, MAX_REFERENCE_SITES).map((origin) => planRemote(`${origin}/`, settings)));
}

function withholdVerdictIfUnread(coverage: CoverageLog): void {
  const [first, ...others] = coverage.unreadSitemaps;
  const more =
    others.length > 0 ? ` Nor ${others.length > 1 ? 'were' : 'was'} ${counted(others.length, 'other')}.` : '';
  if (first) coverage.noVerdict(`${first.location} was not read in full: ${first.reason}.${more}`);
}
