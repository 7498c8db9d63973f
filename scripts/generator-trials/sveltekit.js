import { CONFIG_SENTENCES, objectText, sentence, WRITTEN_SITEMAP_SENTENCES } from '../config-sentences.js';
import { SITE } from '../generator-project.js';
import { ITEMS, NOINDEX, plainHost, UNDER_DOCS } from '../trial-sites.js';

const page = (title, head = '') => `<svelte:head><title>${title}</title>${head}</svelte:head><h1>${title}</h1>`;
const layout = (more = '') => ({ 'src/routes/+layout.js': `export const prerender = true;\n${more}` });
export const sitemap = ({ site = `'${SITE}'`, more = [], date = '' } = {}) => ({
  'src/routes/sitemap.xml/+server.js': `export const prerender = true;
const paths = [${['/', ...ITEMS.map((item) => `/shop/${item}`), ...more].map((path) => `'${path}'`).join(', ')}];
export function GET({ url }) {
  const site = ${site};
  const entries = paths.map((path) => \`<url><loc>\${site}\${path}</loc>${date}</url>\`);
  return new Response(\`<?xml version="1.0" encoding="UTF-8"?>
<urlset xmlns="http://www.sitemaps.org/schemas/sitemap/0.9">\${entries.join('')}</urlset>\`);
}\n`,
});

export default {
  packages: ['@sveltejs/kit', '@sveltejs/adapter-static', '@sveltejs/vite-plugin-svelte', 'svelte', 'vite'],
  build: 'vite build',
  output: 'build',
  prepare: (project) => void project.run('npm pkg set type=module'),
  files: {
    'vite.config.js': `import adapter from '@sveltejs/adapter-static';
import { sveltekit } from '@sveltejs/kit/vite';
export default {
  plugins: [sveltekit(${objectText({ adapter: 'adapter()' }, '  ')})],
};\n`,
    'src/app.html':
      '<!doctype html><html lang="en"><head>%sveltekit.head%</head><body><div>%sveltekit.body%</div></body></html>',
    ...layout(),
    ...sitemap(),
    'src/routes/+page.svelte': page('Home'),
    'src/routes/shop/[item]/+page.js': `export const entries = () => ${JSON.stringify(ITEMS)}.map((item) => ({ item }));
export const load = ({ params }) => params;`,
    'src/routes/shop/[item]/+page.svelte': `<script>let { data } = $props();</script>${page('{data.item}')}`,
    'static/robots.txt': `Sitemap: ${SITE}/sitemap.xml\n`,
    'static/.nojekyll': '',
  },
  sentences: [
    ...CONFIG_SENTENCES,
    ...WRITTEN_SITEMAP_SENTENCES,
    [sentence('Add (export .+?) to FILE'), (project, _, code, file) => project.edit({ file }, /$/, `${code};\n`)],
  ],
  mistakes: {
    'no slash': { cause: 'slash', files: layout("export const trailingSlash = 'always';\n") },
    'plain host': { cause: 'slash', files: plainHost('build') },
    'no origin': { cause: 'site-url', files: sitemap({ site: 'url.origin' }) },
    'local site': { cause: 'site-url', files: sitemap({ site: "'http://localhost:5173'" }) },
    'no base': { cause: 'base-path', files: { 'static/robots.txt': null }, flags: UNDER_DOCS },
    noindex: {
      cause: 'hidden-pages',
      files: { 'src/routes/thanks/+page.svelte': page('Thanks', NOINDEX), ...sitemap({ more: ['/thanks'] }) },
    },
    dates: { cause: 'build-dates', files: sitemap({ date: '<lastmod>${new Date().toISOString()}</lastmod>' }) },
  },
};
