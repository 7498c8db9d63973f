import { CONFIG_SENTENCES, objectText } from '../config-sentences.js';
import { SITE } from '../generator-project.js';
import { ITEMS, NEVER_SLASH, NOINDEX, plainHost, UNDER_DOCS } from '../trial-sites.js';

const config = (changes, site) => ({
  'nuxt.config.ts': `export default defineNuxtConfig(${objectText({
    modules: "['@nuxtjs/sitemap']",
    site: { url: `'${SITE}'`, trailingSlash: 'true', ...site },
    ...changes,
  })});\n`,
});
const page = (title, head = '') =>
  `<template><div><Head><Title>${title}</Title>${head}</Head><h1>${title}</h1></div></template>`;

export default {
  packages: ['nuxt', '@nuxtjs/sitemap'],
  build: 'nuxt generate',
  output: '.output/public',
  files: {
    ...config(),
    'app/pages/index.vue': page('Home'),
    ...Object.fromEntries(ITEMS.map((item) => [`app/pages/shop/${item}.vue`, page(item)])),
    'public/robots.txt': `Sitemap: ${SITE}/sitemap.xml\n`,
    'public/.nojekyll': '',
  },
  sentences: CONFIG_SENTENCES,
  mistakes: {
    'no slash': { cause: 'slash', files: config({}, { trailingSlash: undefined }) },
    'slash that the host drops': { cause: 'slash', files: NEVER_SLASH },
    'flat files, plain host': {
      cause: 'slash',
      files: {
        ...config({ nitro: { prerender: { autoSubfolderIndex: 'false' } } }, { trailingSlash: undefined }),
        ...plainHost('.output/public'),
      },
    },
    'no site': { cause: 'site-url', files: config({}, { url: undefined }) },
    'no base': { cause: 'base-path', files: { 'public/robots.txt': null }, flags: UNDER_DOCS },
    noindex: {
      cause: 'hidden-pages',
      files: { 'app/pages/thanks.vue': page('Thanks', NOINDEX.replace('meta', 'Meta')) },
    },
    dates: { cause: 'build-dates', files: config({ sitemap: { autoLastmod: 'true' } }) },
  },
};
