import { CONFIG_SENTENCES, objectText, placeOf } from '../config-sentences.js';
import { SITE } from '../generator-project.js';
import { ITEMS, NEVER_SLASH, plainHost, UNDER_DOCS } from '../trial-sites.js';

const CONFIG = 'docs/.vitepress/config.mts';
const config = (changes, sitemap) => ({
  [CONFIG]: `export default ${objectText({ title: "'Shop'", sitemap: { hostname: `'${SITE}/'`, ...sitemap }, ...changes })};\n`,
});
const hidden = { 'docs/thanks.md': '---\nhead: [[meta, { name: robots, content: noindex }]]\n---\n# Thanks\n' };
// Loaded by the config, it leaves the history that actions/checkout would: a commit a page, cut to one by default.
const checkout = `import { execSync } from 'node:child_process';
import { existsSync } from 'node:fs';
execSync(\`rm -rf .git; git init -q; day=0
for file in docs/index.md docs/shop/*; do
  git add $file; day=$((day + 1))
  git -c user.name=Trial -c user.email=trial@shop.example commit -qm page --date 2024-01-$day\\\\ 12:00
done\`);
if (!existsSync('full-clone')) execSync('git rev-parse HEAD > .git/shallow');\n`;
const shallow = {
  'docs/.vitepress/checkout.mjs': checkout,
  [CONFIG]: `import './checkout.mjs';\n${config({ lastUpdated: 'true' })[CONFIG]}`,
};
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
      /lastUpdated in \S+ takes the dates from Git, so build from a full clone: give actions\/checkout fetch-depth: 0\./,
      (project) => project.write({ 'full-clone': '' }),
    ],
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
    'shallow clone': { cause: 'build-dates', files: shallow },
    dates: {
      cause: 'build-dates',
      files: config({}, { transformItems: '(items) => items.map((item) => ({ ...item, lastmod: new Date() }))' }),
    },
  },
};
