import { resolveLayout } from '../catalog/layout.js';
import { Guard } from '../checks/change/guard.js';
import { placeOf } from '../checks/report.js';
import type { CheckRunner } from '../findings/check-runner.js';
import type { Changes } from '../model/changes.js';
import type { OldUrlVerdict } from '../model/old-url.js';
import type { Result } from '../model/result.js';
import { counted } from '../model/wording.js';
import type { SitemapSet } from '../sitemaps/sitemap-set.js';
import type { UrlStore } from '../store/url-store.js';
import { ChangeLog } from './change-log.js';
import { compareUrls, toChange } from './compare.js';
import type { Comparison } from './comparison.js';
import { AgedUrls } from './old-urls/gather.js';
import { OldUrls } from './old-urls/old-urls.js';
import { readPreviousStandings, readStandings } from './read-standings.js';
import type { ChangeSettings } from './settings.js';

/** They keep a URL from being lost, and yet it has not moved as it should. */
const NOT_FOR_GOOD: readonly OldUrlVerdict[] = ['temporary', 'off-plan'];

/** Judges the old URLs, and then compares the listed ones with the previous ones, since one that has moved is not lost. */
export async function compareWithPrevious(
  comparison: Comparison,
  checks: CheckRunner,
  settings: ChangeSettings,
): Promise<Pick<Result, 'changes' | 'oldUrls'>> {
  const aged = new AgedUrls();
  const oldUrls = new OldUrls(comparison, checks, settings, aged);
  const summary = await oldUrls.judge();
  const previous = comparison.previous.map(({ store }) => store);
  return {
    ...(previous.length > 0 && { changes: judgeChanges(previous, comparison.set, oldUrls, aged, checks, settings) }),
    ...(summary && { oldUrls: summary }),
  };
}

function judgeChanges(
  previous: readonly UrlStore[],
  set: SitemapSet,
  oldUrls: OldUrls,
  aged: AgedUrls,
  checks: CheckRunner,
  settings: ChangeSettings,
): Changes {
  const { fates, gaps, isAsking } = oldUrls;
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
    const old = state === 'removed' ? oldUrls.get(listing.href) : undefined;
    const store = state === 'removed' && compared.previous && previous[compared.previous.set];
    const fate = store && (aged.has(listing, store) ? 'aged' : old ? fates.of(old) : 'lost');
    const stood = compared.previous && stoodBefore[compared.previous.set]?.get(compared.previous.id);
    const stands = fate ? undefined : standNow.get(listing.id);
    if (stands) guard.addListed(listing.href, stood, stands);
    else if (stood && fate) guard.addRemoved(listing.href, stood, fate, old?.weight);
    const movedTo = fate === 'moved' && old && !NOT_FOR_GOOD.includes(old.row.verdict) ? old.row.finalUrl : undefined;
    const change = checks.rows.change && toChange(compared);
    if (change) checks.rows.change?.(change, movedTo);
    if (state === 'added') continue;
    if (movedTo !== undefined) moved++;
    else if (old && fates.isCrowded(old)) crowded++;
    if (!before || !after) continue;

    let site = dates.get(listing.origin);
    if (!site) dates.set(listing.origin, (site = { compared: 0, later: 0 }));
    site.compared++;
    if (state === 'same') continue;
    if (after.time > before.time) site.later++;
    judge({ kind: 'date', before, after }, placeOf(listing));
  }

  judge({ kind: 'totals', guard, dates, advice: gaps.adviseOnHosts().trimEnd() || fates.explain() });
  const doubts = guard.urls.doubts().filter(({ subject }) => isWatched(subject));
  if (doubts.length > 0 && !settings.sitemaps.signal?.aborted) {
    checks.coverage.noVerdict(
      `Many URLs have left ${doubts.map(({ subject }) => subject).join(' and ')}, and too few of them could be asked whether they have moved. ${gaps.adviseOnSample()}To accept their loss, add ${doubts.map(({ acceptance }) => acceptance).join(', and ')}.`,
    );
  }
  if (crowded > 0) {
    checks.coverage.note(
      `${counted(crowded, 'removed URL')} redirect to a page that others of them lead to as well, and so count as lost. If that is meant, say so in a plan (--redirects).`,
    );
  }
  if (fates.unlisted > 0) {
    checks.coverage.note(
      `No sitemap lists the new page of ${counted(fates.unlisted, 'removed URL')}, so the guard counts that as a loss.`,
    );
  }
  return { ...log.toChanges(), ...guard.changes, ...(isAsking && { moved }) };
}
