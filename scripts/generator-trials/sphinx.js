// Needs sphinx-build on PATH, with sphinx-sitemap.
import { SITE } from '../generator-project.js';
import { BUILD, builtBy, LINE_SENTENCES, linesText, withoutHtml } from '../line-sentences.js';
import { UNDER_DOCS } from '../trial-sites.js';

const config = (changes) => ({
  'docs/conf.py': linesText(
    {
      project: '"Shop"',
      extensions: '["sphinx_sitemap"]',
      html_baseurl: `"${SITE}/"`,
      sitemap_url_scheme: '"{link}"',
      sitemap_excludes: '["search.html", "search/"]',
      ...changes,
    },
    ' =',
  ),
});
const builder = (name) => builtBy(`sphinx-build -M ${name} docs docs/_build`);

export default {
  prepare: (project) => project.run('sphinx-build --version').trim(),
  build: BUILD,
  output: 'docs/_build',
  files: {
    ...config(),
    ...builder('html'),
    'docs/index.rst': 'Home\n====\n\n.. toctree::\n\n   boots\n   care/leather\n',
    'docs/boots.rst': 'Boots\n=====\n',
    'docs/care/leather.rst': 'Leather\n=======\n',
  },
  sentences: [
    ...LINE_SENTENCES,
    [
      /Build with the (\w+) builder in place of html, .+? and publish its folder\./,
      (project, _, name) => project.write({ ...builder(name), ...withoutHtml(`docs/_build/${name}`) }),
    ],
  ],
  mistakes: {
    'sample URL': { cause: 'site-url', files: config({ html_baseurl: '"https://example.com/"' }) },
    'sample URL and default scheme': {
      cause: 'site-url',
      files: config({ html_baseurl: '"https://example.com/"', sitemap_url_scheme: undefined }),
    },
    'default scheme': { cause: 'base-path', files: config({ sitemap_url_scheme: undefined }) },
    'no closing slash': { cause: 'site-url', files: config({ html_baseurl: `"${SITE}"` }) },
    'no base path': { cause: 'base-path', flags: UNDER_DOCS },
    'URLs with .html': { cause: 'slash', files: withoutHtml('docs/_build/html') },
    'search page': { cause: 'hidden-pages', files: config({ sitemap_excludes: undefined }) },
    'search page beside a list': { cause: 'hidden-pages', files: config({ sitemap_excludes: '["old.html"]' }) },
  },
};
