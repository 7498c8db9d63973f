import type { Report } from '../checks/report.js';
import {
  type Cause,
  type Finding,
  type Occurrence,
  reasonKey,
  SEVERITIES,
  type SiteWideCause,
} from '../model/finding.js';
import type { SplitFindings } from '../model/shard.js';
import { templateOf } from '../model/template.js';
import { parseAddress } from '../model/url.js';
import { DEFAULTS } from '../options/definitions.js';
import type { LintOptions } from '../options/types.js';
import type { Templates } from '../store/templates.js';
import type { AnyCheckId, RunnableCheck } from './custom-checks.js';
import type { Levels } from './levels.js';
import { countUrls, FindingTally, hashToNumber, type TallyGroup } from './tally.js';

/** How many causes, files and locales a finding lists. */
const MAX_LISTED = 50;

/** Keeps every occurrence for a run file, those that a baseline accepts too. */
export interface OccurrenceRecorder {
  addOccurrence(occurrence: Occurrence, check: RunnableCheck | undefined, accepted: boolean): void;
}

/** Where every stage of a run sends its findings. */
export class FindingLog {
  readonly maxExamples: number;
  readonly #tally: FindingTally;
  /** Kept apart, because shards share the occurrences of such a check in the sitemaps, and not those on pages. */
  readonly #onPages: FindingTally;
  readonly #onFinding: LintOptions['onFinding'];
  readonly #recorder: OccurrenceRecorder | undefined;
  /** By the hash of a URL. */
  readonly #clicks = new Map<number, number>();

  constructor(
    private readonly levels: Levels,
    private readonly templates: Templates,
    options: Pick<LintOptions, 'maxExamples' | 'onFinding'> & { recorder?: OccurrenceRecorder },
    /** An occurrence for which it returns true is left out, as one that a baseline accepts is. */
    private readonly accepts?: (occurrence: Occurrence) => boolean,
  ) {
    this.maxExamples = options.maxExamples ?? DEFAULTS.maxExamples;
    this.#tally = new FindingTally(this.maxExamples);
    this.#onPages = new FindingTally(this.maxExamples);
    this.#onFinding = options.onFinding;
    this.#recorder = options.recorder;
  }

  /** When false, a stage may fold its occurrences itself and `merge` the sums. */
  get needsEveryOccurrence(): boolean {
    return (this.accepts ?? this.#onFinding ?? this.#recorder) !== undefined;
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
    this.#recorder?.addOccurrence(occurrence, this.levels.find(occurrence.check), accepted);
    if (accepted) return;
    this.#onFinding?.(occurrence);
    (occurrence.onPage ? this.#onPages : this.#tally).add(occurrence, template && this.templates.resolve(template));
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
    return { inSitemaps: this.#settle(others), onPages: this.#settle(onPages) };
  }

  #settle(groups: readonly TallyGroup[]): Finding[] {
    // Templates may have been folded into their parents since the occurrences came in.
    const settled = new FindingTally(this.maxExamples);
    settled.merge(groups, (template) => this.templates.resolve(template));
    return settled.groups.map((group) => toFinding(group, this.#clicks)).sort(compareFindings);
  }
}

/** Gravest first, then most frequent. */
export function compareFindings(a: Finding, b: Finding): number {
  return (
    SEVERITIES.indexOf(a.severity) - SEVERITIES.indexOf(b.severity) || b.count - a.count || (a.check < b.check ? -1 : 1)
  );
}

/** Most clicks first where those are known, then most frequent. */
export function compareCauses(a: Pick<Cause, 'clicks' | 'count'>, b: Pick<Cause, 'clicks' | 'count'>): number {
  return (b.clicks ?? 0) - (a.clicks ?? 0) || b.count - a.count;
}

/** The largest of them, in an order that does not depend on how they were found. */
export function largestReasons(reasons: SiteWideCause[]): SiteWideCause[] {
  return reasons.sort((a, b) => compareCauses(a, b) || (reasonKey(a) < reasonKey(b) ? -1 : 1)).slice(0, MAX_LISTED);
}

function toFinding(group: TallyGroup, clicksByUrl: ReadonlyMap<number, number>): Finding {
  const { check, severity, count, examples } = group;
  const { urls, clicks, causes, reasons } = countUrls(group, clicksByUrl);
  return {
    check,
    severity,
    count,
    urls,
    examples,
    causes: causes.sort(compareCauses).slice(0, MAX_LISTED),
    reasons: largestReasons(reasons),
    sitemaps: largest([...group.sitemaps].map(([sitemap, count]) => ({ sitemap, count }))),
    locales: largest([...group.locales].map(([locale, count]) => ({ locale, count }))),
    ...(clicks !== undefined && { clicks }),
  };
}

function largest<T extends { count: number }>(items: T[]): T[] {
  return items.sort((a, b) => b.count - a.count).slice(0, MAX_LISTED);
}
