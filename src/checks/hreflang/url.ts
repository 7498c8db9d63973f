import { hasAlternatesToJudge } from '../../model/page.js';
import { resolveAddress } from '../../model/url.js';
import { quote } from '../../model/wording.js';
import { createCheck } from '../check.js';
import { alternate, listing, SITE, url } from '../example.js';

export const hreflangUrl = createCheck({
  id: 'hreflang/url',
  severity: 'error',
  requiredBy: 'google',
  source: 'hreflang',
  title: "An alternate's URL is not absolute",
  why: 'Google needs the scheme and the host of each alternate.',
  remedy: 'Write the whole URL in href.',
  replacesXsd: 'href',
  entry({ alternates }, report) {
    for (const { address, href, hreflang, element } of alternates) {
      if (address && (address.plain || !/%(?![\da-f]{2})/i.test(address.href))) continue;
      const message = `The ${quote(hreflang)} alternate ${href ? `${quote(href)} is not ${address ? 'a valid' : 'an absolute'} URL` : 'has no href'}.`;
      report(element, {
        message,
        subject: hreflang,
        locale: hreflang,
        reason: 'have an alternate without a usable URL',
      });
    }
  },
  page(page, report) {
    if (!hasAlternatesToJudge(page)) return;
    const { url, unusableAlternates = [] } = page;
    for (const { hreflang, href } of unusableAlternates) {
      const meant = href && resolveAddress(href, url)?.href;
      const fault = href ? `is ${quote(href)}, which is no absolute URL` : 'has no href';
      report({
        message: `The ${quote(hreflang)} alternate on the page ${fault}.${meant ? ` Did you mean ${meant}?` : ''}`,
        subject: hreflang,
        locale: hreflang,
        reason: 'have an alternate on the page that is no absolute URL',
      });
    }
  },
  failing: listing(url(SITE, alternate('en', SITE), alternate('fr', '/fr/'))),
  passing: listing(url(SITE, alternate('en', SITE), alternate('fr', 'https://fr.shop.example/'))),
});
