import { hasAlternatesToJudge, isSameUrl, type PageAlternate } from '../../model/page.js';
import { quote } from '../../model/wording.js';
import { createCheck } from '../check.js';
import { alternate, listing, SITE, url } from '../example.js';
import type { Remark } from '../report.js';

export const hreflangConflict = createCheck({
  id: 'hreflang/conflict',
  severity: 'error',
  requiredBy: 'google',
  source: 'hreflang',
  title: 'One hreflang code names two URLs',
  why: 'Google cannot tell which page is meant for that audience.',
  remedy: 'Keep one URL for each code, and add a region where two pages share a language.',
  entry({ alternates }, report) {
    if (alternates.length < 2) return;
    const named = new Map<string, string>();
    for (const { address, hreflang, element } of alternates) {
      if (!address) continue;
      const remark = addAlternate(named, { hreflang, href: address.href });
      if (remark) report(element, remark);
    }
  },
  page(page, report) {
    if (!hasAlternatesToJudge(page)) return;
    const named = new Map<string, string>();
    for (const alternate of page.alternates) {
      const remark = addAlternate(named, alternate, ' on the page');
      if (remark) report(remark);
    }
  },
  failing: listing(url(SITE, alternate('en', SITE), alternate('en', 'https://us.shop.example/'))),
  passing: listing(url(SITE, alternate('en-GB', SITE), alternate('en-US', 'https://us.shop.example/'))),
});

/** Notes the URL of a code in `named`, or gives a remark if the code has another already. */
function addAlternate(named: Map<string, string>, { hreflang, href }: PageAlternate, where = ''): Remark | undefined {
  const code = hreflang.toLowerCase();
  const earlier = named.get(code);
  if (earlier === undefined) named.set(code, href);
  if (earlier === undefined || isSameUrl(earlier, href)) return undefined;
  return {
    message: `${quote(hreflang)}${where} names both ${earlier} and ${href}.`,
    subject: hreflang,
    locale: hreflang,
    reason: `name two URLs for ${quote(hreflang)}${where}`,
  };
}
