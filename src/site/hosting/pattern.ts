import { createContext, Script } from 'node:vm';
import { UsageError } from '../../model/errors.js';

const SECONDS_ALLOWED = 2;
/** Without a repeated group, and with no more repeats than this, a match of a URL cannot take long. */
const HARMLESS_REPEATS = 3;

let timed: { script: Script; context: { work?: () => unknown } } | undefined;

/**
 * Matches with a regular expression from a host's rule. One such as `([a-z]+-?)+` can take years on a long URL, so
 * the run ends with the rule's name when a match takes too long.
 */
export function guardPattern(regex: RegExp, rule: string): (text: string) => RegExpExecArray | null {
  const bare = regex.source.replace(/\\.|\[(\\.|[^\]\\])*]/g, 'x');
  const isHarmless = !/\)\??[*+{]/.test(bare) && (bare.match(/[*+{]/g)?.length ?? 0) <= HARMLESS_REPEATS;
  if (isHarmless) return (text) => regex.exec(text);
  return (text) => {
    // Only a script's time limit can stop a match that is under way.
    timed ??= { script: new Script('work()'), context: createContext({}) };
    timed.context.work = () => regex.exec(text);
    try {
      return timed.script.runInContext(timed.context, { timeout: SECONDS_ALLOWED * 1000 }) as RegExpExecArray | null;
    } catch (error) {
      // The error is made in the script's context, so it is no `Error` of this one.
      if ((error as { code?: string }).code !== 'ERR_SCRIPT_EXECUTION_TIMEOUT') throw error;
      throw new UsageError(
        `The pattern at ${rule} takes more than ${SECONDS_ALLOWED} seconds on ${text}. Rewrite it without a repeat inside a repeat, as in (a+)+.`,
      );
    }
  };
}
