import { resolveLayout } from '../catalog/layout.js';
import { dataDrop } from '../checks/change/data-drop.js';
import { Guard } from '../checks/change/guard.js';
import { placeOf } from '../checks/report.js';
import type { CheckRunner } from '../findings/check-runner.js';
import type { Changes } from '../model/changes.js';
import type { OldUrlVerdict } from '../model/old-url.js';
import type { Result } from '../model/result.js';
import type { DataKind } from '../model/standing.js';
import { counted } from '../model/wording.js';
import { ChangeLog } from './change-log.js';
import { compareUrls, DateMoves, toChange } from './compare.js';
import type { Comparison } from './comparison.js';
import { AgedUrls } from './old-urls/gather.js';
import { OldUrls } from './old-urls/old-urls.js';
import { readPreviousStandings, readStandings } from './read-standings.js';
import type { ChangeSettings } from './settings.js';

/** With these verdicts the guard does not count a URL as lost, but the summary does not count it as moved either. */
const NOT_PROPERLY_MOVED: readonly OldUrlVerdict[] = ['temporary', 'off-plan'];

/**
 * Compares the listed URLs with the previous ones. The old URLs are judged first, since one that has moved is not lost.
 */
export async function compareWithPrevious(
  comparison: Comparison,
  checks: CheckRunner,
  settings: ChangeSettings,
): Promise<Pick<Result, 'changes' | 'oldUrls'>> {
  const aged = new AgedUrls();
  const oldUrls = new OldUrls(comparison, checks, settings, aged);
  const summary = await oldUrls.judge();
  return {
    ...(comparison.previous.length > 0 && { changes: judgeChanges(comparison, oldUrls, aged, checks, settings) }),
    ...(summary && { oldUrls: summary }),
  };
}

function judgeChanges(
  comparison: Comparison,
  oldUrls: OldUrls,
  aged: AgedUrls,
  checks: CheckRunner,
  settings: ChangeSettings,
): Changes {
  const { set } = comparison;
  const previous = comparison.previous.map(({ store }) => store);
  const { fates, gaps, isAsking } = oldUrls;
  const log = new ChangeLog(checks.findings.maxExamples);
  const isWatched = (url: string): boolean => checks.levels.severityOf('change/url-drop', url) !== undefined;
  const guard = new Guard(settings.guard, isWatched, findUncounted(comparison, checks));
  const layout = settings.layout && resolveLayout(settings.layout);
  const stoodBefore = previous.map((store) => readPreviousStandings(store, layout, checks.now));
  const standNow = readStandings(set.store, layout);
  const dates = new DateMoves();
  const judge = checks.judge('change');

  let [moved, sharing] = [0, 0];
  for (const compared of compareUrls(previous, set.store)) {
    const { state, listing, before, after } = compared;
    log.add(compared);
    dates.add(compared);
    const old = state === 'removed' ? oldUrls.get(listing.href) : undefined;
    const store = state === 'removed' && compared.previous && previous[compared.previous.set];
    const fate = store && (aged.has(listing, store) ? 'aged' : old ? fates.of(old) : 'lost');
    const stood = compared.previous && stoodBefore[compared.previous.set]?.get(compared.previous.id);
    const stands = fate ? undefined : standNow.get(listing.id);
    if (stands) guard.addListed(listing.href, stood, stands);
    else if (stood && fate) guard.addRemoved(listing.href, stood, fate, old?.weight);
    const movedTo =
      fate === 'moved' && old && !NOT_PROPERLY_MOVED.includes(old.row.verdict) ? old.row.finalUrl : undefined;
    const change = checks.rows.change && toChange(compared);
    if (change) checks.rows.change?.(change, movedTo);
    if (movedTo !== undefined) moved++;
    else if (old && fates.sharesTarget(old)) sharing++;
    if (state === 'modified' && before && after) judge({ kind: 'date', before, after }, placeOf(listing));
  }

  judge({ kind: 'totals', guard, dates, advice: gaps.adviseOnHosts().trimEnd() || fates.explain() });
  const doubts = guard.urls.doubts().filter(({ subject }) => isWatched(subject));
  if (doubts.length > 0 && !settings.sitemaps.signal?.aborted) {
    checks.coverage.noVerdict(
      `Many URLs have left ${doubts.map(({ subject }) => subject).join(' and ')}, and too few of them could be asked whether they have moved. ${gaps.adviseOnSample()}To accept their loss, add ${doubts.map(({ acceptance }) => acceptance).join(', and ')}.`,
    );
  }
  if (sharing > 0) {
    checks.coverage.note(
      `${counted(sharing, 'removed URL')} redirect to a page that others of them lead to as well, and so count as lost. If that is meant, say so in a plan (--redirects).`,
    );
  }
  if (fates.unlisted > 0) {
    checks.coverage.note(
      `No sitemap lists the new page of ${counted(fates.unlisted, 'removed URL')}, so the guard counts that as a loss.`,
    );
  }
  return { ...log.toChanges(), ...guard.knownChanges, ...(isAsking && { moved }) };
}

/** A run file of version 1 has no counts of images and videos. The coverage then says that they were not compared. */
function findUncounted({ set, previous }: Comparison, { coverage }: CheckRunner): DataKind[] {
  const side = [set, ...previous].find(({ lacksMedia }) => lacksMedia);
  if (!side) return [];
  coverage.skipPartly(dataDrop.id, `${side.access.targets.join()} does not count images and videos`);
  return ['images', 'videos'];
}
