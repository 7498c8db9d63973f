import { CONFIG_SENTENCES, objectText, placeOf, sentence } from '../config-sentences.js';
import { SITE } from '../generator-project.js';
import { ALWAYS_SLASH, germanSite, ITEMS, NEVER_SLASH, NOINDEX, plainHost, UNDER_DOCS } from '../trial-sites.js';

const page = (title, head = '') => `<html lang="en"><head><title>${title}</title>${head}
<meta name="generator" content={Astro.generator} /></head><body><h1>${title}</h1></body></html>`;
const config = (changes, options = '') => ({
  'astro.config.mjs': `import sitemap from '@astrojs/sitemap';
export default ${objectText({ site: `'${SITE}'`, integrations: `[sitemap(${options})]`, ...changes })};\n`,
});
const flat = config({ build: { format: "'file'" } });
const hidden = { 'src/pages/thanks.astro': page('Thanks', NOINDEX) };

export default {
  packages: ['astro', '@astrojs/sitemap'],
  build: 'astro build',
  output: 'dist',
  files: {
    ...config(),
    'src/pages/index.astro': page('Home'),
    ...Object.fromEntries(ITEMS.map((item) => [`src/pages/shop/${item}.astro`, page(item)])),
    'public/robots.txt': `Sitemap: ${SITE}/sitemap-index.xml\n`,
    'public/.nojekyll': '',
  },
  sentences: [
    ...CONFIG_SENTENCES,
    [
      sentence('Make filter in (\\S+) also require (.+\\))\\.'),
      (project, setting, file, test) => project.edit(placeOf(setting, file), '(page) => ', `(page) => ${test} && `),
    ],
  ],
  mistakes: {
    'no slash': { cause: 'slash', files: config({ trailingSlash: "'never'" }) },
    'slash that the host drops': { cause: 'slash', files: NEVER_SLASH },
    'flat files, host adds a slash': { cause: 'slash', files: { ...flat, ...ALWAYS_SLASH } },
    'flat files, plain host': { cause: 'slash', files: { ...flat, ...plainHost('dist') } },
    'sample site': { cause: 'site-url', files: config({ site: "'https://example.com'" }) },
    'local site': { cause: 'site-url', files: config({ site: "'http://localhost:4321'" }) },
    'no site': { cause: 'site-url', files: config({ site: undefined }) },
    'no base': { cause: 'base-path', files: { 'public/robots.txt': null }, flags: UNDER_DOCS },
    noindex: { cause: 'hidden-pages', files: hidden },
    'noindex past a filter': {
      cause: 'hidden-pages',
      files: { ...hidden, ...config({}, "{ filter: (page) => !page.includes('/cart/') }") },
    },
    'unnamed sitemap': { cause: 'locale-sitemaps', files: germanSite('public') },
    dates: { cause: 'build-dates', files: config({}, '{ lastmod: new Date() }') },
  },
};
