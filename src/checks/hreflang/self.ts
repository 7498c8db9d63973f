import { attributeOf } from '../../model/element.js';
import { hasAlternatesToJudge, isSameUrl } from '../../model/page.js';
import { resolveAddress } from '../../model/url.js';
import { createCheck } from '../check.js';
import { alternate, listing, SITE, url } from '../example.js';
import { hasFaultyRel } from './rel.js';

export const hreflangSelf = createCheck({
  id: 'hreflang/self',
  severity: 'warning',
  requiredBy: 'google',
  source: 'hreflang',
  title: 'A URL does not list itself among its alternates',
  why: 'Google asks each version of a page to list itself as well as the others.',
  remedy: "Add an xhtml:link for the entry's own URL and language.",
  entry({ alternates, address, loc, element }, report) {
    if (alternates.length === 0 || !address || !loc) return;
    // One that is relative or damaged has been reported already.
    const isSelf = alternates.some(
      (link) =>
        link.element.damaged || (link.address ?? resolveAddress(link.href ?? '', address.href))?.href === address.href,
    );
    if (isSelf) return;
    const links = element.children.filter(hasFaultyRel).map((link) => attributeOf(link, 'href') ?? '');
    if (links.some((href) => resolveAddress(href, address.href)?.href === address.href)) return;
    report(loc, { message: 'None of the alternates is the URL itself.', reason: 'do not list themselves' });
  },
  page(page, report, { alternates }) {
    if (!hasAlternatesToJudge(page)) return;
    // Alternates in the sitemap either include the URL or have been reported.
    if (
      alternates.length > 0 ||
      [...page.alternates, ...(page.faultyRels ?? [])].some(({ href }) => isSameUrl(href, page.url))
    )
      return;
    report({
      message: 'None of the alternates on the page is the page itself.',
      reason: 'do not list themselves on the page',
      remedy: 'Add a <link rel="alternate"> for the page\'s own URL and language.',
    });
  },
  failing: listing(url(SITE, alternate('fr', 'https://fr.shop.example/'))),
  passing: listing(url(SITE, alternate('en', SITE), alternate('fr', 'https://fr.shop.example/'))),
});
