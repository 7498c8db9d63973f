import type { CheckRunner } from '../findings/check-runner.js';
import { UsageError } from '../model/errors.js';
import type { DateOrder } from '../model/lenient-date.js';
import type { Result } from '../model/result.js';
import type { AuditOptions } from '../options/types.js';
import type { SitemapSet } from '../sitemaps/sitemap-set.js';
import { KnownSites } from './known-sites.js';
import type { UnlistedUrls } from './unlisted-urls.js';

export type SearchSettings = Pick<
  AuditOptions,
  'searchConsole' | 'logs' | 'crawlerRanges' | 'signal' | 'onProgress'
> & {
  /** From the config, for an export that a spreadsheet program has saved with dates such as 01/06/2026. */
  dateOrder?: DateOrder;
};

type SearchReports = Pick<Result, 'searchConsole' | 'logs'>;

/**
 * Compares the sitemaps with the Search Console exports and the logs that the options name. It sends no request, so the
 * unlisted URLs are passed to `use`, which may fetch them. `listOldOrigins` gives the hosts that the site may have left.
 */
export async function withSearch<T>(
  { set, listOldOrigins }: { set: SitemapSet; listOldOrigins: () => string[] },
  checks: CheckRunner,
  options: SearchSettings,
  use: (reports: SearchReports, unlisted?: UnlistedUrls) => Promise<T>,
): Promise<T> {
  const found: SearchReports = {};
  const { searchConsole = [], logs = [], crawlerRanges, signal } = options;
  if (crawlerRanges !== undefined && logs.length === 0)
    checks.coverage.note('--crawler-ranges does nothing without --logs.');
  if (searchConsole.length + logs.length === 0 || signal?.aborted) return use(found);
  const hasUnread = checks.coverage.unreadSitemaps.length > 0;
  const sites = new KnownSites(set, checks.templates.list(), hasUnread, listOldOrigins());
  const unlisted = new (await import('./unlisted-urls.js')).UnlistedUrls(set.store, sites);
  const known = { set, sites, unlisted };
  try {
    try {
      if (searchConsole.length > 0) {
        const { checkSearchConsole } = await import('./check-search-console.js');
        found.searchConsole = await checkSearchConsole(searchConsole, known, checks, options);
      }
      if (logs.length > 0) {
        const { checkLogs } = await import('./check-logs.js');
        found.logs = await checkLogs(logs, known, checks, options);
      }
    } catch (error) {
      // An interrupted run still reports what it had found. Half a log is not judged.
      if (!options.signal?.aborted || error instanceof UsageError) throw error;
    }
    return await use(found, unlisted);
  } finally {
    unlisted.close();
  }
}
