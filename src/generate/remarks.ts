import type { Severity } from '../model/finding.js';
import type { GenerateExample, GenerateFinding } from '../model/generate-result.js';

const MAX_EXAMPLES = 10;

/** Folds what a run has to say into exact counts and a few examples for each check. */
export class Remarks {
  readonly #findings = new Map<string, GenerateFinding>();

  add(check: string, severity: Severity, example: GenerateExample): void {
    this.merge({ check, severity, count: 1, examples: [example] });
  }

  merge({ check, severity, count, examples }: GenerateFinding): void {
    const key = `${severity} ${check}`;
    const finding = this.#findings.get(key) ?? { check, severity, count: 0, examples: [] };
    this.#findings.set(key, finding);
    finding.count += count;
    finding.examples.push(...examples.slice(0, MAX_EXAMPLES - finding.examples.length));
  }

  /** Errors first, then by check. */
  list(): GenerateFinding[] {
    const rank = ({ severity }: GenerateFinding): number => ['error', 'warning', 'info'].indexOf(severity);
    return [...this.#findings.values()].sort((a, b) => rank(a) - rank(b) || (a.check < b.check ? -1 : 1));
  }
}
