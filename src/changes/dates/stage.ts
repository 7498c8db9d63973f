import type { ContentChange } from '../../checks/change/content-change.js';
import { isChurn } from '../../checks/change/lastmod-churn.js';
import { placeOf } from '../../checks/report.js';
import type { CheckRunner } from '../../findings/check-runner.js';
import type { PartKind } from '../../model/content-parts.js';
import { Counter } from '../../model/counter.js';
import type { DateProof } from '../../model/date-proof.js';
import { HOUR } from '../../model/dates.js';
import { parseLenientDate } from '../../model/lenient-date.js';
import type { Listing } from '../../model/listing.js';
import type { Result } from '../../model/result.js';
import { counted } from '../../model/wording.js';
import { compareUrls } from '../compare.js';
import type { Comparison } from '../comparison.js';
import { hasEarlierPages, readEarlierPages } from '../earlier-pages.js';
import type { ChangeSettings } from '../settings.js';
import { type ComparedPage, ComparedPages } from './compared-pages.js';
import { Edits } from './edits.js';
import { findDateMove, mayBeOutOfStep, mayCoverEdit } from './timing.js';

/** How one date held up. */
type Outcome = 'unchanged' | Exclude<keyof DateProof, 'sitemap' | 'compared'>;

/** Holds the `lastmod` of each fetched page against what happened to its content since the earlier look at it. */
export async function proveDates(
  comparison: Comparison,
  checks: CheckRunner,
  { sitemaps: { jobs, signal } }: ChangeSettings,
): Promise<Pick<Result, 'dateProofs'>> {
  const { set, previous, pages } = comparison;
  if (!pages?.plan.hasDates || !checks.ready().some(({ needs }) => needs.includes('earlier-pages'))) return {};
  const { now, coverage, templates } = checks;
  const edits = new Edits(pages.plan.size, new Map(templates.list().map(({ template, urls }) => [template, urls])));
  const compared = new ComparedPages(set.store, pages, edits);
  try {
    for (const one of previous.filter(hasEarlierPages))
      for await (const page of readEarlierPages(one, { now, jobs, signal, isWanted: compared.isWanted }))
        compared.add(page);
    // Half of the pages do not show what their template has done.
    if (signal?.aborted) return {};
    const { unknown, renderedOnce } = compared.countMissed((href) =>
      previous.some(({ store }) => store.find(href) >= 0),
    );
    if (unknown > 0)
      coverage.havePartly('earlier-pages', `the earlier content of ${counted(unknown, 'page')} is unknown`);
    if (renderedOnce > 0)
      coverage.havePartly(
        'earlier-pages',
        `only one of the two runs rendered ${counted(renderedOnce, 'page')} (--render)`,
      );
    for (const [listing, { difference }] of compared.values()) if (difference) edits.tally(listing, difference);

    const judge = checks.judge('change');
    const proofs = new Map<string, DateProof>();
    let churning: Set<string> | undefined;
    for (const [listing, page] of compared.values()) {
      const { before, difference } = page;
      const dated = pages.plan.entriesOf(listing).filter(({ lastmod }) => lastmod !== undefined);
      const [entry] = dated;
      // Entries that disagree leave open which date counts.
      if (!before || entry?.lastmod === undefined || dated.some(({ lastmod }) => lastmod !== entry.lastmod)) continue;
      const after = { time: entry.lastmod, dateOnly: entry.dateOnly };
      const edited = difference && edits.find(listing, difference);
      const outcome = judgeDate({ before, after, edited }, page, entry, now);
      if (!outcome) continue;
      addOutcome(proofs, entry.file.location, outcome);
      if (outcome === 'unchanged' || outcome === 'updated') continue;
      const isPartOfChurn = !edited && (churning ??= findChurningOrigins(comparison)).has(entry.origin);
      judge({ kind: 'content', before, after, edited, since: page.then, isPartOfChurn }, placeOf(entry));
    }
    return proofs.size > 0 ? { dateProofs: [...proofs.values()] } : {};
  } finally {
    compared.close();
  }
}

/** Undefined when in doubt. */
function judgeDate(
  { before, after, edited }: Pick<ContentChange, 'before' | 'after'> & { edited: PartKind | undefined },
  page: ComparedPage,
  entry: Listing,
  now: number,
): Outcome | undefined {
  const move = findDateMove(before, after);
  const looks = { ...page, now };
  if (move === 'later') {
    if (edited) return 'updated';
    return page.difference || page.isTouched || mayBeOutOfStep(after, looks) ? undefined : 'withoutChange';
  }
  if (!move) return undefined;
  if (!edited) return 'unchanged';
  return mayCoverEdit(after, looks) || mayPostdateSitemap(page, entry, now) ? undefined : 'notUpdated';
}

/** Whether the edit may have come after the copy of the sitemap that the run got. */
function mayPostdateSitemap({ modified, inFolder }: ComparedPage, { file }: Listing, now: number): boolean {
  if (inFolder) return false;
  const cached = file.http?.delivery?.cached;
  const age = cached && !cached.endsWithDeploy ? cached.age : 0;
  const stated = modified === undefined ? undefined : parseLenientDate(modified);
  return stated && stated.start === stated.end && !stated.guessed ? stated.start >= now - age : age > HOUR;
}

function addOutcome(proofs: Map<string, DateProof>, sitemap: string, outcome: Outcome): void {
  let proof = proofs.get(sitemap);
  if (!proof) proofs.set(sitemap, (proof = { sitemap, compared: 0, updated: 0, notUpdated: 0, withoutChange: 0 }));
  proof.compared++;
  if (outcome !== 'unchanged') proof[outcome]++;
}

function findChurningOrigins({ set, previous }: Comparison): Set<string> {
  const [compared, later] = [new Counter(), new Counter()];
  const stores = previous.map(({ store }) => store);
  for (const { state, listing, before, after } of compareUrls(stores, set.store)) {
    if (!before || !after) continue;
    compared.add(listing.origin);
    if (state === 'modified' && after.time > before.time) later.add(listing.origin);
  }
  return new Set([...later].flatMap(([origin, count]) => (isChurn(compared.get(origin) ?? 0, count) ? origin : [])));
}
