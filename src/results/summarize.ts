import { createHash } from 'node:crypto';
import { judgesEntriesToo } from '../checks/check.js';
import type { CheckRunner } from '../findings/check-runner.js';
import { type Counter, sum } from '../model/counter.js';
import type { CheckSummary, Result } from '../model/result.js';
import type { PageFigures, Shard } from '../model/shard.js';
import type { SitemapFile } from '../model/sitemap-file.js';
import type { RunSummary } from '../model/summary.js';
import { Insights } from '../sitemaps/set/insights.js';
import type { SitemapSet } from '../sitemaps/sitemap-set.js';

const MAX_TEMPLATES = 2000;
const MAX_UNREAD = 1000;

/** What the stages of a run hand in, besides their findings and coverage. */
export interface StageReports extends Pick<
  Result,
  | 'command'
  | 'searchConsole'
  | 'logs'
  | 'hosting'
  | 'changes'
  | 'oldUrls'
  | 'dateProofs'
  | 'fixes'
  | 'pages'
  | 'scope'
  | 'rotation'
> {
  insights?: Insights;
  figures?: PageFigures;
  judgedByTemplate?: Counter;
  shard?: Pick<Shard, 'index' | 'count' | 'seed' | 'copies'>;
}

export function summarizeRun(
  set: SitemapSet,
  checks: CheckRunner,
  reports: StageReports & Pick<Result, 'interrupted' | 'maxWarnings'>,
): RunSummary {
  const { coverage } = checks;
  const { insights = new Insights(checks.now), judgedByTemplate, figures, shard, ...parts } = reports;
  const findings = checks.findings.toFindings();
  const found = checks.levels.all.filter(({ id }) => findings.some(({ check }) => check === id));
  const counted = set.files.filter(({ kind, twinOf }) => kind !== 'index' && twinOf === undefined);
  const entries = sum(counted, (file) => file.entries);
  // A news sitemap is rightly empty when there has been no news.
  const isEmpty = entries === 0 && !(counted.length > 0 && counted.every(({ forNews }) => forNews));
  if (isEmpty && coverage.obstacles.length === 0 && !parts.interrupted) coverage.noVerdict('No entry was read.');
  const pagesChecked = judgedByTemplate?.total ?? 0;
  const templates = checks.templates.list().slice(0, MAX_TEMPLATES);
  return {
    targets: [...set.access.targets],
    now: new Date(checks.now).toISOString(),
    obstacles: coverage.obstacles,
    notes: coverage.notes,
    totals: { sitemaps: set.files.length, entries, urls: set.store.size },
    sites: set.sites.flatMap(({ baseUrl, inferred, reference }) =>
      baseUrl === undefined || reference ? [] : { baseUrl, inferred },
    ),
    sitemaps: set.files.map(describeFile),
    coverage: {
      pagesChecked,
      pagesUnchecked: parts.pages ? sum(parts.pages.unchecked, ({ count }) => count) : set.store.size,
      ...coverage.checks(),
      unreadSitemaps: coverage.unreadSitemaps.slice(0, MAX_UNREAD),
    },
    findings,
    checks: summarizeChecks(found),
    templates: judgedByTemplate
      ? templates.map((entry) => ({ ...entry, checked: judgedByTemplate.get(entry.template) ?? 0 }))
      : templates,
    lastmodAges: insights.lastmodAges,
    hreflang: insights.matrix.pairs,
    ...parts,
    ...(figures && { figures: withoutMixedChecks(figures, checks) }),
    ...(shard && { shard: describeShard(shard, set, checks) }),
  };
}

export function summarizeChecks(checks: readonly (CheckSummary & { id: string })[]): Result['checks'] {
  return Object.fromEntries(
    checks.map(({ id, title, why, remedy, severity, requiredBy, link }) => [
      id,
      { title, why, remedy, severity, requiredBy, link },
    ]),
  );
}

function describeFile(file: SitemapFile): Result['sitemaps'][number] {
  const { location, url, kind, entries, bytes, gzip, news, complete, parent, twinOf } = file;
  return { location, url, kind, entries, bytes, gzip, news, complete, parent, twinOf };
}

/** A sample of pages says nothing of a finding that also counts faults in the sitemaps. */
function withoutMixedChecks(figures: PageFigures, { findings }: CheckRunner): PageFigures {
  const { sums } = figures;
  if (!sums) return figures;
  const mixed = Object.fromEntries(findings.splitFindings().inSitemaps.map(({ check }) => [check, 0]));
  return { ...figures, sums: { ...sums, faulty: { ...sums.faulty, ...mixed } } };
}

function describeShard(
  shard: NonNullable<StageReports['shard']>,
  set: SitemapSet,
  checks: CheckRunner,
): RunSummary['shard'] {
  const { levels, findings } = checks;
  const own = levels.on.filter(
    (check) =>
      !judgesEntriesToo(check) &&
      (check.page ?? check.alternate ?? check.needs.some((need) => need === 'all-pages' || need === 'digest')),
  );
  const digests = set.files.map(({ digest }) => digest);
  return {
    ...shard,
    fingerprint: createHash('sha256').update(digests.join()).digest('hex').slice(0, 32),
    checks: own.map(({ id }) => id),
    split: findings.splitFindings(),
    maxExamples: findings.maxExamples,
  };
}
