import type { RootCause } from '../../model/finding.js';
import { canonicalsOf, isLive, isPage, isSameUrl, type Page, trailOf } from '../../model/page.js';
import type { PageContext } from '../context.js';

export const CANONICAL_LOOP: RootCause = { check: 'page/canonical', reason: 'name a canonical that redirects back' };

/** The page's canonical, if that only redirects to the page again. Listing it would trade one fault for another. */
export function findLoopingCanonical(page: Page, visitOf: PageContext['visitOf']): string | undefined {
  const [href, other] = isLive(page) ? canonicalsOf(page) : [];
  const named = href !== undefined && other === undefined ? visitOf(href) : undefined;
  if (!isPage(named)) return undefined;
  const end = trailOf(named, visitOf).hops.at(-1);
  return end !== undefined && isSameUrl(end, page.url) ? href : undefined;
}
