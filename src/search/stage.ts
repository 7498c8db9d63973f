import type { CheckRunner } from '../findings/check-runner.js';
import { UsageError } from '../model/errors.js';
import type { Result } from '../model/result.js';
import type { AuditOptions } from '../options/types.js';
import type { SitemapSet } from '../sitemaps/sitemap-set.js';
import { KnownSites } from './known-sites.js';

export type SearchSettings = Pick<AuditOptions, 'searchConsole' | 'logs' | 'crawlerRanges' | 'signal' | 'onProgress'>;

/** Holds the sitemaps against what Google did, as far as the options name exports and logs. It opens no socket. */
export async function checkSearch(
  set: SitemapSet,
  checks: CheckRunner,
  options: SearchSettings,
): Promise<Pick<Result, 'searchConsole' | 'logs'>> {
  const found: Pick<Result, 'searchConsole' | 'logs'> = {};
  const { searchConsole = [], logs = [], crawlerRanges, signal } = options;
  if (crawlerRanges !== undefined && logs.length === 0)
    checks.coverage.note('--crawler-ranges does nothing without --logs.');
  if (searchConsole.length + logs.length === 0 || signal?.aborted) return found;
  const known = { set, sites: new KnownSites(set, checks.templates.list(), checks.coverage.unreadSitemaps.length > 0) };
  try {
    if (searchConsole.length > 0)
      found.searchConsole = await (
        await import('./check-search-console.js')
      ).checkSearchConsole(searchConsole, known, checks, options);
    if (logs.length > 0) found.logs = await (await import('./check-logs.js')).checkLogs(logs, known, checks, options);
  } catch (error) {
    // An interrupted run still reports what it had found. Half a log is not judged.
    if (!options.signal?.aborted || error instanceof UsageError) throw error;
  }
  return found;
}
