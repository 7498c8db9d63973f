import { expect, test } from 'vitest';
import { news, url, urlset } from '../../src/checks/example.js';
import { jsonLd } from '../support/page-content.js';
import { auditShop, canonicalTo, FR, html, UK, urlsOf } from '../support/shop.js';
import { hoursAgo, NOW } from '../support/suite.js';

const article = (more = {}) => jsonLd({ '@type': 'NewsArticle', datePublished: hoursAgo(5), ...more });
const tagged = (type) =>
  `<meta property="og:type" content="${type}"><meta property="article:published_time" content="${hoursAgo(5)}">`;
const LISTED = urlset(url(`${UK}journal/listed`, news(hoursAgo(3))));

async function missing(head, { path = 'journal/story', sitemap = LISTED, more = '' } = {}) {
  const result = await auditShop(
    {
      '/robots.txt': `Sitemap: ${UK}sitemap.xml\nSitemap: ${UK}news.xml\n${more}`,
      '/news.xml': sitemap,
      '/journal/listed': html(sitemap === LISTED ? article() : ''),
      [`/${path}`]: html(head, '<h1>A new diver</h1>'),
    },
    { now: NOW },
  );
  return urlsOf(result, 'news/missing');
}

test.each([
  ['a news article', article()],
  ['one of 47 hours', article({ datePublished: hoursAgo(47) })],
  ['one of yesterday, without a time', article({ datePublished: '2026-06-14' })],
  [
    'one in a graph',
    jsonLd({
      '@graph': [
        { '@type': 'Article', datePublished: hoursAgo(5), mainEntityOfPage: { '@id': `${UK}journal/story/` } },
      ],
    }),
  ],
  ['one with only Open Graph tags', tagged('article')],
  [
    'one in microdata',
    `<div itemscope itemtype="https://schema.org/NewsArticle"><meta itemprop="datePublished" content="${hoursAgo(5)}"></div>`,
  ],
  ['one on a site whose news sitemap is empty', article(), { sitemap: urlset() }],
  ['news in a section that the news sitemap has forgotten', article(), { path: 'sport/story' }],
])('finds %s', async (_, head, options = {}) => {
  expect(await missing(head, options)).toEqual([UK + (options.path ?? 'journal/story')]);
});

test.each([
  ['an article of 49 hours', article({ datePublished: hoursAgo(49), dateModified: hoursAgo(2) })],
  ['one of ten minutes', article({ datePublished: hoursAgo(1 / 6) })],
  ['one of today, which may be of this minute', article({ datePublished: '2026-06-15' })],
  ['one that is noindex', `${article()}<meta name="robots" content="noindex">`],
  ['one that is kept from Google News', `${article()}<meta name="googlebot-news" content="noindex">`],
  ['one that is not canonical', article() + canonicalTo(`${UK}journal/listed`)],
  ['a page that is no article', article({ '@type': 'WebPage' })],
  ['a product with the tags of an article', tagged('article') + jsonLd({ '@type': 'Product' })],
  ['a page of another Open Graph type', tagged('website')],
  ['a listing with the data of its lead', article({ url: `${UK}journal/listed` })],
  ['a listing of several', article({ headline: 'A' }) + article({ headline: 'B' })],
  ['the home page', article(), { path: '' }],
  ['a post of a blog beside the news', article({ '@type': 'BlogPosting' }), { path: 'blog/story' }],
  ['a site whose news.xml is an ordinary sitemap', article(), { sitemap: urlset(url(`${UK}journal/listed`)) }],
  ['a host other than that of the news', article(), { sitemap: urlset(url(`${FR}a`, news(hoursAgo(3)))) }],
  ['a site with a sitemap that went unread', article(), { more: `Sitemap: ${UK}news-2.xml\n` }],
])('passes over %s', async (_, head, options) => {
  expect(await missing(head, options)).toEqual([]);
});
