import type { Hooks } from '../checks/check.js';
import type { EntryContext } from '../checks/context.js';
import type { EntryRemark, EntryReport } from '../checks/report.js';
import { readClock } from '../model/clock.js';
import type { Element } from '../model/element.js';
import type { Entry } from '../model/entry.js';
import type { Severity } from '../model/finding.js';
import type { CheckOptions } from '../options/types.js';
import { checksOf, type RunnableCheck } from './custom-checks.js';
import { Levels } from './levels.js';

export interface EntryFinding {
  check: RunnableCheck;
  /** Undefined when the user turned the check off. It is still given, or the XSD would report the fault instead. */
  severity: Severity | undefined;
  at: Element;
  remark: EntryRemark;
}

const NO_FINDINGS: readonly EntryFinding[] = [];

/** Runs every check that needs only one entry. */
export class EntryChecker {
  readonly levels: Levels;
  readonly #context: EntryContext;
  readonly #hooks: { run: Hooks['entry']; report: EntryReport }[] = [];
  #url: string | undefined;
  #found: EntryFinding[] = [];

  /** `namedOrigins` are those at which the user said the site is. */
  constructor(options: CheckOptions, namedOrigins: readonly string[], wantedImageTags: readonly string[] = []) {
    const checks = checksOf(options);
    this.levels = new Levels(checks, options);
    this.#context = {
      now: readClock(options),
      namedOrigins: new Set(namedOrigins),
      allowParameters: new Set(options.allowParameters),
      wantedImageTags,
    };
    for (const check of checks) {
      if (check.entry && (this.levels.isOn(check.id) || (check.replacesXsd && this.levels.inPreset(check.id)))) {
        this.#hooks.push({ run: check.entry, report: (at, remark) => this.#add(check, at, remark) });
      }
    }
  }

  check(entry: Entry): readonly EntryFinding[] {
    this.#url = entry.loc?.text;
    if (this.#found.length > 0) this.#found = [];
    for (const { run, report } of this.#hooks) run(entry, report, this.#context);
    return this.#found.length > 0 ? this.#found : NO_FINDINGS;
  }

  #add(check: RunnableCheck, at: Element, remark: EntryRemark): void {
    // The XML fault in it is the finding; what is left of the value says nothing about its syntax.
    if (at.damaged && check.replacesXsd) return;
    this.#found.push({ check, severity: this.levels.severityOf(check.id, this.#url, remark.severity), at, remark });
  }
}
