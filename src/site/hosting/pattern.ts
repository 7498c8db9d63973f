import { createContext, Script } from 'node:vm';
import { UsageError } from '../../model/errors.js';
import { longestHarmlessText } from './pattern-cost.js';

const SECONDS_FOR_ONE = 2;
const SECONDS_FOR_ALL = 10;
/** Only matches that take longer count towards the limit for all, so that a large site alone never reaches it. */
const SLOW_MS = 20;

let timed: { script: Script; context: { work?: () => unknown } } | undefined;

/**
 * Matches with a regular expression from a host's rule. One such as `([a-z]+-?)+` can take years on a long URL, so
 * the run ends with the rule's name when a match takes too long, or many are slow.
 */
export function guardPattern(regex: RegExp, rule: string): (text: string) => RegExpExecArray | null {
  const harmlessLength = longestHarmlessText(regex);
  let slowMs = 0;
  const refuse = (problem: string): UsageError =>
    new UsageError(
      `The pattern at ${rule} takes more than ${problem}. Rewrite it so that no two repeats can match the same text, as they do in (a+)+.`,
    );
  return (text) => {
    // A time limit starts a thread, which costs far more than most matches.
    if (text.length <= harmlessLength) return regex.exec(text);
    const match = matchInTime(regex, text);
    if (!match) throw refuse(`${SECONDS_FOR_ONE} seconds on ${text}`);
    if (match.ms > SLOW_MS) slowMs += match.ms;
    if (slowMs > SECONDS_FOR_ALL * 1000) throw refuse(`${SECONDS_FOR_ALL} seconds in all on URLs such as ${text}`);
    return match.found;
  };
}

/** Undefined when the time is up. Only a script's time limit can stop a match that is under way. */
function matchInTime(regex: RegExp, text: string): { found: RegExpExecArray | null; ms: number } | undefined {
  timed ??= { script: new Script('work()'), context: createContext({}) };
  let result: ReturnType<typeof matchInTime>;
  timed.context.work = () => {
    const began = performance.now();
    result = { found: regex.exec(text), ms: performance.now() - began };
  };
  try {
    timed.script.runInContext(timed.context, { timeout: SECONDS_FOR_ONE * 1000 });
  } catch (error) {
    // The error is made in the script's context, so it is no `Error` of this one.
    if ((error as { code?: string }).code !== 'ERR_SCRIPT_EXECUTION_TIMEOUT') throw error;
  }
  return result;
}
