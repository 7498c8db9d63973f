import { resolveAddress } from '../../../model/url.js';
import { type HostAnswer, type HostRequest, isSameAnswer, leftOpenBy } from '../host.js';

const MOST_TRIES = 64;

/**
 * Assumes an answer to a question that only the server could settle, such as whether it has a module. `why` identifies
 * the question, and is the reason that is shown, after "because", if the answer turns out to matter.
 */
export type Guess = (why: string) => boolean;

/** Thrown to end the work on a request whose answer only the server knows. */
export class Unjudged extends Error {
  constructor(readonly answer: HostAnswer) {
    super();
  }
}

export function leaveOpen(why: string): never {
  throw new Unjudged(leftOpenBy(why));
}

/**
 * Answers a request once for each combination of yes and no to its guesses. If all agree, that answer stands. So
 * something unknown leaves only those URLs unchecked that it could change.
 */
export function tryEveryGuess(request: HostRequest, answerWith: (guess: Guess) => HostAnswer): HostAnswer {
  const waiting = [new Map<string, boolean>()];
  let agreed: HostAnswer | undefined;
  let loop: HostAnswer | undefined;
  for (let tries = 1, guesses = waiting.pop(); guesses; tries++, guesses = waiting.pop()) {
    // Each try differs from an earlier one in its last guess.
    const lastGuess = [...guesses.keys()].at(-1) ?? '';
    if (tries > MOST_TRIES) return leftOpenBy(lastGuess);
    const answer = answerOnce(answerWith, guesses, waiting);
    // A site would not have kept a rule that sends a URL to itself, so a guess that leads there is wrong.
    if (leadsToItself(answer, request)) loop ??= answer;
    else if (!agreed) agreed = answer;
    else if (!isSameAnswer(answer, agreed)) return leftOpenBy(lastGuess);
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
