import { CONFIG_SENTENCES, objectText, placeOf } from '../config-sentences.js';
import { SITE } from '../generator-project.js';
import { ITEMS, NEVER_SLASH, plainHost, UNDER_DOCS } from '../trial-sites.js';

const config = (changes, sitemap) => ({
  'docs/.vitepress/config.mts': `export default ${objectText({ title: "'Shop'", sitemap: { hostname: `'${SITE}/'`, ...sitemap }, ...changes })};\n`,
});
const hidden = { 'docs/thanks.md': '---\nhead: [[meta, { name: robots, content: noindex }]]\n---\n# Thanks\n' };
const noRobots = { 'docs/public/robots.txt': null };

export default {
  packages: ['vitepress'],
  build: 'vitepress build docs',
  output: 'docs/.vitepress/dist',
  files: {
    ...config(),
    'docs/index.md': '# Home\n',
    ...Object.fromEntries(ITEMS.map((item) => [`docs/shop/${item}.md`, `# ${item}\n`])),
    'docs/public/robots.txt': `Sitemap: ${SITE}/sitemap.xml\n`,
    'docs/public/.nojekyll': '',
    // The default theme takes several times as long to build.
    'docs/.vitepress/theme/index.js': `import { h } from 'vue';
import { Content } from 'vitepress';
export default { Layout: () => h(Content) };\n`,
  },
  sentences: [
    ...CONFIG_SENTENCES,
    [
      /Append (\.filter.+) to what transformItems returns in (\S+)\./,
      (project, setting, code, file) => project.edit(placeOf(setting, file), /(?=,$)/, code),
    ],
  ],
  mistakes: {
    '.html that the host drops': { cause: 'slash', files: NEVER_SLASH },
    'clean URLs, plain host': {
      cause: 'slash',
      files: { ...config({ cleanUrls: 'true' }), ...plainHost('docs/.vitepress/dist') },
    },
    'sample site': { cause: 'site-url', files: config({}, { hostname: "'https://example.com'" }) },
    'no site': { cause: 'site-url', files: config({ sitemap: undefined }) },
    'base not in hostname': {
      cause: 'base-path',
      files: { ...config({ base: "'/docs/'" }), ...noRobots },
      flags: UNDER_DOCS,
    },
    noindex: { cause: 'hidden-pages', files: hidden },
    'noindex past a transform': {
      cause: 'hidden-pages',
      files: { ...hidden, ...config({}, { transformItems: '(items) => items' }) },
    },
    dates: {
      cause: 'build-dates',
      files: config({}, { transformItems: '(items) => items.map((item) => ({ ...item, lastmod: new Date() }))' }),
    },
  },
};
