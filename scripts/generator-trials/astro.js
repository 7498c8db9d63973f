import { CONFIG_SENTENCES, objectText } from '../config-sentences.js';
import { SITE } from '../generator-project.js';

const page = (title, head = '') => `<html lang="en"><head><title>${title}</title>${head}
<meta name="generator" content={Astro.generator} /></head><body><h1>${title}</h1></body></html>`;
const config = (changes) => ({
  'astro.config.mjs': `import sitemap from '@astrojs/sitemap';
export default ${objectText({ site: `'${SITE}'`, integrations: '[sitemap()]', ...changes })};\n`,
});

export default {
  packages: ['astro', '@astrojs/sitemap'],
  build: 'astro build',
  output: 'dist',
  files: {
    ...config(),
    'src/pages/index.astro': page('Home'),
    'src/pages/boots.astro': page('Boots'),
    'src/pages/care/leather.astro': page('Leather'),
    'public/robots.txt': `Sitemap: ${SITE}/sitemap-index.xml\n`,
    'public/.nojekyll': '',
  },
  sentences: CONFIG_SENTENCES,
  mistakes: {
    'no slash': { cause: 'slash', files: config({ trailingSlash: "'never'" }) },
    'sample site': { cause: 'site-url', files: config({ site: "'https://example.com'" }) },
  },
};
