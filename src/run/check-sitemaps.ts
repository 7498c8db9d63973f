import { inferBaseFromAgainst } from '../changes/against-base.js';
import type { ChangeSettings } from '../changes/settings.js';
import type { CheckRunner } from '../findings/check-runner.js';
import type { AuditOptions } from '../options/types.js';
import type { StageReports } from '../results/summarize.js';
import type { SiteAccess } from '../site/access.js';
import type { Contact } from '../site/contact.js';
import { type Reading, withSitemaps } from '../sitemaps/read-set.js';
import { checkSet } from '../sitemaps/set/check-set.js';
import { recordEvidence } from '../sitemaps/set/evidence.js';
import { Insights } from '../sitemaps/set/insights.js';
import { LinkJudge } from '../sitemaps/set/link-judge.js';
import { judgeLookalikes } from '../sitemaps/set/lookalikes.js';
import { withholdVerdictIfPassedBy } from '../sitemaps/set/passed-by.js';
import { SetFacts } from '../sitemaps/set/set-facts.js';
import { entrySettings, sitemapSettings } from '../sitemaps/settings.js';
import type { SitemapSet } from '../sitemaps/sitemap-set.js';
import { type Compare, withComparisons } from './comparisons.js';

/** What a run checks, and whether it is compared with the previous sitemaps. */
export interface SitemapRun extends Pick<Reading, 'explainAbsence'> {
  contact: Contact;
  checks: CheckRunner;
  changes?: ChangeSettings;
}

type SitemapReports = Pick<StageReports, 'insights' | 'searchConsole' | 'logs'>;

/**
 * Does everything that needs only sitemaps and robots.txt: all of `lint`, and the first half of `audit`.
 *
 * In an audit, `use` gets the hreflang `links` and must finish checking them, since a page's HTML may have the return
 * link that its sitemap entry lacks.
 */
export function withCheckedSitemaps<T>(
  { contact, checks, changes: comparison, explainAbsence }: SitemapRun,
  options: AuditOptions,
  use: (set: SitemapSet, reports: SitemapReports, compare: Compare, links?: LinkJudge) => Promise<T>,
): Promise<T> {
  const entries = entrySettings(contact.targets, options);
  const likelyBase =
    comparison && (({ web }: SiteAccess) => inferBaseFromAgainst({ contact, settings: comparison, checks }, web));
  const settings = sitemapSettings(options);
  if (contact.asHosted && comparison?.against.size) {
    const present = { contact, settings: comparison, checks };
    settings.access.askLiveSite = async (folder) =>
      (await import('../changes/live-host.js')).askLiveHost(present, comparison.against.get(folder));
  }
  return withSitemaps({ contact, settings, checks, entries, likelyBase, explainAbsence }, async (set) => {
    // After Ctrl-C the checks across files are skipped: half a set would show faults that the whole does not have.
    if (options.signal?.aborted)
      return withComparisons(set, checks, comparison, options, (reports, compare) => use(set, reports, compare));
    recordEvidence(set, checks.coverage);
    withholdVerdictIfPassedBy(set, checks);
    const isArchivedRecord =
      options.layout === undefined && options.catalog === undefined
        ? undefined
        : await (await import('../conform/conform.js')).checkConformance(set, checks, options);
    const facts = new SetFacts(set, new Set(entries.namedOrigins), checks.now, isArchivedRecord);
    const insights = new Insights(checks.now);
    const links = new LinkJudge(facts, checks, insights.matrix);
    await checkSet(set, facts, checks, contact.offline ? [insights, links] : [insights], options.signal);
    if (contact.offline) {
      judgeLookalikes(set.store, checks);
      links.finish();
    }
    return withComparisons(set, checks, comparison, options, (reports, compare) =>
      use(set, { insights, ...reports }, compare, contact.offline ? undefined : links),
    );
  });
}
