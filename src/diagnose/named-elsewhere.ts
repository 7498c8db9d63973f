import { escapePattern } from '../model/pattern.js';
import { parseAddress } from '../model/url.js';
import { agreedOn, type Diagnosis, type Evidence, publicUrlOf } from './evidence.js';

/**
 * robots.txt sends the run to another origin for its sitemaps, so nothing was read. That is no fault in itself: it
 * shows an old site URL only where the pages give that origin as their own too.
 */
export function diagnoseNamedElsewhere({ site, entries }: Evidence): Diagnosis | undefined {
  const siteUrl = publicUrlOf(site);
  if (entries > 0 || siteUrl === undefined || site.robots?.state !== 'read') return undefined;
  const origin = agreedOn(site.robots.robots.sitemaps.map(({ url }) => parseAddress(url)?.origin));
  if (origin === undefined || siteUrl.startsWith(`${origin}/`)) return undefined;
  const start = escapePattern(origin);
  return {
    title: `The site was built for ${origin}, and is at ${siteUrl}`,
    symptom: { siteUrl, listedUrl: `${origin}/`, paths: [] },
    faults: [],
    alternative: `If the site is at ${origin}, audit it under that address instead.`,
    // A WordPress home page has no canonical, but links to its API.
    inPage: new RegExp(String.raw`<link rel=["']?(?:canonical|https://api\.w\.org/)["']? href=["']?${start}/`),
  };
}
