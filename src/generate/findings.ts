import type { GenerateCheckId } from '../checks/generate-checks.js';
import type { AnyCheckId } from '../findings/custom-checks.js';
import { FindingTally } from '../findings/tally.js';
import type { Severity } from '../model/finding.js';
import type { GenerateExample, GenerateFinding } from '../model/generate-result.js';
import { DEFAULTS } from '../options/definitions.js';

/** The tally of a run of `generate`, whose examples point into the input and not into a sitemap. */
export class GenerateFindings extends FindingTally {
  constructor(maxExamples = DEFAULTS.maxExamples) {
    super(maxExamples);
  }

  report(check: GenerateCheckId | AnyCheckId, example: GenerateExample, severity: Severity = 'warning'): void {
    this.add({ check, severity, message: example.message }, undefined, () => example);
  }

  /** Errors first, then by check. */
  list(): GenerateFinding[] {
    const rank = ({ severity }: GenerateFinding): number => ['error', 'warning', 'info'].indexOf(severity);
    return this.groups
      .map(({ check, severity, count, examples }) => ({ check, severity, count, examples }))
      .sort((a, b) => rank(a) - rank(b) || (a.check < b.check ? -1 : 1));
  }
}
