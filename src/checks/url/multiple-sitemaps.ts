import { createCheck } from '../check.js';
import { SITE, url, urlset } from '../example.js';

export const urlMultipleSitemaps = createCheck({
  id: 'url/multiple-sitemaps',
  severity: 'info',
  requiredBy: 'house',
  title: 'A URL is in several sitemaps',
  why: 'That is allowed, and a "new arrivals" sitemap does it on purpose, but it blurs the figures for each sitemap. A news entry, and a repeat that the layout asks for, are not reported.',
  remedy: 'List each URL, with its images and videos, in one sitemap, to have Search Console count it once.',
  listing(page, report, set) {
    if (page.id === page.first || set.earlierInFile(page) >= 0) return;
    // That is url/unstable-paging.
    if (set.isInOverlap(page)) return;
    const { file, hasNews } = set.get(page.first);
    // An article leaves the news sitemap after two days, so it needs its other entry.
    if (hasNews !== page.hasNews) return;
    // That is archive/leak.
    if (file.archive !== page.file.archive) return;
    // The layout asks for the repeat.
    if (file.group !== page.file.group && (file.group?.also || page.file.group?.also)) return;
    // A text sitemap beside a layout's files repeats them all.
    if ((file.group ?? page.file.group) && (file.kind === 'text' || page.file.kind === 'text')) return;
    report({ message: `The URL is also listed in ${file.location}.`, reason: 'are also in another sitemap' });
  },
  failing: { files: { 'a.xml': urlset(url(SITE)), 'b.xml': urlset(url(SITE)) } },
  passing: { files: { 'a.xml': urlset(url(SITE)), 'b.xml': urlset(url(`${SITE}watches`)) } },
});
