import type { CheckRunner } from '../findings/check-runner.js';
import type { KeptRuns } from '../model/history.js';
import type { SitemapSettings } from '../sitemaps/settings.js';
import type { SitemapSet } from '../sitemaps/sitemap-set.js';
import { hasEarlierPages } from './earlier-pages.js';
import { type Previous, type PreviousSet, withPrevious, withPreviousRun } from './previous.js';
import type { ChangeSettings } from './settings.js';

/**
 * Opens the previous sitemaps of all the targets together, so that a URL that moves between targets is not lost. `use`
 * gets an empty list when there is nothing reliable to compare with; the coverage then says why.
 */
export function withPreviousSets<T>(
  set: SitemapSet,
  checks: CheckRunner,
  settings: ChangeSettings,
  use: (previous: PreviousSet[]) => Promise<T>,
): Promise<T> {
  const { coverage } = checks;
  const useNone = (reason: string): Promise<T> => {
    for (const input of ['previous', 'old-urls', 'earlier-pages'] as const) coverage.lack(input, reason);
    return use([]);
  };
  // The URLs of an unread sitemap would look removed. Such a run has no verdict anyway.
  if (coverage.obstacles.length > 0 || settings.sitemaps.signal?.aborted) {
    return useNone('the new sitemaps were not read in full');
  }
  const useSound = (all: Previous[]): Promise<T> => {
    const sets = all.filter((previous) => previous.state === 'read');
    const reasonsOf = (state: 'absent' | 'unread'): string[] =>
      all.flatMap((one) => (one.state === state ? one.reason : []));
    const [absent, unread] = [reasonsOf('absent'), reasonsOf('unread')];
    for (const reason of unread) coverage.noVerdict(reason);
    if (unread.length > 0 || sets.length === 0) {
      return useNone(unread.length > 0 ? 'the previous sitemaps were not read in full' : absent.join('; '));
    }
    for (const reason of absent) coverage.note(`${reason}.`);
    coverage.have('previous');
    if (sets.some(hasEarlierPages)) coverage.have('earlier-pages');
    return use(sets);
  };
  const { history, against, sitemaps } = settings;
  return history && against.size === 0
    ? withLastRun(history, set, sitemaps, useSound)
    : withEveryPrevious(set, checks, settings, useSound);
}

async function withLastRun<T>(
  history: KeptRuns,
  set: SitemapSet,
  { archivePattern }: SitemapSettings,
  use: (all: Previous[]) => Promise<T>,
): Promise<T> {
  const path = (await import('./previous-run.js')).choosePreviousRun(history, set);
  if (path === undefined) return use([{ state: 'absent', reason: 'the history has no earlier run of these sitemaps' }]);
  // Opening the history has already checked its latest file for damage.
  const verify = path !== history.runs.at(-1)?.path;
  return withPreviousRun(path, { archivePattern, verify }, (previous) => use([previous]));
}

/** Opens each distinct previous site of the targets, and keeps them all open while `use` runs. */
function withEveryPrevious<T>(
  set: SitemapSet,
  checks: CheckRunner,
  settings: ChangeSettings,
  use: (all: Previous[]) => Promise<T>,
): Promise<T> {
  const pairs = set.access.targets.map((target) => ({
    against: settings.against.get(target),
    target,
    siteUrl: set.sites.find(({ folder }) => folder === target)?.baseUrl,
  }));
  const siteUrls = set.sites.flatMap(({ baseUrl, reference }) => (reference ? [] : (baseUrl ?? [])));
  const leftOut = set.files.flatMap(({ children }) =>
    children.flatMap(({ mention, file }) => (mention.isAdded && !file ? mention.url : [])),
  );
  const distinct = [...new Set(pairs.flatMap(({ against }) => against ?? []))];
  // One target's previous robots.txt may name the sitemaps of another, which are in that one's previous folder.
  const siblings = Object.fromEntries(
    pairs.flatMap(({ siteUrl, against }) => (siteUrl && against ? [[siteUrl, against]] : [])),
  );
  for (const { target, against } of pairs) {
    if (against === undefined)
      checks.coverage.note(`${target} has no previous site ("against"), so no loss of its URLs can show.`);
  }
  const open = (opened: Previous[]): Promise<T> => {
    const against = distinct[opened.length];
    if (against === undefined) return use(opened);
    const [own, other] = pairs.filter((pair) => pair.against === against);
    const apart = distinct.length > 1 && !other ? { siteUrl: own?.siteUrl, siblings } : {};
    const baseUrl = own && !other ? settings.sitemaps.baseUrlOf(own.target) : undefined;
    const present = { contact: set.access, settings, checks, baseUrl, siteUrls, leftOut, ...apart };
    return withPrevious(present, against, (previous) => open([...opened, previous]));
  };
  return open([]);
}
