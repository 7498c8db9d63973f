import { isIndexable, isPage, type Visit } from '../../model/page.js';
import { withComposedAccents } from '../../model/url.js';
import { createCheck } from '../check.js';
import { listing, SITE, url } from '../example.js';

const IF_ONE_PAGE =
  'If they are one page, keep the canonical one. If they are two, keep both: an audit compares them, and then says nothing.';

export const urlNearDuplicate = createCheck({
  id: 'url/near-duplicate',
  severity: 'warning',
  requiredBy: 'house',
  source: 'canonical',
  title: 'Two URLs differ only by a slash, letter case, index.html or Unicode form',
  why: 'They are almost always one page, of which only the canonical address belongs in a sitemap. An audit does not report two that differ in letter case and show different pages, as the articles of a wiki may.',
  remedy: 'Keep the canonical one.',
  needs: ['sitemap', 'lookalikes'],
  listing(page, report, { other, visitOf }) {
    const isCase = differsByCase(page.href, other.href);
    const [shown, otherShown] = isCase ? [digestOf(visitOf(page.href)), digestOf(visitOf(other.href))] : [];
    if (shown && otherShown && shown !== otherShown) return;
    const difference = describeDifference(other.href, page.href);
    report({
      message: `The URL differs from ${other.url} only by ${difference}.`,
      reason: `differ from another only by ${difference}`,
      remedy: isCase && !shown && !otherShown ? IF_ONE_PAGE : undefined,
    });
  },
  failing: listing(url(`${SITE}watches`), url(`${SITE}watches/`)),
  passing: listing(url(`${SITE}watches`), url(`${SITE}straps`)),
});

export function differsByCase(one: string, other: string): boolean {
  return one.toLowerCase() === other.toLowerCase();
}

function digestOf(visit: Visit | undefined): string | undefined {
  return isPage(visit) && isIndexable(visit) ? visit.textDigest : undefined;
}

function describeDifference(one: string, other: string): string {
  if (differsByCase(one, other)) return 'letter case';
  const isComposed = (href: string): boolean => withComposedAccents(href) === href;
  if (isComposed(one) !== isComposed(other)) return 'the Unicode form of an accent (NFC or NFD)';
  return /index\.html?$/i.test(one) || /index\.html?$/i.test(other) ? 'index.html' : 'a closing slash';
}
