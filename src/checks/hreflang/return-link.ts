import { isXDefault } from '../../model/page.js';
import { localePrefixOf } from '../../model/template.js';
import { originAndPath } from '../../model/url.js';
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
  alternate({ state, href, hreflang, from, isOnlyDefault, archived, onPage }, report) {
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
    } else {
      // A page that many others name cannot name them all in return.
      const isShared = isOnlyDefault || (isHome(href) && !isHome(from));
      const remedy = isShared ? adviseOnOwnVersion(hreflang) : undefined;
      report({ ...remark, message: `${link} does not name this URL in return.`, remedy });
    }
  },
  needs: ['sitemap', 'alternate-sitemaps', 'return-links'],
  failing: listing(url(SITE, ...LINKED), url(`${SITE}fr/`)),
  passing: listing(url(SITE, ...LINKED), url(`${SITE}fr/`, ...LINKED)),
});

/** Of a site or of one of its locales. */
function isHome(href: string): boolean {
  const path = originAndPath(href).path.replace(/(?:index[\w-]*)?\.html?$/, '');
  return path.length <= localePrefixOf(path).length + 1;
}

function adviseOnOwnVersion(hreflang: string): string {
  return isXDefault(hreflang)
    ? "Make x-default name the page's own default version, such as the one in the site's main language. The home page can be the x-default only of its own versions."
    : "Make each alternate name the page's own version in that language, and not a home page. Leave a language out where the page has no such version. If that home page is its version, give it the same list.";
}
