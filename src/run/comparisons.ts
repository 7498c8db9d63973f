import type { PreviousSet } from '../changes/previous.js';
import type { ChangeSettings } from '../changes/settings.js';
import type { ChangeReports } from '../changes/stage.js';
import type { AuditedPages } from '../crawl/stage.js';
import type { CheckRunner } from '../findings/check-runner.js';
import type { Result } from '../model/result.js';
import { originOf } from '../model/url.js';
import type { AuditOptions } from '../options/types.js';
import { withSearch } from '../search/stage.js';
import type { SitemapSet } from '../sitemaps/sitemap-set.js';

const NOT_IN_AN_UPDATE = 'changes are never accepted into a baseline, so an update does not look for them';

/** Makes the comparisons. Call it once, and in an audit only after the pages are fetched. */
export type Compare = (pages?: AuditedPages) => Promise<ChangeReports>;

/**
 * Opens what the sitemaps are compared with: the previous sitemaps, the plan of redirects, the exports and the logs.
 */
export async function withComparisons<T>(
  set: SitemapSet,
  checks: CheckRunner,
  settings: ChangeSettings | undefined,
  options: AuditOptions,
  use: (reports: Pick<Result, 'searchConsole' | 'logs'>, compare: Compare) => Promise<T>,
): Promise<T> {
  const { coverage } = checks;
  const { updateBaseline } = options;
  const rows = updateBaseline ? undefined : settings?.plan;
  const useWith = async (previous: PreviousSet[]): Promise<T> => {
    const plan = rows && (await import('../changes/old-urls/plan.js')).resolvePlan(rows, set, previous);
    if (plan) coverage.have('plan');
    const listOldOrigins = (): string[] => {
      const origins = new Set(Array.from(plan?.keys() ?? [], originOf));
      for (const { store } of previous) for (const { origin } of store.listings()) origins.add(origin);
      return [...origins];
    };
    return withSearch({ set, listOldOrigins }, checks, options, (reports, unlisted) => {
      if (!updateBaseline && (previous.length > 0 || (plan ?? unlisted))) coverage.have('old-urls');
      return use(reports, async (pages) => {
        const isCompared = settings && (previous.length > 0 || (plan ?? (pages && unlisted)));
        const { checkChanges } = isCompared ? await import('../changes/stage.js') : {};
        const changes = settings && (await checkChanges?.({ set, previous, pages, plan, unlisted }, checks, settings));
        unlisted?.judge(checks);
        return changes ?? {};
      });
    });
  };
  const hasPrevious = settings !== undefined && (settings.against.size > 0 || settings.history !== undefined);
  if (updateBaseline) {
    if (hasPrevious) coverage.lack('previous', NOT_IN_AN_UPDATE);
    if (hasPrevious || (settings?.plan ?? options.searchConsole ?? options.logs))
      coverage.lack('old-urls', NOT_IN_AN_UPDATE);
  }
  if (!hasPrevious || updateBaseline) return useWith([]);
  return (await import('../changes/previous-sets.js')).withPreviousSets(set, checks, settings, useWith);
}
