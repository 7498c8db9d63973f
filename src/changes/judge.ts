import { resolveLayout } from '../catalog/layout.js';
import { Guard } from '../checks/change/guard.js';
import { placeOf } from '../checks/report.js';
import type { CheckRunner } from '../findings/check-runner.js';
import type { Changes } from '../model/changes.js';
import type { Result } from '../model/result.js';
import { counted } from '../model/wording.js';
import type { SitemapSet } from '../sitemaps/sitemap-set.js';
import type { UrlStore } from '../store/url-store.js';
import { ChangeLog } from './change-log.js';
import { compareUrls, removedListings, toChange } from './compare.js';
import type { Comparison } from './comparison.js';
import { readPreviousStandings, readStandings } from './read-standings.js';
import { RemovedPages } from './removed-pages.js';
import type { ChangeSettings } from './settings.js';

/** Compares the listed URLs with the previous ones. */
export async function compareWithPrevious(
  { set, previous }: Comparison,
  checks: CheckRunner,
  settings: ChangeSettings,
): Promise<Pick<Result, 'changes' | 'oldUrls'>> {
  if (previous.length === 0) return {};
  const stores = previous.map(({ store }) => store);
  const removedPages = new RemovedPages(set, checks, settings);
  try {
    return { changes: await judgeChanges(stores, set, removedPages, checks, settings) };
  } finally {
    removedPages.close();
  }
}

/** Runs the `change/*` checks. The removed URLs are asked for first, since one that has moved is not lost. */
async function judgeChanges(
  previous: readonly UrlStore[],
  set: SitemapSet,
  removedPages: RemovedPages,
  checks: CheckRunner,
  settings: ChangeSettings,
): Promise<Changes> {
  removedPages.choose(() => removedListings(previous, set.store));
  await removedPages.judge((url) => previous.some((store) => store.find(url) >= 0));

  const log = new ChangeLog(checks.findings.maxExamples);
  const isWatched = (url: string): boolean => checks.levels.severityOf('change/url-drop', url) !== undefined;
  const guard = new Guard(settings.guard, isWatched);
  const layout = settings.layout && resolveLayout(settings.layout);
  const stoodBefore = previous.map((store) => readPreviousStandings(store, layout, checks.now));
  const standNow = readStandings(set.store, layout);
  const dates = new Map<string, { compared: number; later: number }>();
  const judge = checks.judge('change');

  let [moved, crowded] = [0, 0];
  for (const compared of compareUrls(previous, set.store)) {
    const { state, listing, before, after } = compared;
    log.add(compared);
    const fate = state === 'removed' ? removedPages.fateOf(listing.href) : undefined;
    const stood = compared.previous && stoodBefore[compared.previous.set]?.get(compared.previous.id);
    const stands = fate ? undefined : standNow.get(listing.id);
    if (stands) guard.addListed(listing.href, stood, stands);
    else if (stood && fate) guard.addRemoved(listing.href, stood, fate);
    const hasMoved = fate === 'moved';
    const change = checks.rows.change && toChange(compared);
    if (change) checks.rows.change?.(change, hasMoved ? removedPages.moves.successorOf(listing.href) : undefined);
    if (state === 'added') continue;
    if (hasMoved) moved++;
    else if (state === 'removed' && removedPages.moves.isShared(listing.href)) crowded++;
    if (!before || !after) continue;

    let site = dates.get(listing.origin);
    if (!site) dates.set(listing.origin, (site = { compared: 0, later: 0 }));
    site.compared++;
    if (state === 'same') continue;
    if (after.time > before.time) site.later++;
    judge({ kind: 'date', before, after }, placeOf(listing));
  }

  judge({ kind: 'totals', guard, dates });
  const doubts = guard.urls.doubts().filter(({ subject }) => isWatched(subject));
  if (doubts.length > 0 && !settings.sitemaps.signal?.aborted) {
    checks.coverage.noVerdict(
      `Many URLs have left ${doubts.map(({ subject }) => subject).join(' and ')}, and too few of them could be asked whether they have moved. ${removedPages.advise()}To accept their loss, add ${doubts.map(({ acceptance }) => acceptance).join(', and ')}.`,
    );
  }
  if (crowded > 0) {
    checks.coverage.note(
      `${counted(crowded, 'removed URL')} redirect to a page that others of them lead to as well, and so count as lost.`,
    );
  }
  return { ...log.toChanges(), ...guard.changes, ...(removedPages.isAsking && { moved }) };
}
