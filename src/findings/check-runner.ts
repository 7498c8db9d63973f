import { type FactsFor, type HookName, type Hooks, SUPPLIERS } from '../checks/check.js';
import type { Need } from '../checks/needs.js';
import type { Detail, Place, Report } from '../checks/report.js';
import { readClock } from '../model/clock.js';
import { messageOf, printStackIfDebugging, UsageError } from '../model/errors.js';
import type { Occurrence } from '../model/finding.js';
import type { Listing } from '../model/listing.js';
import { DEFAULTS } from '../options/definitions.js';
import type { CheckOptions, SitemapOptions } from '../options/types.js';
import { Templates } from '../store/templates.js';
import { CoverageLog } from './coverage-log.js';
import { type AnyCheckId, checksOf, type RunnableCheck } from './custom-checks.js';
import { FindingLog } from './finding-log.js';
import { Levels } from './levels.js';
import { ListingReporter } from './listing-reporter.js';
import type { RowListener } from './rows.js';

/** The input whose stage calls a check's hooks. */
type Supplier = (typeof SUPPLIERS)[number] | 'sitemap';

type Subject<H extends HookName> = Parameters<Hooks[H]>[0];

/** The checks of one run: which are on, what they found, and what they could not judge. */
export class CheckRunner {
  readonly now: number;
  /** All that another process needs to run the same checks. */
  readonly settings: CheckOptions;
  readonly levels: Levels;
  /** By which findings are grouped. Reading the sitemaps fills it. */
  readonly templates = new Templates();
  readonly findings: FindingLog;
  readonly coverage: CoverageLog;
  readonly #failed = new Set<AnyCheckId>();

  constructor(
    options: CheckOptions & Pick<SitemapOptions, 'maxExamples'>,
    readonly rows: RowListener = {},
    accepts?: (occurrence: Occurrence) => boolean,
  ) {
    const { preset, checks, overrides, allowParameters, customChecks, maxExamples = DEFAULTS.maxExamples } = options;
    this.now = readClock(options);
    this.settings = { preset, checks, overrides, allowParameters, customChecks, now: new Date(this.now) };
    this.levels = new Levels(checksOf(options), options);
    this.findings = new FindingLog(this.levels, this.templates, maxExamples, rows, accepts);
    this.coverage = new CoverageLog(this.levels);
  }

  /** For reading sitemaps without judging them. What goes unread is still in its `coverage`. */
  static silent(): CheckRunner {
    return new CheckRunner({ checks: { '*': 'off' } });
  }

  /** What the checks that are on need. A stage gathers no more than this. */
  get needs(): ReadonlySet<Need> {
    return new Set(this.levels.on.flatMap(({ needs }) => needs));
  }

  /** The checks that are on and have the inputs that they need. With `supplier`, only those whose hooks it calls. */
  ready(supplier?: Supplier): RunnableCheck[] {
    const supplierOf = ({ needs }: RunnableCheck): Supplier =>
      SUPPLIERS.find((input) => needs.includes(input)) ?? 'sitemap';
    return this.levels.on.filter(
      (check) => !this.coverage.findLacking(check) && (supplier === undefined || supplierOf(check) === supplier),
    );
  }

  /** Gives a function that puts one subject to the ready checks. What they report is at `place`, unless they say. */
  judge<H extends 'file' | 'site' | 'unlisted', S extends Supplier>(
    name: H,
    supplier: S,
  ): (subject: Subject<H>, place: Place, facts: FactsFor<H, S>) => void;
  judge<H extends 'record' | 'change'>(name: H): (subject: Subject<H>, place?: Place) => void;
  judge(name: HookName, supplier?: Supplier): (subject: never, place: Place, facts: never) => void {
    const hooks = this.ready(supplier).flatMap(({ id, [name]: hook }) =>
      hook
        ? { hook: hook as (subject: never, report: Report, facts: never) => void, report: this.findings.reporter(id) }
        : [],
    );
    return (subject, place, facts) => {
      for (const { hook, report } of hooks) hook(subject, (detail) => report({ ...place, ...detail }), facts);
    };
  }

  /** The same for listings, of which there may be millions. */
  judgeListings<S extends Supplier>(
    supplier: S,
    reporter = new ListingReporter(this),
  ): (listing: Listing, facts: FactsFor<'listing', S>) => void {
    const hooks = this.ready(supplier).flatMap(({ id, listing: hook }) =>
      hook ? { hook: hook as unknown as Hooks<S>['listing'], report: reporter.for(id) } : [],
    );
    return (listing, facts) => {
      reporter.current = listing;
      for (const { hook, report } of hooks) hook(listing, report, facts);
    };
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
}
