import { sum } from '../model/counter.js';
import type { Result } from '../model/result.js';
import { isExplainedBy, isSiteWide, type SettingFix } from '../model/setting.js';

type Run = Pick<Result, 'coverage' | 'scope' | 'sites' | 'templates'>;

/** How many pages of a site a count of page faults is a share of. */
export function countJudgedPages({ coverage, scope, sites, templates }: Run, baseUrl: string | undefined): number {
  const own = templates.filter(({ template }) => sites.length <= 1 || template.startsWith(baseUrl ?? ''));
  // Pages that were chosen are no sample: their faults say nothing of the others.
  if (scope) return sum(own, ({ urls }) => urls);
  return sites.length <= 1 ? coverage.pagesChecked : sum(own, ({ checked }) => checked);
}

/** The settings and sources of shards. What held for the pages of one shard must also hold for those of `whole`. */
export function mergeEdits(
  parts: readonly Result[],
  whole: Run & Pick<Result, 'findings'>,
): Pick<Result, 'settings' | 'sources'> {
  const joined = new Map<string, SettingFix>();
  for (const setting of parts.flatMap(({ settings = [] }) => settings)) {
    // The remedy for hidden pages may name those of its own shard. The first shard's shows the way.
    const key = [setting.site, setting.cause, setting.title].join('\n');
    const known = joined.get(key) ?? { ...setting, explains: [] };
    const added = setting.explains.filter((fault) => !isExplainedBy(known, fault.check, fault));
    joined.set(key, { ...known, explains: [...known.explains, ...added] });
  }
  const holding = [...joined.values()].filter((setting) => holdsFor(whole, setting));
  const isHidden = (site: string | undefined): boolean =>
    holding.some((one) => one.site === site && one.cause === 'hidden-site');
  const settings = holding.filter(({ cause, site }) => cause !== 'hidden-pages' || !isHidden(site));
  const sources = Object.fromEntries(parts.flatMap((part) => Object.entries(part.sources ?? {})));
  return {
    settings: settings.length > 0 ? settings : undefined,
    sources: Object.keys(sources).length > 0 ? sources : undefined,
  };
}

function holdsFor(whole: Run & Pick<Result, 'findings'>, setting: SettingFix): boolean {
  const own = setting.explains.filter(({ causedBy }) => !causedBy);
  // Every shard reads all the sitemaps, and one hidden page is enough for its setting.
  if (setting.cause === 'hidden-pages' || own.some(({ check }) => !check.startsWith('page/'))) return true;
  const affected = sum(whole.findings, ({ check, reasons }) =>
    sum(reasons, (cause) => (isExplainedBy({ explains: own }, check, cause) ? cause.count : 0)),
  );
  return isSiteWide(setting.cause, affected, countJudgedPages(whole, setting.site));
}
