import { sum } from './counter.js';
import { globFlag } from './glob.js';
import { adviseOnChoosing, WAY_PAST_UNREAD_RULES } from './hosting.js';
import { MAX_GLOBS } from './page-globs.js';
import type { Tries } from './shard.js';
import type { RunSummary } from './summary.js';
import { templateOf } from './template.js';
import { EFFECT_OF, isUnjudged, type UncheckedCode, type UncheckedPages } from './unchecked.js';
import { parseAddress, pathAndQueryOf } from './url.js';
import { counted, formatNumber } from './wording.js';

// When the pages that went unjudged leave a run without a verdict, and what would settle that.

export const NO_PAGE_CHECKED = 'No page was checked.';

/** How the pages of a site can be judged after all, worded to follow "To judge the pages, ". */
const WAYS_TO_JUDGE: Partial<Record<UncheckedCode, (origin: string, baseUrl: string, run: RunSummary) => string>> = {
  'needs-server': (origin, baseUrl) =>
    `audit their server: sitemapctl audit ${baseUrl} --map ${origin}/=http://localhost:<port>/ --start '<command>'`,
  'unread-rules': () => WAY_PAST_UNREAD_RULES,
  'hosts-disagree': (_origin, _baseUrl, { hosting = [] }) =>
    adviseOnChoosing(hosting.flatMap(({ choices = [] }) => choices)),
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
    if (obstacles.length > 0) return [];
    return [
      [NO_PAGE_CHECKED, ...adviseOnJudging(unjudged, run), 'For a verdict on the sitemaps alone, add --sample 0.'].join(
        ' ',
      ),
    ];
  }

  const { maxUnchecked, tries } = figures;
  const listed = measureShares(pages.unchecked, coverage.pagesChecked);
  const isOver = (share: Tries): boolean => share.failed * 100 > share.tried * maxUnchecked;
  const enough = Math.max(...[...listed, tries.pages, tries.media].map((share) => Math.ceil(percentOf(share))));
  const tolerate = `--max-unchecked ${enough}`;
  const say = (share: Tries, noun: string): string =>
    `${formatNumber(share.failed)} of the ${counted(share.tried, noun)} tried could not be judged, and --max-unchecked allows ${maxUnchecked}%.`;
  const without = (flags: string): string => `For a verdict without them, add ${flags}.`;

  const reasons: string[] = [];
  const over = listed.find(isOver);
  if (over) {
    const exclusion = findExclusion(unjudged, run);
    reasons.push([say(over, 'page'), ...adviseOnJudging(unjudged, run), without(exclusion ?? tolerate)].join(' '));
  } else if (isOver(tries.pages)) reasons.push(`${say(tries.pages, 'page')} ${without(tolerate)}`);
  if (isOver(tries.media)) reasons.push(`${say(tries.media, 'media file')} ${without(tolerate)}`);
  return reasons;
}

/**
 * The shares that --max-unchecked limits. Pages that were known to be out of reach before the sample was drawn count
 * against all listed pages, and those that failed later against the sample.
 */
function measureShares(unchecked: readonly UncheckedPages[], judged: number): Tries[] {
  const count = (test: (pages: UncheckedPages) => boolean): number => sum(unchecked.filter(test), (one) => one.count);
  const [failed, notSampled] = [count(isUnjudged), count(({ code }) => code === 'not-sampled')];
  if (notSampled === 0) return [{ failed, tried: judged + failed }];
  const known = count(({ code }) => code === 'not-contactable' || code === 'blocked-unreported');
  return [
    { failed: known, tried: judged + failed + notSampled },
    { failed: failed - known, tried: judged + failed - known },
  ];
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

function adviseOnJudging(unjudged: readonly UncheckedPages[], run: RunSummary): string[] {
  const ways = unjudged.flatMap(({ code, globs = [] }) =>
    globs.flatMap((glob) => {
      const { origin } = new URL(glob);
      const site = run.sites.find(({ baseUrl }) => glob.startsWith(baseUrl));
      return WAYS_TO_JUDGE[code]?.(origin, site?.baseUrl ?? `${origin}/`, run) ?? [];
    }),
  );
  return ways.length === 0 ? [] : [`To judge the pages, ${[...new Set(ways)].join('; and ')}.`];
}

/**
 * The `--exclude` flags that leave out these pages and no judged one, if a few can. A page that failed is not among
 * them: another may fail next time, and it would still be asked for as an alternate.
 */
function findExclusion(unjudged: readonly UncheckedPages[], { templates, scope }: RunSummary): string | undefined {
  if (unjudged.some(({ code, globs }) => EFFECT_OF[code] === 'failed' || !globs)) return undefined;
  const globs = [...new Set(unjudged.flatMap((pages) => pages.globs ?? []))].sort();
  const judged = templates.flatMap(({ template, checked }) => (checked ? template : []));
  const hasJudged = (glob: string): boolean => {
    const address = glob.endsWith('/*') ? parseAddress(glob) : undefined;
    // A folder such as /news/2026/ is a part of the template above it.
    return !!address && judged.some((other) => other.startsWith(glob.slice(0, -1)) || other === templateOf(address));
  };
  if (globs.length >= MAX_GLOBS || globs.some(hasJudged)) return undefined;
  const isOneHost = new Set(templates.map(({ template }) => new URL(template).origin)).size === 1;
  const shortest = globs.map((glob) => (isOneHost ? pathAndQueryOf(glob) : glob));
  // The flag replaces the list of the config.
  return [...(scope?.exclude ?? []), ...shortest].map((glob) => globFlag('exclude', glob)).join(' ');
}
