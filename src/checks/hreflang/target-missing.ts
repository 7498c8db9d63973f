import type { RootCause } from '../../model/finding.js';
import { quote } from '../../model/wording.js';
import { createCheck } from '../check.js';
import { alternate, listing, SITE, url } from '../example.js';

const LINKED = [alternate('en', SITE), alternate('fr', `${SITE}fr/`)];

export function unlistedAlternate(hreflang: string): RootCause {
  return { check: 'hreflang/target-missing', reason: `name an unlisted ${quote(hreflang)} page` };
}

export const hreflangTargetMissing = createCheck({
  id: 'hreflang/target-missing',
  severity: 'error',
  requiredBy: 'google',
  source: 'hreflang',
  title: 'An alternate is in no sitemap',
  why: "Each version needs an entry of its own that links back. Often the page does not exist in that country at all. It is reported only if all the sitemaps of the alternate's site were read. An audit also accepts a link back from the alternate's own page. An x-default may redirect by language, so it is reported only by an audit that fetches it.",
  remedy: 'Drop the alternate where the page does not exist; list the page where it does.',
  alternate({ state, href, hreflang, archived }, report) {
    if (state !== 'missing' || archived.target) return;
    const message = `The ${quote(hreflang)} alternate ${href} is in no sitemap of its site.`;
    report({ message, subject: href, locale: hreflang, reason: unlistedAlternate(hreflang).reason });
  },
  needs: ['sitemap', 'alternate-sitemaps'],
  failing: listing(url(SITE, ...LINKED)),
  passing: listing(url(SITE, ...LINKED), url(`${SITE}fr/`, ...LINKED)),
});
