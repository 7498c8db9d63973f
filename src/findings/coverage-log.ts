import type { Check, HookName } from '../checks/check.js';
import { type Input, INPUTS, type Need } from '../checks/needs.js';
import type { Coverage } from '../model/result.js';
import type { Levels } from './levels.js';

type Skipped = Coverage['skippedChecks'][number];

/** Is told how far a run got each thing that checks need, and works out from that which checks could not judge. */
export class CoverageLog {
  readonly notes: string[] = [];
  /** What stands in the way of a verdict, besides the pages that went unjudged. */
  readonly obstacles: string[] = [];
  readonly unreadSitemaps: Coverage['unreadSitemaps'] = [];
  readonly #had = new Set<Input>();
  readonly #reasons = new Map<Input, string>();
  readonly #gaps: { concerns: (check: Check) => boolean; reason: string }[] = [];

  constructor(private readonly levels: Levels) {}

  have(input: Input): void {
    this.#had.add(input);
  }

  has(input: Input): boolean {
    return this.#had.has(input);
  }

  /** Gives a better reason than the usual one for lacking this input. */
  lack(input: Input, reason: string): void {
    this.#reasons.set(input, reason);
  }

  /** The run has only a part of this. With `hook`, the rest is missing only for that kind of subject. */
  havePartly(need: Need, reason: string, hook?: HookName): void {
    this.#gaps.push({ concerns: (check) => check.needs.includes(need) && (!hook || !!check[hook]), reason });
  }

  /** The same for a reason that lies with one check. */
  skipPartly(id: string, reason: string): void {
    this.#gaps.push({ concerns: (check) => check.id === id, reason });
  }

  noVerdict(reason: string): void {
    if (!this.obstacles.includes(reason)) this.obstacles.push(reason);
  }

  note(text: string): void {
    if (!this.notes.includes(text)) this.notes.push(text);
  }

  /** The first of a check's inputs that the run has not had so far. */
  findLacking({ needs }: Check): Input | undefined {
    return (Object.keys(INPUTS) as Input[]).find((input) => needs.includes(input) && !this.#had.has(input));
  }

  checks(): Pick<Coverage, 'checksRun' | 'skippedChecks'> {
    const checksRun: string[] = [];
    const skippedChecks: Skipped[] = [];
    for (const check of this.levels.on) {
      const lacked = this.findLacking(check);
      if (lacked) {
        skippedChecks.push(this.#skipFor(check, lacked));
        continue;
      }
      checksRun.push(check.id);
      // A custom check can have a hook for entries, which ran, and one for pages, which did not.
      if (check.needs.includes('source') && !this.has('pages'))
        skippedChecks.push({ ...this.#skipFor(check, 'pages'), partly: true });
      for (const { concerns, reason } of this.#gaps)
        if (concerns(check)) skippedChecks.push({ check: check.id, reason, partly: true });
    }
    return { checksRun, skippedChecks };
  }

  #skipFor({ id: check }: Check, input: Input): Skipped {
    const reason = this.#reasons.get(input);
    return reason === undefined ? { check, reason: INPUTS[input].lacking, notGiven: input } : { check, reason };
  }
}
