import { CONFIG_SENTENCES, filled, objectText } from '../config-sentences.js';
import { SITE } from '../generator-project.js';
import { LINE_SENTENCES } from '../line-sentences.js';
import { ITEMS, NOINDEX, UNDER_DOCS } from '../trial-sites.js';

const page = (title, more = '') => `---\nlayout: page.njk\ntitle: ${title}\n${more}---\n${title}\n`;
const metadata = (url) => ({ 'content/_data/metadata.mjs': `export default ${objectText({ url: `'${url}'` })};\n` });
const sitemap = (loc) => ({
  'content/sitemap.xml.njk': `---\npermalink: /sitemap.xml\neleventyExcludeFromCollections: true\n---
<?xml version="1.0" encoding="UTF-8"?>
<urlset xmlns="http://www.sitemaps.org/schemas/sitemap/0.9">{% for page in collections.all %}
<url><loc>${loc}</loc>
<lastmod>{{ page.date.toISOString() }}</lastmod></url>{% endfor %}
</urlset>`,
});
const joined = (url) => ({
  ...sitemap('{{ site.url }}{{ page.url }}'),
  'content/_data/site.json': JSON.stringify({ url }, null, 2),
});
const items = Object.fromEntries(ITEMS.map((item) => [`content/${item}.md`, page(item)]));

export default {
  packages: ['@11ty/eleventy'],
  build: 'eleventy',
  output: 'dist',
  files: {
    'eleventy.config.mjs': `import { HtmlBasePlugin } from '@11ty/eleventy';
export default (eleventy) => { eleventy.addPlugin(HtmlBasePlugin); };
export const config = ${objectText({ dir: { input: "'content'", output: "'dist'" } })};\n`,
    ...metadata(SITE),
    ...sitemap('{{ page.url | htmlBaseUrl(metadata.url) }}'),
    'content/_includes/page.njk': `<!doctype html><html lang="en"><head><title>{{ title }}</title>
{% if hidden %}${NOINDEX}{% endif %}</head><body><h1>{{ title }}</h1></body></html>`,
    'content/index.md': page('Home'),
    'content/care/leather.md': page('Leather'),
    'content/boots.md': page('Boots'),
  },
  sentences: [
    [
      /Change (\w+) to (".+?") in (\S+\.json)\./,
      (project, setting, key, value) => project.edit(setting, new RegExp(`(?<="${key}": )".*"`), filled(value)),
    ],
    [
      /Add (date: .+?) to the front matter of each of these pages\./,
      (project, _, code) => {
        project.run('git init');
        for (const [i, file] of [
          ...Object.keys(items),
          'content/index.md',
          'content/boots.md',
          'content/care/leather.md',
        ].entries()) {
          project.edit({ file }, '\n', `\n${code}\n`);
          const date = `${1995 + i}-01-02T10:00:00Z`;
          project.run(
            `git add ${file} && GIT_COMMITTER_DATE=${date} git -c user.name=A -c user.email=a@shop.example commit -m Page --date ${date}`,
          );
        }
      },
    ],
    [/They then leave the other lists of pages too\.|The build then needs the whole git history\./, () => {}],
    ...CONFIG_SENTENCES,
    ...LINE_SENTENCES,
  ],
  mistakes: {
    'sample URL': { cause: 'site-url', files: metadata('https://example.com/') },
    'local URL in JSON': { cause: 'site-url', files: joined('http://localhost:8080') },
    'no path prefix': { cause: 'base-path', flags: UNDER_DOCS },
    'no base path in JSON': { cause: 'base-path', files: joined(SITE), flags: UNDER_DOCS },
    'noindex page': { cause: 'hidden-pages', files: { 'content/thanks.md': page('Thanks', 'hidden: true\n') } },
    'file times': { cause: 'build-dates', files: items },
  },
};
