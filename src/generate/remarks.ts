import type { Severity } from '../model/finding.js';
import type { GenerateExample, GenerateFinding } from '../model/generate-result.js';

/** Folds what a run has to say into exact counts and a few examples for each check. */
export class Remarks {
  readonly #findings = new Map<string, GenerateFinding>();

  constructor(private readonly maxExamples = 10) {}

  add(check: string, severity: Severity, example: GenerateExample): void {
    this.merge({ check, severity, count: 1, examples: [example] });
  }

  merge({ check, severity, count, examples }: GenerateFinding): void {
    const key = `${severity} ${check}`;
    const finding = this.#findings.get(key) ?? { check, severity, count: 0, examples: [] };
    this.#findings.set(key, finding);
    finding.count += count;
    for (const example of examples.slice(0, this.maxExamples - finding.examples.length)) finding.examples.push(example);
  }

  /** Errors first, then by check. */
  list(): GenerateFinding[] {
    const rank = ({ severity }: GenerateFinding): number => ['error', 'warning', 'info'].indexOf(severity);
    return [...this.#findings.values()].sort((a, b) => rank(a) - rank(b) || (a.check < b.check ? -1 : 1));
  }
}
