import { Counter } from '../../model/counter.js';
import type { OldUrl, OldUrlVerdict } from '../../model/old-url.js';
import { type Address, parseAddress } from '../../model/url.js';
import type { LeftOut } from './left-out.js';
import { loosen, type Move } from './rule.js';

/** More temporary redirects than this to one page look like a login or a page for sold-out goods. */
const MOST_SHARING = 3;
const MOST_HOPS = 20;
const SOUND_END: readonly OldUrlVerdict[] = ['moved', 'chain', 'temporary'];

/** Where each old URL should lead, whatever the host. `scope` is left empty. `addresses` are of all old URLs. */
export function findMoves(
  oldUrls: readonly OldUrl[],
  listed: ReadonlySet<string>,
  leftOut: LeftOut,
): { moves: Move[]; addresses: Address[] } {
  const sharing = new Counter();
  for (const old of oldUrls) if (old.verdict === 'temporary') sharing.add(endOf(old) ?? '');
  const isRedirected = findRedirectedSections(oldUrls);
  const moves = new Map<string, Move>();
  const addresses: Address[] = [];
  for (const old of oldUrls) {
    const { url, verdict, status, expectedUrl, clicks = 0 } = old;
    const [from, to] = [parseAddress(url), parseAddress(targetOf(old) ?? '')];
    if (from) addresses.push(from);
    // A plan may name the URLs that stay, too.
    if (!from || !to || from.href === to.href) continue;
    const works = verdict === 'moved' && (expectedUrl === undefined || endOf(old) === to.href);
    const isOptional = works && expectedUrl === undefined;
    const isServed = status !== undefined && status < 300;
    const mayBeOnPurpose = !listed.has(to.href) || (sharing.get(to.href) ?? 0) > MOST_SHARING;
    if (listed.has(from.href)) leftOut.add('page', url);
    else if (verdict === 'temporary' && expectedUrl === undefined && mayBeOnPurpose) leftOut.add('temporary', url);
    else if (verdict === 'unchecked' && expectedUrl === undefined && isRedirected(url)) leftOut.add('unasked', url);
    // The host redirects the other spellings of a served page back to it, so a rule to one of those would loop.
    else if (isServed && !listed.has(to.href) && !from.query && loosen(from.href) === loosen(to.href))
      leftOut.add('loop', url);
    else {
      // An existing redirect may be hiding a file, so the rule that replaces it must be forced too.
      const isForced = status === undefined ? expectedUrl !== undefined : status < 400;
      moves.set(from.href, {
        from,
        to,
        clicks,
        scope: '',
        isForced,
        works,
        isOptional,
        needsEmptyQuery: false,
        coversAllSpellings: false,
      });
    }
  }
  return { moves: shorten(moves, leftOut), addresses };
}

/** Whether most of the checked old URLs in a URL's first folder lead somewhere sound. */
function findRedirectedSections(oldUrls: readonly OldUrl[]): (url: string) => boolean {
  const sectionOf = (url: string): string => /^[^/]*\/\/[^/]*\/(?:[^/?]*\/(?=[^?]))?/.exec(url)?.[0] ?? '';
  const balance = new Counter();
  for (const { url, verdict } of oldUrls)
    if (verdict !== 'unchecked') balance.add(sectionOf(url), SOUND_END.includes(verdict) ? 1 : -1);
  return (url) => (balance.get(sectionOf(url)) ?? 0) > 0;
}

export function targetOf(old: OldUrl): string | undefined {
  const { verdict, expectedUrl, suggestedUrl, confidence } = old;
  if (expectedUrl !== undefined) return expectedUrl;
  if (SOUND_END.includes(verdict)) return endOf(old);
  // A page that was taken away on purpose is redirected only by a plan.
  return confidence === 'high' && verdict !== 'gone' ? suggestedUrl : undefined;
}

/** Where its redirects end, without its own query if they only passed that on. */
function endOf({ url, finalUrl }: OldUrl): string | undefined {
  const query = /\?.*/.exec(url)?.[0];
  return query !== undefined && finalUrl?.endsWith(query) ? finalUrl.slice(0, -query.length) : finalUrl;
}

/** Sends a URL whose target moves on to the end, in one step. */
function shorten(moves: ReadonlyMap<string, Move>, leftOut: LeftOut): Move[] {
  return [...moves.values()].flatMap((move) => {
    let { to } = move;
    for (let hops = 0, next = moves.get(to.href); next; next = moves.get(to.href)) {
      ({ to } = next);
      if (++hops < MOST_HOPS) continue;
      leftOut.add('loop', move.from.href);
      return [];
    }
    return to === move.to ? move : { ...move, to };
  });
}
