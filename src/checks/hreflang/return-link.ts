import { quote } from '../../model/wording.js';
import { createCheck } from '../check.js';
import { alternate, listing, SITE, url } from '../example.js';

const LINKED = [alternate('en', SITE), alternate('fr', `${SITE}fr/`)];

export const hreflangReturnLink = createCheck({
  id: 'hreflang/return-link',
  severity: 'error',
  requiredBy: 'google',
  source: 'hreflang',
  title: 'An alternate does not link back',
  why: 'Google ignores a pair of pages unless each names the other. In an audit the link back may be in a sitemap, in the head or in a Link header.',
  remedy: 'Give every version the same full list of alternates.',
  alternate({ state, href, hreflang, archived, onPage }, report) {
    // A live entry that names an archived one is archive/leak.
    if (state !== 'one-way' || (!onPage && archived.target && !archived.page)) return;
    const link = `The ${quote(hreflang)} alternate ${href}${onPage ? ', which the page itself names,' : ''}`;
    const remark = { subject: href, locale: hreflang, reason: `get no link back from ${quote(hreflang)}` };
    if (onPage?.strayReturn) {
      const remedy = "Move the alternate's hreflang links into its head.";
      report({ ...remark, message: `${link} links back only after its head, where that does not count.`, remedy });
    } else if (onPage?.doubtful) {
      report({
        ...remark,
        message: `${link} has no hreflang of its own. Its sitemaps, which may link back, were not read.`,
        remedy: `Give every version the same full list of alternates. If the sitemaps of ${new URL(href).origin} have it, name that site as a second target.`,
        severity: 'warning',
      });
    } else report({ ...remark, message: `${link} does not name this URL in return.` });
  },
  needs: ['sitemap', 'alternate-sitemaps', 'return-links'],
  failing: listing(url(SITE, ...LINKED), url(`${SITE}fr/`)),
  passing: listing(url(SITE, ...LINKED), url(`${SITE}fr/`, ...LINKED)),
});
