import { withoutTracking } from './tracking.js';

/** What the paths of two spellings of one page often differ in. */
export const PAGE_ENDING = /(\/index\.html?|\.html?|\/)$/i;

/**
 * What is left of a URL, or of a path, without the parts that people get wrong when they look one up: the scheme, `www`,
 * the closing slash or `.html`, the case, and tracking parameters.
 */
export function looseForm(url: string): string {
  const [place = '', query] = withoutTracking(url)
    .toLowerCase()
    .split(/\?(.*)/s);
  return place.replace(/^(https?:\/\/)?(www\.)?/, '').replace(PAGE_ENDING, '') + (query ? `?${query}` : '');
}
