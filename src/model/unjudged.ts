import { sum } from './counter.js';
import { globFlag } from './glob.js';
import type { Tries } from './shard.js';
import type { RunSummary } from './summary.js';
import { EFFECT_OF, isUnjudged, MAX_NAMED, type UncheckedCode, type UncheckedPages } from './unchecked.js';
import { counted, formatNumber } from './wording.js';

// When the pages that went unjudged leave a run without a verdict, and what would settle that.

export const NO_PAGE_CHECKED = 'No page was checked.';

/** How the pages of an origin can be judged after all, worded to follow "To judge them, ". */
const WAYS_TO_JUDGE: Partial<Record<UncheckedCode, (origin: string) => string>> = {
  'needs-server': (origin) =>
    `audit their server: sitemapctl audit ${origin}/ --map ${origin}/=http://localhost:<port>/ --start '<command>'`,
  'not-contactable': (origin) => `add --allow-host ${origin} or --map ${origin}/=<folder or URL>`,
  'script-shell': () => 'add --render',
  'blocked-for-us': (origin) => `allow them under "User-agent: sitemapctl" in ${origin}/robots.txt`,
  'blocked-unreported': (origin) => `allow them in ${origin}/robots.txt`,
};

export function explainUnjudged(run: RunSummary): string[] {
  const { figures, obstacles, pages, coverage } = run;
  if (!figures || !pages) return [];
  const unjudged = pages.unchecked
    .filter(isUnjudged)
    .sort((a, b) => b.count - a.count || (a.reason < b.reason ? -1 : 1));
  if (hasMissedEveryPage(run)) {
    // An obstacle that kept the run from every page has said so, with its own advice.
    return obstacles.length > 0 ? [] : [[NO_PAGE_CHECKED, ...adviseOnJudging(unjudged)].join(' ')];
  }

  const { maxUnchecked, tries } = figures;
  const failed = sum(unjudged, ({ count }) => count);
  const listed = { failed, tried: coverage.pagesChecked + failed };
  const isOver = (share: Tries): boolean => share.failed * 100 > share.tried * maxUnchecked;
  const enough = Math.max(...[listed, tries.pages, tries.media].map((share) => Math.ceil(percentOf(share))));
  const tolerate = `--max-unchecked ${enough}`;
  const say = (share: Tries, noun: string): string =>
    `${formatNumber(share.failed)} of the ${counted(share.tried, noun)} tried could not be judged, and --max-unchecked allows ${maxUnchecked}%.`;
  const without = (flags: string): string => `For a verdict without them, add ${flags}.`;

  const reasons: string[] = [];
  if (isOver(listed)) {
    const exclusion = findExclusion(unjudged, run);
    reasons.push([say(listed, 'page'), ...adviseOnJudging(unjudged), without(exclusion ?? tolerate)].join(' '));
  } else if (isOver(tries.pages)) reasons.push(`${say(tries.pages, 'page')} ${without(tolerate)}`);
  if (isOver(tries.media)) reasons.push(`${say(tries.media, 'media file')} ${without(tolerate)}`);
  return reasons;
}

function percentOf({ failed, tried }: Tries): number {
  return tried === 0 ? 0 : (failed * 100) / tried;
}

/** An audit may judge no page only because the user chose so: a shard or a recheck can have nothing to do. */
function hasMissedEveryPage({ pages, coverage }: RunSummary): boolean {
  const unchecked = pages?.unchecked ?? [];
  if (unchecked.length === 0 || coverage.pagesChecked > 0) return false;
  return unchecked.some(isUnjudged) || !unchecked.some(({ code }) => EFFECT_OF[code] === 'chosen');
}

function adviseOnJudging(unjudged: readonly UncheckedPages[]): string[] {
  const ways = unjudged.flatMap(({ code, examples = [] }) =>
    examples.flatMap((url) => WAYS_TO_JUDGE[code]?.(new URL(url).origin) ?? []),
  );
  return ways.length === 0 ? [] : [`To judge them, ${[...new Set(ways)].join('; and ')}.`];
}

/**
 * The `--exclude` flags that leave out these pages and no judged one, if a few can. A page that failed is not among
 * them: another may fail next time, and it would still be asked for as an alternate.
 */
function findExclusion(
  unjudged: readonly UncheckedPages[],
  { templates, scope, sites }: RunSummary,
): string | undefined {
  const holdsNoJudged = (template: string): boolean =>
    !templates.some((other) => other.checked && other.template.startsWith(template.slice(0, -1)));
  const globs = new Set<string>();
  for (const { code, count, examples = [], templates: own = [] } of unjudged) {
    if (EFFECT_OF[code] === 'failed') return undefined;
    const areTemplatesExact = own.length > 0 && own.length < MAX_NAMED && count > 1 && own.every(holdsNoJudged);
    // A glob does not see the query.
    const areUrlsExact = examples.length === count && !examples.some((url) => url.includes('?'));
    if (!areTemplatesExact && !areUrlsExact) return undefined;
    for (const glob of areTemplatesExact ? own : examples) globs.add(glob);
  }
  const origins = new Set(
    [...templates.map(({ template }) => template), ...sites.map(({ baseUrl }) => baseUrl)].map(
      (url) => new URL(url).origin,
    ),
  );
  const shorten = (glob: string): string => (origins.size === 1 ? glob.slice(glob.indexOf('/', 8)) : glob);
  // The flag replaces the list of the config.
  const all = [...(scope?.exclude ?? []), ...[...globs].sort().map(shorten)];
  return globs.size > MAX_NAMED ? undefined : all.map((glob) => globFlag('exclude', glob)).join(' ');
}
