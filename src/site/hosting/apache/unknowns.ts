import { resolveAddress } from '../../../model/url.js';
import { type HostAnswer, type HostRequest, isSameAnswer, leftOpenBy } from '../host.js';

const MOST_TRIES = 64;

/** Whether something holds that the files do not tell. `why` names it, and follows "because". */
export type Guess = (why: string) => boolean;

/** Ends the work on a request that cannot be judged. */
export class Unjudged extends Error {
  constructor(readonly answer: HostAnswer) {
    super();
  }
}

export function leaveOpen(why: string): never {
  throw new Unjudged(leftOpenBy(why));
}

/**
 * Answers a request once for each way in which its guesses can fall. The answer stands if all agree, so something
 * unknown leaves open only the URLs that it could change.
 */
export function tryEveryGuess(request: HostRequest, answerWith: (guess: Guess) => HostAnswer): HostAnswer {
  const waiting = [new Map<string, boolean>()];
  let agreed: HostAnswer | undefined;
  let loop: HostAnswer | undefined;
  for (let tries = 1, guesses = waiting.pop(); guesses; tries++, guesses = waiting.pop()) {
    // Each try differs from an earlier one in its last guess.
    const turned = [...guesses.keys()].at(-1) ?? '';
    if (tries > MOST_TRIES) return leftOpenBy(turned);
    const answer = answerOnce(answerWith, guesses, waiting);
    // A site would not have kept a rule that sends a URL to itself, so a guess that leads there is wrong.
    if (leadsToItself(answer, request)) loop ??= answer;
    else if (!agreed) agreed = answer;
    else if (!isSameAnswer(answer, agreed)) return leftOpenBy(turned);
  }
  return agreed ?? (loop as HostAnswer);
}

/** A new guess is answered with no, and the same guesses with a yes for it are added to `waiting`. */
function answerOnce(
  answerWith: (guess: Guess) => HostAnswer,
  guesses: Map<string, boolean>,
  waiting: Map<string, boolean>[],
): HostAnswer {
  try {
    return answerWith((why) => {
      if (!guesses.has(why)) {
        waiting.push(new Map(guesses).set(why, true));
        guesses.set(why, false);
      }
      return guesses.get(why) === true;
    });
  } catch (error) {
    if (error instanceof Unjudged) return error.answer;
    throw error;
  }
}

function leadsToItself(answer: HostAnswer, { origin, path, query }: HostRequest): boolean {
  const url = origin + path + query;
  return 'location' in answer && answer.location !== undefined && resolveAddress(answer.location, url)?.href === url;
}
