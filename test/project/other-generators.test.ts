// scripts/try-generators.js holds these remedies against the real generators. This holds how they fit a project.
import { describe, expect, it } from 'vitest';
import { GENERATORS } from '../../src/project/generators.js';
import { findKey } from '../../src/project/line-config.js';
import { findMarked } from '../../src/project/marks.js';
import { readSiteProject } from '../../src/project/site-project.js';
import { advise, type Files, open, uses } from '../support/generator-advice.js';
import { sandbox } from '../support/sandbox.js';

const SITE = 'https://www.shop.example';
const AT_ROOT = { siteUrl: `${SITE}/`, listedUrl: 'https://example.com/' };
const UNDER_DOCS = { siteUrl: `${SITE}/docs/`, listedUrl: `${SITE}/` };
const LOCAL = { listedUrl: 'http://localhost:1313/' };
const DROPS_HTML = { spelling: { listed: '/a.html', served: '/a' } } as const;
const DROPS_SLASH = { spelling: { listed: '/a/', served: '/a' } } as const;

const sphinx = (more = ''): Files => ({ 'docs/conf.py': `extensions = ["sphinx_sitemap"]\n${more}` });
const eleventy = (files: Files, config = ''): Files => ({
  ...uses('@11ty/eleventy'),
  '.eleventy.js': `module.exports = () => {\n  return { dir: { input: 'src', output: 'dist' },\n${config} };\n};`,
  ...files,
});
const docusaurus = (text = ''): Files => ({
  ...uses('@docusaurus/core'),
  'docusaurus.config.ts': `const config: Config = {\n${text}\n};`,
});
const gatsby = (text = ''): Files => ({ ...uses('gatsby'), 'gatsby-config.js': `module.exports = {\n${text}\n};` });

describe('a setting of a config with one a line', () => {
  it.each([
    ['a.toml', '# url = "old"\r\n  url   = "a#b" # why\r\n', 'a#b'],
    ['a.toml', 'list = [\n  ["x", "y"],\n]\nurl = \'a\'\n[params]\nurl = "b"', 'a'],
    ['a.toml', '[params]\nurl = "b"', undefined],
    ['a.yml', 'theme:\n  url: b\nurl: https://a # why\nx: !!python/name:y', 'https://a'],
    ['a.yml', 'url: a\n"url": "b"', 'b'],
    ['a.yml', 'url: !ENV [URL, a]', undefined],
    ['a.yml', 'URL: a\nurls: b', undefined],
    ['a.json', '{ "params": { "url": "b" }, "url": "a" }', 'a'],
    ['a.py', 'url = os.environ.get("URL", "a")', undefined],
    ['a.py', 'url = "a" + version', undefined],
  ])('is read from %s: %j', (path, text, value) => {
    expect(findKey({ path, text }, 'url')?.string).toBe(value);
  });
});

describe('a project', () => {
  it.each<[string | undefined, Files]>([
    ['Hugo', { 'hugo.toml': '' }],
    ['Hugo', { 'config.toml': '\uFEFFbaseurl = "/"' }],
    ['Hugo', { 'config/_default/config.yaml': 'title: Shop' }],
    [undefined, { 'config.toml': 'base_url = "/"\ntitle = "Zola"' }],
    [undefined, { 'config.yaml': 'baseUrl: https://api.shop.example' }],
    ['Jekyll', { '_config.yml': 'title: Shop' }],
    [undefined, { '_config.yml': 'title: Hexo\r\npublic_dir: public\r\n' }],
    ['Sphinx', { 'doc/source/conf.py': 'html_theme = "furo"' }],
    [undefined, { 'conf.py': 'BLOG_TITLE = "Nikola"' }],
  ])('is of %s with %j', (name, files) => {
    expect(readSiteProject(sandbox(files).dir)?.generator.name).toBe(name);
  });

  it.each<[string, Files]>([
    ['docs', { 'hugo.toml': 'publishdir = "docs"' }],
    ['out', { '_config.yml': 'destination: out' }],
    ['public', { 'mkdocs.yml': "site_dir: 'public'" }],
    ['docs/_build/html', sphinx()],
    ['build/html', { 'source/conf.py': 'html_theme = "furo"' }],
    ['docs/out/html', { ...sphinx(), 'docs/Makefile': 'BUILDDIR      = out\r\n' }],
    ['dist', eleventy({})],
    ['www', eleventy({ '.eleventy.js': 'export default (c) => { c.setOutputDirectory("www"); };' })],
  ])('builds into %s', (folder, files) => {
    const project = open(files);
    expect(project.generator.build?.folders(project.files)[0]).toBe(folder);
  });

  it.each<[string, string, Files]>([
    ['', 'content/_index.md', { 'hugo.toml': '' }],
    ['a/b/', 'pages/a/b/index.md', { 'hugo.toml': 'contentDir = "pages"' }],
    ['news/2020/01/02/a.html', '_posts/2020-01-02-a.md', { '_config.yml': '' }],
    ['boots/a/', 'src/_boots/a.md', { '_config.yml': 'source: ./src' }],
    ['a/', 'docs/a/README.md', { 'mkdocs.yml': '' }],
    ['a/b.html', 'docs/a/b.rst', sphinx()],
    ['blog/a/', 'src/blog/a/a.md', eleventy({})],
    ['docs/a', 'docs/a.mdx', docusaurus()],
    ['blog/2020/01/02/a', 'blog/2020-01-02-a/index.md', docusaurus()],
    ['a/', 'src/pages/a.tsx', gatsby()],
  ])('makes the page "%s" from %s', (path, source, files) => {
    const project = open(files);
    expect(project.generator.sourcesOf?.(path, project.files)).toContain(source);
  });
});

