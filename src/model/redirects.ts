/** As many as Googlebot follows. */
export const MAX_REDIRECTS = 10;

/** Where redirects lead. */
export interface Trail<Answer> {
  /** The URLs that were redirected to, in order. With a `fault`, the last was not asked for. */
  hops: string[];
  /** The last answer. */
  end: Answer;
  fault?: 'loop' | 'too-long';
}

/** Where an answer redirects to. Undefined ends the trail. */
type TargetOf<Answer> = (answer: Answer) => string | undefined;

/** Follows the redirects from `first`, which is what `url` answered. */
export function followRedirects<Answer>(
  url: string,
  first: Answer,
  targetOf: TargetOf<Answer>,
  ask: (url: string) => Answer,
): Trail<Answer> {
  const trail: Trail<Answer> = { hops: [], end: first };
  for (let next; (next = takeHop(url, trail, targetOf));) trail.end = ask(next);
  return trail;
}

/** The same where asking takes time. `ask` also gets the answer that redirected. */
export async function fetchRedirects<Answer>(
  url: string,
  first: Answer,
  targetOf: TargetOf<Answer>,
  ask: (url: string, from: Answer) => Promise<Answer>,
): Promise<Trail<Answer>> {
  const trail: Trail<Answer> = { hops: [], end: first };
  for (let next; (next = takeHop(url, trail, targetOf));) trail.end = await ask(next, trail.end);
  return trail;
}

/** Adds the next hop to the trail, and gives it if it is to be asked for. */
function takeHop<Answer>(start: string, trail: Trail<Answer>, targetOf: TargetOf<Answer>): string | undefined {
  const to = targetOf(trail.end);
  if (to === undefined) return undefined;
  if (to === start || trail.hops.includes(to)) trail.fault = 'loop';
  else if (trail.hops.length === MAX_REDIRECTS) trail.fault = 'too-long';
  trail.hops.push(to);
  return trail.fault ? undefined : to;
}

/** The URLs that redirected on the way to a trail's last answer. */
export function listRedirecting(url: string, { hops, fault }: Trail<unknown>): string[] {
  return [url, ...hops].slice(0, fault ? -2 : -1);
}
