import type { CoverageLog } from '../findings/coverage-log.js';
import { INTERRUPTED, type Unchecked } from '../model/unchecked.js';
import { NO_PAGE_CHECKED } from '../model/unjudged.js';
import type { SitemapSet } from '../sitemaps/sitemap-set.js';
import type { OwnSites } from './own-sites.js';
import type { PageChoice, PageSettings } from './settings.js';

/** A reason that keeps an audit from every listed page. Unless the user chose it, the run then has no verdict. */
export async function findWhyNoPages(
  set: SitemapSet,
  own: OwnSites,
  coverage: CoverageLog,
  { signal, sample }: PageSettings & PageChoice,
): Promise<Unchecked | undefined> {
  if (signal?.aborted) return INTERRUPTED;
  if (sample === 0) return { code: 'sitemaps-only', reason: '--sample 0 reads sitemaps only' };
  if (set.store.size === 0) {
    const hasEntries = set.files.some(({ kind, entries }) => kind !== 'index' && entries > 0);
    const advice = hasEntries
      ? ' No entry has an absolute URL. For relative ones, add --base-url <URL of the site>.'
      : '';
    if (coverage.obstacles.length === 0) coverage.noVerdict(NO_PAGE_CHECKED + advice);
    return { code: 'sitemaps-only', reason: hasEntries ? 'no absolute URL is listed' : 'no URL is listed' };
  }
  const mismatch = await own.mismatch();
  if (mismatch === undefined) return undefined;
  coverage.noVerdict(mismatch);
  return { code: 'other-site', reason: 'no listed URL belongs to the target' };
}
