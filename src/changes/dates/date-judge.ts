import type { ContentChange } from '../../checks/change/content-change.js';
import { isChurn } from '../../checks/change/lastmod-churn.js';
import { type Place, placeOf } from '../../checks/report.js';
import type { CheckRunner } from '../../findings/check-runner.js';
import type { Lastmod } from '../../model/changes.js';
import type { PartKind } from '../../model/content-parts.js';
import type { DateProof } from '../../model/date-proof.js';
import { HOUR } from '../../model/dates.js';
import type { KeptRuns } from '../../model/history.js';
import type { Listing } from '../../model/listing.js';
import { compareUrls, DateMoves } from '../compare.js';
import type { Comparison } from '../comparison.js';
import type { ComparedPage } from './compared-pages.js';
import { createCorrectionTest } from './corrections.js';
import { SecondReading } from './reread.js';
import { findDateMove, mayBeOutOfStep, mayCoverEdit } from './timing.js';

/** A sitemap that a cache has held for longer than this may be older than an edit. */
const FRESH_SITEMAP = HOUR;

/** Under which count of a `DateProof` a date falls. */
type Outcome = 'unchanged' | Exclude<keyof DateProof, 'sitemap' | 'compared'>;

/**
 * Reports the dates that proved wrong, and counts those that proved true. A date that is in doubt is left out of both.
 */
export class DateJudge {
  /** By sitemap. */
  readonly proofs = new Map<string, DateProof>();
  readonly #report: (change: ContentChange, place: Place) => void;
  readonly #now: number;
  readonly #secondReading: SecondReading;
  readonly #isCorrection: ReturnType<typeof createCorrectionTest>;
  #churning: Set<string> | undefined;

  constructor(
    private readonly comparison: Comparison,
    checks: CheckRunner,
    history: KeptRuns | undefined,
  ) {
    this.#report = checks.judge('change');
    this.#now = checks.now;
    this.#secondReading = new SecondReading(comparison.set.access.web);
    this.#isCorrection = createCorrectionTest(comparison.previous, history);
  }

  /** `edited` is the kind of content that was edited on the page, if any was. */
  async judge(entry: Listing, page: ComparedPage, edited: PartKind | undefined): Promise<void> {
    const { before } = page;
    if (!before || entry.lastmod === undefined) return;
    const after = { time: entry.lastmod, dateOnly: entry.dateOnly };
    const move = findDateMove(before, after);
    if (!move) return;
    if (move === (edited ? 'later' : 'same')) {
      this.#count(entry, edited ? 'updated' : 'unchanged');
      return;
    }
    if (edited ? await this.#mayRightlyStand(entry, page, after) : this.#mayRightlyMove(entry, page, after)) return;
    this.#count(entry, edited ? 'notUpdated' : 'withoutChange');
    const isPartOfChurn = !edited && (this.#churning ??= findChurningOrigins(this.comparison)).has(entry.origin);
    this.#report({ kind: 'content', before, after, edited, since: page.then, isPartOfChurn }, placeOf(entry));
  }

  /** The page was edited and its date stayed the same. Whether a cache or the timing of the two runs can explain that. */
  async #mayRightlyStand(entry: Listing, page: ComparedPage, date: Lastmod): Promise<boolean> {
    const cached = entry.file.http?.delivery?.cached;
    if (cached && !cached.endsWithDeploy && cached.age > FRESH_SITEMAP) return true;
    return mayCoverEdit(date, { ...page, now: this.#now }) || this.#secondReading.hasMoved(entry);
  }

  /** The date moved and no edit was found. Whether a small change, the timing or a correction can explain that. */
  #mayRightlyMove({ href }: Listing, page: ComparedPage, date: Lastmod): boolean {
    if (page.difference ?? page.isTouched) return true;
    return mayBeOutOfStep(date, { ...page, now: this.#now }) || this.#isCorrection(href, date, page.then);
  }

  #count({ file: { location: sitemap } }: Listing, outcome: Outcome): void {
    let proof = this.proofs.get(sitemap);
    if (!proof)
      this.proofs.set(sitemap, (proof = { sitemap, compared: 0, updated: 0, notUpdated: 0, withoutChange: 0 }));
    proof.compared++;
    if (outcome !== 'unchanged') proof[outcome]++;
  }
}

/** The sites on which so many dates moved that `change/lastmod-churn` reports them all at once. */
function findChurningOrigins({ set, previous }: Comparison): Set<string> {
  const moves = new DateMoves();
  const stores = previous.map(({ store }) => store);
  for (const compared of compareUrls(stores, set.store)) moves.add(compared);
  return new Set([...moves].flatMap(([origin, { compared, later }]) => (isChurn(compared, later) ? origin : [])));
}
