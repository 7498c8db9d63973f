import { headerOf } from '../model/served.js';
import type { Unchecked } from '../model/unchecked.js';
import { robotsRules } from '../parse/html/directives.js';
import type { SiteResponse } from './answer.js';

export const JOINED_ROBOTS_HEADERS: Unchecked = {
  code: 'unreadable',
  reason:
    'its X-Robots-Tag headers arrived joined, so its noindex may be for one other crawler or for all (put the rules for all crawlers first)',
};

/**
 * Whether joined headers may hide a noindex. As one header, `bingbot: nofollow, noindex` applies only to Bing. As two,
 * its `noindex` applies to Googlebot too.
 */
export function mayHideNoindex(response: SiteResponse, now: number): boolean {
  if (!response.joinedHeaders || response.status >= 300) return false;
  const parts = headerOf(response, 'x-robots-tag').split(', ');
  return parts.some((_, at) => at > 0 && robotsRules(parts.slice(at, at + 3).join(', '), now).noindex.has('googlebot'));
}
