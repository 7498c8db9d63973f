import type { Report } from '../checks/report.js';
import { type Cause, type Finding, type Occurrence, reasonKey } from '../model/finding.js';
import { faultKey, type SplitFindings } from '../model/shard.js';
import { templateOf } from '../model/template.js';
import { parseAddress } from '../model/url.js';
import type { Templates } from '../store/templates.js';
import type { AnyCheckId } from './custom-checks.js';
import type { Levels } from './levels.js';
import { basisOf } from './fixed.js';
import type { RowListener } from './rows.js';
import { FindingTally, hashToNumber, type Reach, type TallyGroup } from './tally.js';

const MAX_VALUES = 1000;

export type FoundValue = Pick<Occurrence, 'url' | 'value'>;

/** Where every stage of a run sends its findings. */
export class FindingLog {
  readonly #tally: FindingTally;
  /** Kept apart, because shards share the occurrences of such a check in the sitemaps, and not those on pages. */
  readonly #onPages: FindingTally;
  /** By the hash of a URL. */
  readonly #clicks = new Map<number, number>();
  /** By `faultKey`. */
  readonly #values = new Map<string, FoundValue>();

  constructor(
    private readonly levels: Levels,
    private readonly templates: Templates,
    readonly maxExamples: number,
    private readonly rows: RowListener,
    /** An occurrence for which it returns true is left out, as one that a baseline accepts is. */
    private readonly accepts?: (occurrence: Occurrence) => boolean,
  ) {
    this.#tally = new FindingTally(maxExamples);
    this.#onPages = new FindingTally(maxExamples);
  }

  /** When false, a stage may fold its occurrences itself and `merge` the sums. */
  get needsEveryOccurrence(): boolean {
    return (this.accepts ?? this.rows.occurrence) !== undefined;
  }

  /** Lets causes be ranked by the visits at stake. `url` is as occurrences spell it, earlier ones included. */
  setClicks(url: string, clicks: number): void {
    this.#clicks.set(hashToNumber(url), clicks);
  }

  reporter(id: AnyCheckId): Report {
    return (detail) => {
      const severity = this.levels.severityOf(id, detail.url, detail.severity);
      if (!severity) return;
      const address = detail.url === undefined ? undefined : parseAddress(detail.url);
      // V8 takes eight times as long to add properties after a spread.
      this.add(Object.assign({}, detail, { check: id, severity }), address && templateOf(address));
    };
  }

  /** For an occurrence whose severity is settled. */
  add(occurrence: Occurrence, template: string | undefined): void {
    const accepted = this.accepts?.(occurrence) ?? false;
    this.rows.occurrence?.(occurrence, accepted, basisOf(occurrence, this.levels.find(occurrence.check)));
    if (accepted) return;
    if (occurrence.value !== undefined && this.#values.size < MAX_VALUES) {
      const key = faultKey(occurrence.check, occurrence);
      if (!this.#values.has(key)) this.#values.set(key, { url: occurrence.url, value: occurrence.value });
    }
    (occurrence.onPage ? this.#onPages : this.#tally).add(occurrence, template && this.templates.resolve(template));
  }

  /** What was found on the first URL with this kind of fault, such as the end of its redirect. */
  firstValueOf(check: string, cause: Pick<Cause, 'reason' | 'causedBy'>): FoundValue | undefined {
    return this.#values.get(faultKey(check, cause));
  }

  merge(groups: readonly TallyGroup[]): void {
    this.#tally.merge(groups, (template) => this.templates.resolve(template));
  }

  toFindings(): Finding[] {
    return this.#settle([...this.#tally.groups, ...this.#onPages.groups]);
  }

  /** The two parts of the findings of each check that has some occurrences `onPage`. */
  splitFindings(): SplitFindings {
    const onPages = this.#onPages.groups;
    const others = this.#tally.groups.filter(({ check }) => onPages.some((group) => group.check === check));
    const [inSitemaps, both] = [this.#settle(others), this.#settle([...others, ...onPages])];
    const own = this.#settle(onPages).map((finding) => {
      const [whole, shared] = [both, inSitemaps].map((all) =>
        all.find(({ check, severity }) => check === finding.check && severity === finding.severity),
      );
      const causes = finding.causes.map((cause) => {
        const isSame = (other: Cause): boolean =>
          other.template === cause.template && reasonKey(other) === reasonKey(cause);
        return { ...cause, ...reachBeyond(whole?.causes.find(isSame), shared?.causes.find(isSame)) };
      });
      return { ...finding, ...reachBeyond(whole, shared), causes };
    });
    return { inSitemaps, onPages: own };
  }

  #settle(groups: readonly TallyGroup[]): Finding[] {
    // Templates may have been folded into their parents since the occurrences came in.
    const settled = new FindingTally(this.maxExamples);
    settled.merge(groups, (template) => this.templates.resolve(template));
    return settled.toFindings(this.#clicks);
  }
}

function reachBeyond(whole: Reach | undefined, part: Reach | undefined): Reach | undefined {
  return whole && part && { urls: whole.urls - part.urls, clicks: (whole.clicks ?? 0) - (part.clicks ?? 0) };
}
