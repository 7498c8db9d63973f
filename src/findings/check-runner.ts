import type { HookName, Stage, StageHooks } from '../checks/check.js';
import type { Detail, Report } from '../checks/report.js';
import { readClock } from '../model/clock.js';
import { messageOf, printStackIfDebugging, UsageError } from '../model/errors.js';
import type { Occurrence } from '../model/finding.js';
import type { CheckOptions, SitemapOptions } from '../options/types.js';
import { Templates } from '../store/templates.js';
import { CoverageLog } from './coverage-log.js';
import { type AnyCheckId, checksOf } from './custom-checks.js';
import { FindingLog, type OccurrenceRecorder } from './finding-log.js';
import { Levels } from './levels.js';

export type RunnerOptions = CheckOptions &
  Pick<SitemapOptions, 'maxExamples' | 'onFinding'> & { recorder?: OccurrenceRecorder };

/** How a stage calls each of its hooks, given one check's hook and its reporter. None may be left out. */
export type Callers<S extends Stage> = {
  [H in keyof StageHooks[S]]: (hook: StageHooks[S][H], report: Report, id: AnyCheckId) => unknown;
};

type Prepared<C> = { [H in keyof C]: C[H] extends (...args: never[]) => infer Returned ? Returned[] : never };

/** The checks of one run: which are on, what they found, and what they could not judge. */
export class CheckRunner {
  readonly now: number;
  readonly levels: Levels;
  /** By which findings are grouped. Reading the sitemaps fills it. */
  readonly templates = new Templates();
  readonly findings: FindingLog;
  readonly coverage: CoverageLog;
  readonly #failed = new Set<AnyCheckId>();

  constructor(
    readonly options: RunnerOptions,
    accepts?: (occurrence: Occurrence) => boolean,
  ) {
    this.now = readClock(options);
    this.levels = new Levels(checksOf(options), options);
    this.findings = new FindingLog(this.levels, this.templates, options, accepts);
    this.coverage = new CoverageLog(this.levels);
  }

  /** For reading sitemaps without judging them. What goes unread is still in its `coverage`. */
  static silent(): CheckRunner {
    return new CheckRunner({ checks: { '*': 'off' } });
  }

  /** The checks that are on and have one of these hooks. With none, a stage can spare itself the work. */
  withHook(...hooks: HookName[]): AnyCheckId[] {
    return this.levels.on.filter((check) => hooks.some((hook) => check[hook])).map(({ id }) => id);
  }

  /**
   * Runs one check on one page. If it throws, the run goes on and has no verdict, and its first failure is named. The
   * caller reports what it found, since a report that cannot be written is no failure of the check.
   */
  attempt(id: AnyCheckId, url: string, hook: (report: Report) => void): Detail[] {
    const details: Detail[] = [];
    try {
      hook((detail) => details.push(detail));
    } catch (error) {
      if (!this.#failed.has(id)) {
        printStackIfDebugging(error);
        this.coverage.skipPartly(id, `it failed, first on ${url}`);
        this.coverage.noVerdict(
          error instanceof UsageError ? error.message : `The check ${id} failed on ${url}: ${messageOf(error)}`,
        );
      }
      this.#failed.add(id);
    }
    return details;
  }

  /** Says that the checks with this hook could not judge some of the input. */
  skipPartly(hook: HookName, reason: string): void {
    for (const id of this.withHook(hook)) this.coverage.skipPartly(id, reason);
  }

  /**
   * Hands the stage's hooks to its callers, for each check that is on and has the evidence it needs. A caller runs the
   * hook at once, or returns a function for the stage to call in one pass over many things. Those come back by hook.
   */
  prepare<S extends Stage, C extends Callers<S>>(_stage: S, callers: C & Callers<S>): Prepared<C> {
    const ready = this.levels.on.filter((check) => !this.coverage.findLacking(check));
    const byHook = Object.entries(callers) as [HookName, (hook: unknown, report: Report, id: AnyCheckId) => unknown][];
    const prepared = Object.fromEntries(byHook.map(([name]) => [name, [] as unknown[]]));
    for (const check of ready) {
      for (const [name, call] of byHook) {
        if (check[name]) prepared[name]?.push(call(check[name], this.findings.reporter(check.id), check.id));
      }
    }
    return prepared as Prepared<C>;
  }
}