it.each([
  ['Hugo', '<meta name=generator content="Hugo 0.162.1">'],
  ['Jekyll', '<meta name="generator" content="Jekyll v4.3.1" />'],
  ['MkDocs', '<meta name="generator" content="mkdocs-1.6.1, mkdocs-material-9.5.0">'],
  ['MkDocs', '<!--\nMkDocs version : 1.6.1\n-->'],
  ['Sphinx', '<script src="../_static/documentation_options.js?v=1"></script>'],
  ['Eleventy', '<meta name="generator" content="Eleventy v3.1.8">'],
  ['Docusaurus', '<meta name="generator" content="Docusaurus v3.10.2">'],
  ['Gatsby', '<div id="___gatsby">'],
  ['WordPress', '<link rel="https://api.w.org/" href="/wp-json/" />'],
  ['MediaWiki', '<meta name="generator" content="MediaWiki 1.39.17"/>'],
  [undefined, '<p>We moved from WordPress and Jekyll to Hugo 0.162.</p>'],
])('knows a page of %s by %j', (name, page) => {
  expect(findMarked({ page, sitemaps: [] })?.name).toBe(name);
});

describe('Hugo', () => {
  it("changes baseURL as the config spells it, and never a theme's", () => {
    expect(advise({ 'config.toml': 'title = "A"\r\nbaseurl = "/"\r\n' }, 'site-url', AT_ROOT)).toBe(
      `config.toml:2 Change baseurl to "${SITE}/" in config.toml.`,
    );
    expect(advise({ 'hugo.toml': '[params]\nbaseURL = "/"' }, 'site-url')).toBe(
      'hugo.toml Add baseURL = "https://<your domain>/" at the top of hugo.toml.',
    );
  });

  it('asks for a new build only when the config is not what was built', () => {
    const files = { 'hugo.yaml': 'baseURL: https://staging.shop.example' };
    expect(advise(files, 'site-url', LOCAL)).toContain('Build again with hugo');
    expect(advise(files, 'site-url', { listedUrl: 'https://staging.shop.example/' })).toContain('Change baseURL');
  });

  it('has no setting for a host that removes the slash, or for dates that pages give', () => {
    expect(advise({ 'hugo.toml': '' }, 'slash', DROPS_SLASH)).toBeUndefined();
    expect(advise({ 'hugo.toml': '# lastmod = [":fileModTime"]' }, 'build-dates')).toBeUndefined();
  });

  it('blames buildDrafts only for a draft', () => {
    const files = { 'hugo.toml': 'buildDrafts = true', 'content/a.md': '---\ndraft: true\n---', 'content/b.md': '+++' };
    expect(advise(files, 'hidden-pages', { paths: ['a/'] })).toMatch(/^hugo.toml:1 Change buildDrafts to false/);
    expect(advise(files, 'hidden-pages', { paths: ['b/'] })).toMatch(/^content\/b.md Add sitemap = \{ disable = true/);
  });
});

describe('Jekyll', () => {
  it('splits the URL between url and baseurl, and changes only what is wrong', () => {
    expect(advise({ '_config.yml': `url: ${SITE}\nbaseurl: ""` }, 'base-path', UNDER_DOCS)).toBe(
      "_config.yml:2 Change baseurl to '/docs' in _config.yml.",
    );
    expect(advise({ '_config.yml': 'url: https://example.com\nbaseurl: /blog/' }, 'site-url', AT_ROOT)).toBe(
      `_config.yml:1 Change url to '${SITE}' in _config.yml. Change baseurl to '' in _config.yml.`,
    );
  });

  it("keeps the project's permalinks but for their ending", () => {
    expect(advise({ '_config.yml': 'permalink: /blog/:title.html' }, 'slash', DROPS_HTML)).toContain("'/blog/:title'");
    expect(advise({ '_config.yml': 'permalink: pretty' }, 'slash', DROPS_HTML)).toBeUndefined();
  });

  it("gives no setting of the plugin for a sitemap of the project's own", () => {
    expect(advise({ '_config.yml': '', 'sitemap.xml': '---\n---' }, 'hidden-pages', { paths: ['a'] })).toBeUndefined();
  });
});

describe('MkDocs and Sphinx', () => {
  it.each<[boolean, Files]>([
    [true, { 'mkdocs.yml': 'site_url: ""' }],
    [false, { 'mkdocs.yml': 'site_url: !ENV URL' }],
    [false, { 'mkdocs.yml': 'INHERIT: ../base.yml' }],
    [true, sphinx()],
    [false, sphinx(`site_url = "${SITE}/"`)],
    [false, { 'conf.py': 'html_theme = "furo"\n# extensions = ["sphinx_sitemap"]' }],
  ])('list nothing for want of a URL (%s) with %j', (skips, files) => {
    const project = open(files);
    expect(project.generator.skipsSitemap?.(project.files)).toBe(skips);
  });

  it("leaves a scheme of the project's own, and excludes pages without their language", () => {
    const files = sphinx('sitemap_url_scheme = "{lang}{link}"\nlanguage = "de"');
    expect(advise(files, 'site-url', AT_ROOT)).toBe(`docs/conf.py Add html_baseurl = "${SITE}/" to docs/conf.py.`);
    expect(advise(files, 'hidden-pages', { paths: ['de/search.html'] })).toContain('= ["search.html"]');
  });
});

describe('Eleventy', () => {
  const data = { 'src/_data/site.json': `{\n  "url": "${SITE}"\n}` };

  it('follows the template to the data file or to the path prefix', () => {
    const joined = eleventy({ ...data, 'src/sitemap.njk': '<loc>{{ site.url }}{{ page.url }}</loc>' });
    expect(advise(joined, 'base-path', UNDER_DOCS)).toContain(`src/_data/site.json:2 Change url to "${SITE}/docs"`);
    const filtered = eleventy({ ...data, 'src/sitemap.njk': '<loc>{{ site.url }}{{ page.url | url }}</loc>' });
    expect(advise(filtered, 'base-path', UNDER_DOCS)).toContain("Add pathPrefix: '/docs/'");
  });

  it('gives no front matter for a template that does not read it', () => {
    const files = eleventy({ 'src/sitemap.njk': '<loc>{{ link }}</loc>' });
    expect(advise(files, 'hidden-pages', { paths: ['a/'] })).toBeUndefined();
    expect(advise(files, 'build-dates')).toBeUndefined();
  });
});

describe('Docusaurus and Gatsby', () => {
  it('add to the list of pages to leave out that is there', () => {
    const presets = "baseUrl: '/shop/', presets: [['classic', { sitemap: {\nignorePatterns: [] } }]]";
    expect(advise(docusaurus(presets), 'hidden-pages', { paths: ['a/'] })).toBe(
      "docusaurus.config.ts:3 Add '/shop/a{,/}' to ignorePatterns in docusaurus.config.ts.",
    );
    const plugins = 'plugins: [{ resolve: `gatsby-plugin-sitemap`, options: {\nexcludes: [] } }]';
    expect(advise(gatsby(plugins), 'hidden-pages', { paths: ['a/'] })).toBe(
      "gatsby-config.js:3 Add '/a' to excludes in gatsby-config.js.",
    );
  });

  it('blame no setting that the config lacks', () => {
    expect(advise(docusaurus(), 'hidden-site')).toBeUndefined();
    expect(advise(gatsby('plugins: []'), 'hidden-pages', { paths: ['a/'] })).toBeUndefined();
  });

  it('asks only for the flag when pathPrefix is right', () => {
    const files = gatsby(`siteMetadata: { siteUrl: '${SITE}' },\npathPrefix: '/docs'`);
    expect(advise(files, 'base-path', UNDER_DOCS)).toBe('gatsby-config.js:3 Build with gatsby build --prefix-paths.');
  });
});

it('names the line of a PHP config that decides the URL', () => {
  const wordPress = { 'wp-config.php': "<?php\n// define('WP_HOME', 'a');\ndefine( 'WP_HOME', 'b' );" };
  expect(advise(wordPress, 'site-url', AT_ROOT)).toBe(`wp-config.php:3 Change WP_HOME to '${SITE}' in wp-config.php.`);
  const wiki = { 'LocalSettings.php': "<?php\n$wgServer = 'a';\n$wgCanonicalServer = 'b';" };
  expect(advise(wiki, 'site-url', AT_ROOT)).toMatch(/^LocalSettings.php:3 Change \$wgCanonicalServer to/);
});

it.each([
  ['Jekyll', "Set baseurl: '' in _config.yml."],
  ['Docusaurus', "Set baseUrl: '/' in docusaurus.config.js."],
  ['Gatsby', "Set pathPrefix: '' in gatsby-config.js."],
])("takes a needless path out of %s's URLs without seeing its config", (name, remedy) => {
  const { advice } = GENERATORS.find((generator) => generator.name === name);
  expect(advice['base-path']({ siteUrl: `${SITE}/`, listedUrl: `${SITE}/shop/`, paths: [] }).remedy).toBe(remedy);
});
