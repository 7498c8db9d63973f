import { basename } from 'node:path';
import { url, urlset } from '../../src/checks/example.js';
import { sandbox } from './sandbox.js';
import { canonicalTo, html, UK } from './shop.js';

export const PAGES = ['', 'a/', 'b/', 'c/', 'd/'];
export const NOINDEX = '<meta name="robots" content="noindex">';
export const BY_HUGO = '<meta name="generator" content="Hugo 0.162.0">';

export const astroSources = (site = UK) => ({
  'package.json': JSON.stringify({ dependencies: { astro: '7', '@astrojs/sitemap': '4' } }),
  'astro.config.mjs': `import sitemap from '@astrojs/sitemap';\n\nexport default {\n  site: '${site}',\n  trailingSlash: 'never',\n  integrations: [sitemap()],\n};\n`,
});

/** A folder with a page for each path, a sitemap and a robots.txt. `heads` adds to some of the pages. */
export function builtFiles({
  folder = 'dist',
  base = UK,
  pages = PAGES,
  listed = undefined,
  head = '',
  heads = {},
} = {}) {
  const entries = listed ?? pages.map((path) => url(base + path));
  return {
    ...Object.fromEntries(
      pages.map((path) => [
        `${folder}/${path}index.html`,
        html(head + (heads[path] ?? canonicalTo(base + path)), `<h1>Page ${path}</h1>`),
      ]),
    ),
    [`${folder}/sitemap.xml`]: urlset(...entries),
    [`${folder}/robots.txt`]: `Sitemap: ${base}sitemap.xml\n`,
  };
}

export const withoutSlashes = (pages = PAGES, base = UK) => pages.map((path) => url(base + path.replace(/\/$/, '')));

/** An Astro project that has been built into dist. */
export const astroProject = (built = {}, others = {}) =>
  sandbox({ ...astroSources(built.base), ...builtFiles(built), ...others });

/** Each setting as its cause, the name of its file with the line, and the checks that it explains. */
export const settingsOf = ({ settings = [] }) =>
  settings.map(({ cause, file, line, explains }) => [
    cause,
    [file && basename(file), line].filter(Boolean).join(':'),
    ...[...new Set(explains.map(({ check }) => check))].sort(),
  ]);
