import { CONFIG_SENTENCES, objectText } from '../config-sentences.js';
import { SITE } from '../generator-project.js';
import { germanSite, plainHost, UNDER_DOCS } from '../trial-sites.js';
import { NEXT_APP, nextConfig, THANKS } from './next.js';

const GOOD = { siteUrl: `'${SITE}'`, outDir: "'out'", generateRobotsTxt: 'true', autoLastmod: 'false' };
const config = (changes) => ({
  'next-sitemap.config.js': `module.exports = ${objectText({ ...GOOD, ...changes })};\n`,
});

export default {
  packages: ['next', 'next-sitemap', 'react', 'react-dom'],
  build: 'next build && next-sitemap',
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
    dates: { cause: 'build-dates', files: config({ autoLastmod: undefined }) },
  },
};
