import { CONFIG_SENTENCES, objectText } from '../config-sentences.js';
import { SITE } from '../generator-project.js';
import { germanSite, ITEMS, plainHost, UNDER_DOCS } from '../trial-sites.js';
import { NEXT_APP, nextConfig, THANKS } from './next.js';

const GOOD = { siteUrl: `'${SITE}'`, outDir: "'out'", generateRobotsTxt: 'true', autoLastmod: 'false' };
const config = (changes) => ({
  'next-sitemap.config.js': `module.exports = ${objectText({ ...GOOD, ...changes })};\n`,
});

// What the build before left in public/, and so what this one exports.
const STALE = {
  'public/robots.txt': `Sitemap: ${SITE}/sitemap.xml\n`,
  'public/sitemap.xml': `<?xml version="1.0" encoding="UTF-8"?>
<urlset xmlns="http://www.sitemaps.org/schemas/sitemap/0.9">${['', ...ITEMS.map((item) => `shop/${item}`)]
    .map((path) => `<url><loc>${SITE}/${path}</loc><lastmod>2024-05-01T10:00:00Z</lastmod></url>`)
    .join('')}</urlset>`,
};

export default {
  packages: ['next', 'next-sitemap', 'react', 'react-dom'],
  build: 'next build',
  after: { command: 'next-sitemap', config: 'next-sitemap.config.js', reads: '.next' },
  output: 'out',
  files: { ...NEXT_APP, ...config() },
  sentences: CONFIG_SENTENCES,
  mistakes: {
    'slash without folders': { cause: 'slash', files: config({ trailingSlash: 'true' }) },
    'plain host': { cause: 'slash', files: plainHost('out') },
    'sample site': { cause: 'site-url', files: config({ siteUrl: "process.env.SITE_URL || 'https://example.com'" }) },
    'base not in siteUrl': { cause: 'base-path', files: nextConfig({ basePath: "'/docs'" }), flags: UNDER_DOCS },
    noindex: { cause: 'hidden-pages', files: THANKS },
    'unnamed sitemap': { cause: 'locale-sitemaps', files: germanSite('public') },
    'dates, written after the export': {
      cause: 'build-dates',
      files: { ...config({ autoLastmod: undefined, outDir: undefined }), ...STALE },
    },
    dates: { cause: 'build-dates', files: config({ autoLastmod: undefined }) },
  },
};
