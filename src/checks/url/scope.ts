import { parseAddress } from '../../model/url.js';
import { createCheck } from '../check.js';
import { listing, SITE, url } from '../example.js';
import { scopeRemark } from './origin-facts.js';

export const urlScope = createCheck({
  id: 'url/scope',
  severity: 'error',
  requiredBy: 'protocol',
  source: 'protocol',
  title: 'A URL has another scheme, host or port than its site',
  why: 'A sitemap may list only its own scheme, host and port. Engines drop the rest: Search Console says "URL not allowed".',
  remedy:
    "Correct the URL, or move it to that site's sitemap. To host a sitemap elsewhere, name it in the listed site's robots.txt.",
  listing({ origin, file }, report, { namedOrigins }) {
    const remark = scopeRemark(origin, file, namedOrigins);
    if (remark) report(remark);
  },
  file(file, report, { namedOrigins }) {
    for (const { url: subject, line, column } of file.children.map(({ mention }) => mention)) {
      const address = parseAddress(subject);
      const remark = address && scopeRemark(address.origin, file, namedOrigins);
      if (remark) report({ message: remark.message, remedy: remark.remedy, subject, line, column });
    }
  },
  needs: ['sitemap', 'allowed-hosts'],
  failing: { ...listing(url(SITE), url('http://www.shop.example/watches')), options: { baseUrl: SITE } },
  passing: { ...listing(url(SITE), url(`${SITE}watches`)), options: { baseUrl: SITE } },
});
