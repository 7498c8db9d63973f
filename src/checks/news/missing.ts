import { HOUR, ZONES } from '../../model/dates.js';
import { looksMissing } from '../../model/error-page.js';
import { parseLenientDate } from '../../model/lenient-date.js';
import { LIMITS } from '../../model/limits.js';
import { isIndexable } from '../../model/page.js';
import { localePrefixOf } from '../../model/template.js';
import { pathAndQueryOf } from '../../model/url.js';
import { createCheck } from '../check.js';
import { type CheckExample, news, SITE, url } from '../example.js';
import { audited, html } from '../page/page-example.js';

/** A sitemap that is cached, or written by a job, needs a while to list an article. */
const GRACE = HOUR;

const PUBLISHED = '2026-06-15T06:00:00Z';
const story = (headline: string): string =>
  html(
    `<script type="application/ld+json">{"@type": "NewsArticle", "datePublished": "${PUBLISHED}"}</script>`,
    `<h1>${headline}</h1>`,
  );
const stories = (...second: string[]): CheckExample =>
  audited({ 'diver.html': story('A new diver'), 'strap.html': story('A new strap') }, [
    url(`${SITE}diver.html`, news(PUBLISHED)),
    url(`${SITE}strap.html`, ...second),
  ]);

export const newsMissing = createCheck({
  id: 'news/missing',
  title: 'A fresh article is not in the news sitemap',
  severity: 'warning',
  requiredBy: 'google',
  source: 'news',
  why: 'The site has a news sitemap, and this page says that it is an article of the last 48 hours. Google may find it only when it is no longer news.',
  remedy:
    'Update the news sitemap whenever an article is published, and check that it covers every section. If the page is not meant for Google News, give it <meta name="googlebot-news" content="noindex">.',
  needs: ['pages', 'article'],
  failing: stories(),
  passing: stories(news(PUBLISHED)),
  page(page, report, { news: scope, hasNews, entries }) {
    const { article, url: href, noindexFor = [] } = page;
    if (hasNews || !article || !scope || !(article.isNews || scope.coversSection)) return;
    if (!isIndexable(page) || looksMissing(page) || noindexFor.some(({ crawler }) => crawler === 'googlebot-news'))
      return;
    // A home page may carry the data of its lead story.
    const path = pathAndQueryOf(href).replace(/\/$/, '');
    if (localePrefixOf(path) === path || href === entries[0]?.file.site.baseUrl) return;

    const { now } = scope;
    const date = parseLenientDate(article.published);
    if (!date || date.guessed === 'order') return;
    // A time without a zone may be earlier than it reads.
    const earliest = date.start - (date.guessed === 'zone' ? ZONES.east : 0);
    if (now - earliest >= LIMITS.newsHours * HOUR || now - date.end < GRACE) return;
    report({
      message: `The article was published on ${article.published}, and ${scope.sitemap} does not list it as news`,
      reason: 'are articles of the last 48 hours that no news sitemap lists',
    });
  },
});
