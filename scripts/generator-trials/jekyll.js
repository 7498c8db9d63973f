// Needs jekyll on PATH, with the gems jekyll-sitemap and jekyll-seo-tag.
import { SITE } from '../generator-project.js';
import { BUILD, builtBy, LINE_SENTENCES, linesText, withoutHtml } from '../line-sentences.js';
import { ITEMS, NOINDEX, UNDER_DOCS } from '../trial-sites.js';

const config = (changes) => ({
  '_config.yml': linesText(
    {
      title: 'Shop',
      url: SITE,
      plugins: '[jekyll-sitemap, jekyll-seo-tag]',
      exclude: '[build.sh, wrangler.toml]',
      collections: '{ boots: { output: true } }',
      ...changes,
    },
    ':',
  ),
});
const page = (title, more = '') => `---\nlayout: page\ntitle: ${title}\n${more}---\n${title}\n`;

export default {
  prepare: (project) => project.run('jekyll --version').trim(),
  build: BUILD,
  output: '_site',
  files: {
    ...config(),
    ...builtBy('jekyll build'),
    '_layouts/page.html': `<!doctype html><html lang="en"><head>{% seo %}{% if page.hidden %}${NOINDEX}{% endif %}
</head><body><h1>{{ page.title }}</h1>{{ content }}</body></html>`,
    'index.md': page('Home'),
    'about.md': page('About'),
    '_posts/2020-01-02-leather.md': page('Leather'),
    '_boots/chelsea.md': page('Chelsea', 'date: 2020-03-04\n'),
  },
  sentences: [
    [
      /Add (last_modified_at): <the day of its last change> to the front matter of each of these pages\./,
      (project, _, key) =>
        ITEMS.forEach((item, i) => project.edit({ file: `_boots/${item}.md` }, '\n', `\n${key}: ${2000 + i}-01-02\n`)),
    ],
    ...LINE_SENTENCES,
  ],
  mistakes: {
    'no url': { cause: 'site-url', files: config({ url: undefined }) },
    'empty url': { cause: 'site-url', files: config({ url: '"" # the base hostname & protocol' }) },
    'stale url and baseurl': {
      cause: 'site-url',
      files: config({ url: 'https://shop.github.io', baseurl: '/shop' }),
      flags: `--base-url ${SITE}/`,
    },
    'built for localhost': {
      cause: 'site-url',
      files: {
        '_local.yml': 'url: http://localhost:4000\n',
        ...builtBy('jekyll build --config _config.yml,_local.yml'),
      },
    },
    'no baseurl': { cause: 'base-path', flags: UNDER_DOCS },
    'URLs with .html': { cause: 'slash', files: withoutHtml('_site') },
    'noindex post': {
      cause: 'hidden-pages',
      files: { '_posts/2020-02-03-thanks.md': page('Thanks', 'hidden: true\n') },
    },
    'undated collection': {
      cause: 'build-dates',
      files: {
        ...Object.fromEntries(ITEMS.map((item) => [`_boots/${item}.md`, page(item)])),
        '_boots/chelsea.md': null,
        '_posts/2020-01-02-leather.md': null,
      },
    },
  },
};
