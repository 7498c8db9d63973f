import { type PageChoice, pageSettings } from '../crawl/settings.js';
import { Visitor } from '../crawl/visitor.js';
import { looksMissing } from '../model/error-page.js';
import { UsageError } from '../model/errors.js';
import type { Inspection } from '../model/inspection.js';
import { MASK, maskUrl, replaceTokens, withoutLogin } from '../model/masked-url.js';
import { memoize } from '../model/memoize.js';
import { canonicalsOf, isIndexable, isPage, redirectOf, type Visit } from '../model/page.js';
import { fetchRedirects } from '../model/redirects.js';
import { originOf, parseAddress } from '../model/url.js';
import { optionsFor } from '../options/taken.js';
import type { AuditOptions } from '../options/types.js';
import { deriveResult } from '../results/derive.js';
import { isDatabaseFile, isMeantAsRunFile } from '../results/run-file/header.js';
import { inspectRun, notAUrlError, resolveInspected } from '../results/run-file/inspect.js';
import { openRun } from '../results/run-file/open.js';
import type { SitemapSet } from '../sitemaps/sitemap-set.js';
import { checkSite, createAuditContact, planServer } from './audit.js';
import { chooseTargets } from './choose-targets.js';
import { KeptRun } from './kept-run.js';
import { RunRecord } from './record.js';

type Answer = Pick<Inspection, 'page' | 'unchecked'>;

/** Tells all about one URL: from a run file, or by reading the sitemaps of targets and fetching only that page. */
export async function inspect(
  url: string,
  sources: string | readonly string[],
  options: AuditOptions = {},
): Promise<Inspection> {
  if (!url.includes('/') || isDatabaseFile(url)) throw notAUrlError(maskUrl(url));
  const inspection = await inspectSources(url, [sources].flat(), options);
  // A listed URL is public. Any other came from the user alone, and may hold a token.
  return inspection.listed ? inspection : { ...inspection, url: maskUrl(inspection.url) };
}

async function inspectSources(url: string, all: string[], options: AuditOptions): Promise<Inspection> {
  const path = all.find(isMeantAsRunFile);
  if (path === undefined) return inspectTargets(url, all, optionsFor('inspect', options));
  if (all.length > 1)
    throw new UsageError(`Give inspect the run file ${path} alone. To inspect shards, merge them with report first.`);
  const { file, result } = openRun(path, { verify: false });
  try {
    return inspectRun(file.database, result, asInRun(url, result.targets));
  } finally {
    file.close();
  }
}

/** Spells a URL as a run stores it: without a login, and with the tokens of the run's targets masked. */
function asInRun(url: string, targets: readonly string[]): string {
  return replaceTokens(withoutLogin(url), (name, value) =>
    targets.some((target) => target.includes(`${name}=${MASK}`)) ? MASK : value,
  );
}

async function inspectTargets(typed: string, targets: string[], given: AuditOptions): Promise<Inspection> {
  const chosen = await chooseTargets(targets, given, 'audit');
  const contact = createAuditContact(chosen);
  const url = asInRun(typed, contact.targets);
  // The origins are not known until the sitemaps are read, and a path needs one.
  const meantOn = memoize((origin: string) => resolveInspected(url, [origin])?.href);
  const isMeant = (href: string): boolean => href === meantOn(originOf(href));
  const choice: PageChoice = {
    sample: 'all',
    seed: 0,
    scope: { summary: {}, isChosen: isMeant, choose: (href) => (isMeant(href) ? 'failed' : 'notIncluded') },
  };
  const { options, whileServed } = planServer(contact, chosen.options);
  const settings = { ...pageSettings(options), ...choice };
  const kept = new KeptRun([], {});
  try {
    const record = new RunRecord(kept.recorder?.rows ?? {}, kept);
    const checks = await record.openChecks(options, { baseline: options.baseline }, contact);
    let unlisted: Answer | undefined;
    const afterPages = async (set: SitemapSet): Promise<void> => {
      unlisted = await askUnlisted(url, set, checks.now);
    };
    const result = deriveResult(
      await whileServed(() => checkSite({ contact, checks }, settings, options, record, afterPages)),
    );
    options.signal?.throwIfAborted();
    if (result.totals.urls === 0 && result.incomplete.length > 0) throw new UsageError(result.incomplete.join('\n'));
    return { ...inspectRun(kept.file.database, result, url), ...unlisted };
  } finally {
    kept.close();
  }
}

/**
 * Fetches a URL that no sitemap lists, such as an old one, since the audit does not. Only on the targets' own sites.
 */
async function askUnlisted(
  typed: string,
  { access, sites, store }: SitemapSet,
  now: number,
): Promise<Answer | undefined> {
  const origins = [...new Set(sites.flatMap(({ baseUrl }) => parseAddress(baseUrl ?? '')?.origin ?? []))];
  const address = resolveInspected(typed, origins);
  if (!address || !origins.includes(address.origin) || store.find(address.href) >= 0) return undefined;
  const visitor = new Visitor(access, { now });
  try {
    const first = await visitor.page(address.href);
    if (!isPage(first)) return { unchecked: first.reason };
    const statuses = new Map<string, number>();
    const { hops } = await fetchRedirects<Visit>(address.href, first, redirectOf, async (to) => {
      const visit = await visitor.page(to);
      if (isPage(visit)) statuses.set(to, visit.status);
      return visit;
    });
    const page = {
      status: first.status,
      indexable: isIndexable(first) && !looksMissing(first),
      // A redirect may repeat a token of the URL that the user typed.
      redirects: hops.map((url) => ({ url: maskUrl(url), status: statuses.get(url) })),
      canonical: canonicalsOf(first).map(maskUrl).join(' ') || undefined,
      noindex: first.noindex.map(({ text }) => text).join('; ') || undefined,
      contentType: first.contentType,
    };
    return { page };
  } finally {
    await visitor.close();
  }
}
