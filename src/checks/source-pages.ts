const GOOGLE = 'https://developers.google.com/search/docs';

/** The pages on which the rules are stated. A check names one as its `source`. */
export const SOURCE_PAGES = {
  protocol: 'https://www.sitemaps.org/protocol.html',
  build: `${GOOGLE}/crawling-indexing/sitemaps/build-sitemap`,
  image: `${GOOGLE}/crawling-indexing/sitemaps/image-sitemaps`,
  video: `${GOOGLE}/crawling-indexing/sitemaps/video-sitemaps`,
  news: `${GOOGLE}/crawling-indexing/sitemaps/news-sitemap`,
  hreflang: `${GOOGLE}/specialty/international/localized-versions`,
  canonical: `${GOOGLE}/crawling-indexing/consolidate-duplicate-urls`,
  robotsMeta: `${GOOGLE}/crawling-indexing/robots-meta-tag`,
  head: `${GOOGLE}/crawling-indexing/valid-page-metadata`,
  scripts: `${GOOGLE}/crawling-indexing/javascript/javascript-seo-basics`,
  googlebot: `${GOOGLE}/crawling-indexing/googlebot`,
  statuses: `${GOOGLE}/crawling-indexing/http-network-errors`,
  robots: 'https://developers.google.com/crawling/docs/robots-txt/robots-txt-spec',
  searchConsole: 'https://support.google.com/webmasters/answer/7451001',
} as const;
