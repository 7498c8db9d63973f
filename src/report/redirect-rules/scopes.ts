import { mostFrequent } from '../../model/counter.js';
import { memoize } from '../../model/memoize.js';
import { type Dialect, hostOf, type Move } from './rule.js';

/** Which host a rule for the URLs of an origin must name. */
export interface Scopes {
  /** Empty where the rule names none, and undefined where the host has no rule for that origin. */
  ofRule: (origin: string) => string | undefined;
  /** The scope of the rules that could catch a URL. */
  ofUrl: (origin: string) => string;
  isOwn: (origin: string) => boolean;
}

/** `siteUrls` are those of the audited sites. */
export function findScopes(siteUrls: readonly string[], moves: readonly Move[], { hasDomains }: Dialect): Scopes {
  const own = new Set(siteUrls.map((url) => new URL(url).host));
  const isOwn = (origin: string): boolean => own.has(hostOf(origin));
  if (hasDomains) {
    const scopeOf = memoize((origin) => (own.size === 1 && isOwn(origin) ? '' : hostOf(origin)));
    return { ofRule: scopeOf, ofUrl: scopeOf, isOwn };
  }
  // The host's rules cannot name a domain, so they are written for the site with the most moves. They must still not
  // catch the pages of the other sites, which may be in the same deploy.
  const bare = (host: string): string => host.replace(/^www\./, '');
  const main =
    mostFrequent(moves.flatMap(({ from }) => (isOwn(from.origin) ? hostOf(from.origin) : []))) ?? [...own][0];
  const isMain = memoize((origin) =>
    isOwn(origin) ? hostOf(origin) === main : bare(hostOf(origin)) === bare(main ?? ''),
  );
  return {
    ofRule: (origin) => (isMain(origin) ? '' : undefined),
    ofUrl: (origin) => (isMain(origin) || isOwn(origin) ? '' : hostOf(origin)),
    isOwn: (origin) => isMain(origin) || isOwn(origin),
  };
}
