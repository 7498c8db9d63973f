import { allOf, configOf, originValue, quote, setBasePath, setProperty } from '../config-advice.js';
import { findLine, findProperty, findString, listProperties } from '../config-text.js';
import type { Advice, Generator, Symptom } from '../generator.js';
import { filesNamedAfter, routeOf } from '../page-routes.js';
import { hasRightOrigin } from '../site-advice.js';

const CONFIG = 'docusaurus.config.js';
const ROBOTS = 'static/robots.txt';

export const docusaurus: Generator = {
  name: 'Docusaurus',
  packages: ['@docusaurus/core'],
  configs: ['ts', 'mts', 'cts', 'js', 'mjs', 'cjs'].map((type) => `docusaurus.config.${type}`),
  build: { command: 'docusaurus build', folders: () => ['build'] },
  marks: { page: /<meta name="?generator"? content="Docusaurus v/ },
  sourcesOf(path) {
    const post = /^blog\/(\d{4})\/(\d\d)\/(\d\d)\/([^/]+)$/.exec(routeOf(path))?.slice(1).join('-');
    // With routeBasePath '/', the docs have no prefix in their URLs.
    const folders = /^(?:docs|blog)\//.test(path) ? ['', 'docs'] : ['docs'];
    return [
      ...filesNamedAfter(path, ['src/pages'], ['md', 'mdx', 'js', 'jsx', 'tsx']),
      ...filesNamedAfter(post ? `blog/${post}` : path, folders, ['md', 'mdx']),
    ];
  },
  advice: {
    'site-url': setUrl,
    'base-path': setUrl,
    slash: ({ project, spelling }) =>
      spelling &&
      allOf(
        setProperty(configOf(project, CONFIG), 'trailingSlash', String(spelling.served !== '/a')),
        spelling.served === '/a' &&
          'Pages are then .html files, which Vercel and Firebase serve without the extension only with cleanUrls: true.',
      ),
    'hidden-site'({ project }) {
      const config = configOf(project, CONFIG);
      return project && !findProperty(config.text, 'noIndex') ? undefined : setProperty(config, 'noIndex', 'false');
    },
    'hidden-pages'({ project, paths }) {
      const { path: file, text } = configOf(project, CONFIG);
      const base = findString(text, 'baseUrl') ?? '/';
      // The patterns are matched with routes, which have the base URL and may have a closing slash.
      const patterns = paths.map((path) => quote(`${base}${routeOf(path)}{,/}`)).join(', ');
      const find = (key: string): RegExp | undefined =>
        listProperties(text).find(({ path }) => path.endsWith(`[].${key}`))?.line;
      const add = (code: string, place: string, line: RegExp | undefined): Advice => ({
        remedy: `Add ${code} to ${place} in ${file}.`,
        at: line ? [line] : [],
      });
      const list = find('sitemap.ignorePatterns') ?? find('ignorePatterns');
      if (list) return add(patterns, 'ignorePatterns', list);
      if (find('sitemap')) return add(`ignorePatterns: [${patterns}]`, 'sitemap', find('sitemap'));
      const preset = findLine(text, /["'`](?:@docusaurus\/preset-)?classic["'`]/);
      if (project && !preset) return undefined;
      return add(`sitemap: { ignorePatterns: [${patterns}] }`, 'the options of the classic preset', preset);
    },
    // Each language is built as a site of its own, and no index names their sitemaps.
    'locale-sitemaps'({ siteUrl = 'https://<your domain>/', paths }) {
      const lines = [...new Set(['sitemap.xml', ...paths])].map((path) => `"Sitemap: ${siteUrl}${path}"`);
      return { remedy: `Give ${ROBOTS} a line for each language: ${lines.join(', ')}.`, file: ROBOTS };
    },
  },
};

function setUrl(symptom: Symptom): Advice | undefined {
  const config = configOf(symptom.project, CONFIG);
  return allOf(
    !hasRightOrigin(symptom) && setProperty(config, 'url', originValue(symptom.siteUrl)),
    setBasePath(config, 'baseUrl', symptom, '/'),
  );
}
