// Needs hugo on PATH.
import { placeOf } from '../config-sentences.js';
import { SITE } from '../generator-project.js';
import { BUILD, builtBy, LINE_SENTENCES, linesText, withoutHtml } from '../line-sentences.js';
import { ITEMS, NOINDEX, UNDER_DOCS } from '../trial-sites.js';

const settings = (changes) => ({ title: '"Shop"', baseURL: `"${SITE}/"`, enableRobotsTXT: 'true', ...changes });
const config = (changes, tables = '') => ({
  'hugo.toml': `${linesText(settings(changes), ' =')}\n[params]\nbaseURL = "of a theme"\n${tables}`,
});
const page = (title, more = '') => `---\ntitle: ${title}\n${more}---\n${title}\n`;
const layout = (hidden) => ({
  'layouts/all.html': `<!doctype html><html lang="en"><head>{{ hugo.Generator }}<title>{{ .Title }}</title>
{{ if ${hidden} }}${NOINDEX}{{ end }}</head><body><h1>{{ .Title }}</h1>{{ .Content }}</body></html>`,
});

export default {
  prepare: (project) => /hugo v[\d.]+/.exec(project.run('hugo version'))[0],
  build: BUILD,
  output: 'public',
  files: {
    ...config(),
    ...builtBy('hugo'),
    ...layout('or .Params.hidden .Draft'),
    ...Object.fromEntries(ITEMS.map((item) => [`content/boots/${item}.md`, page(item, 'tags: [leather]\n')])),
    'layouts/robots.txt': 'Sitemap: {{ "sitemap.xml" | absURL }}\n',
    'static/.nojekyll': '',
  },
  sentences: [
    ...LINE_SENTENCES,
    [/It needs Hugo [\d.]+ or later\./, () => {}],
    [
      /Create (\S+) with the YAML front matter (.+)\./,
      (project, _, file, code) => project.write({ [file]: `---\n${code}\n---\n` }),
    ],
    [
      /Remove (:\w+) from the dates under frontmatter in (\S+): .+/,
      (project, setting, name, file) => project.edit(placeOf(setting, file), `, "${name}"`, ''),
    ],
  ],
  mistakes: {
    'no baseURL': { cause: 'site-url', files: config({ baseURL: undefined }) },
    'relative baseURL in config.toml': {
      cause: 'site-url',
      files: { 'hugo.toml': null, 'config.toml': 'title = "Shop"\nbaseurl = "/"\n' },
    },
    'sample baseURL in YAML': {
      cause: 'site-url',
      files: { 'hugo.toml': null, 'hugo.yaml': linesText(settings({ baseURL: 'https://example.org/' }), ':') },
    },
    'stale baseURL for production': {
      cause: 'site-url',
      files: { 'config/production/hugo.toml': 'baseURL = "https://old.shop.example/"\n' },
      flags: `--base-url ${SITE}/`,
    },
    'built for localhost': { cause: 'site-url', files: builtBy('hugo --baseURL http://localhost:1313/') },
    'no base path': { cause: 'base-path', flags: UNDER_DOCS },
    'ugly URLs': {
      cause: 'slash',
      files: { ...config({ uglyURLs: 'true' }), ...withoutHtml('public'), 'static/.nojekyll': null },
    },
    'noindex page': { cause: 'hidden-pages', files: { 'content/thanks.md': page('Thanks', 'hidden: true\n') } },
    'noindex page in TOML': {
      cause: 'hidden-pages',
      files: { 'content/thanks/index.md': '+++\ntitle = "Thanks"\nhidden = true\n+++\n' },
    },
    'noindex tags': { cause: 'hidden-pages', files: layout('eq .Section "tags"') },
    drafts: {
      cause: 'hidden-pages',
      files: { ...config({ buildDrafts: 'true' }), 'content/wip.md': page('Unfinished', 'draft: true\n') },
    },
    'file times': { cause: 'build-dates', files: config({}, '[frontmatter]\nlastmod = ["lastmod", ":fileModTime"]\n') },
  },
};
