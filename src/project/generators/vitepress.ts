import {
  adviceAt,
  allOf,
  seenBasePath,
  configOf,
  originOrPlaceholder,
  quote,
  setBasePath,
  setProperty,
} from '../config-advice.js';
import { findProperty, findString, isUnset } from '../config-text.js';
import type { Advice, Generator, ProjectFiles, Symptom } from '../generator.js';
import { filesNamedAfter, inFolder, withExtensions } from '../page-routes.js';
import { removeBuildDate } from '../written-sitemap.js';

const CONFIG = '.vitepress/config.mts';
const ROOTS = ['docs', '.'];

/** The folder that holds .vitepress. The config's paths start there. */
function rootsOf({ config }: ProjectFiles): string[] {
  return config ? [config.path.replace(/\.vitepress\/.*/, '')] : ROOTS;
}

// VitePress does not apply `base` to the sitemap, so `hostname` must end in the base path and a slash.
function setHostname(symptom: Symptom): Advice | undefined {
  const { project, siteUrl } = symptom;
  const config = configOf(project, CONFIG);
  const base = seenBasePath(symptom) ?? findString(config.text, 'base')?.replace(/\/$/, '') ?? '';
  return allOf(
    setProperty(config, 'sitemap.hostname', quote(`${originOrPlaceholder(siteUrl)}${base}/`)),
    setBasePath(config, 'base', symptom, '/'),
  );
}

export const vitePress: Generator = {
  name: 'VitePress',
  packages: ['vitepress'],
  configs: ROOTS.flatMap((root) =>
    ['config', 'config/index'].flatMap((name) =>
      withExtensions(inFolder(root, '.vitepress', name), ['mts', 'ts', 'mjs', 'js']),
    ),
  ),
  build: {
    command: 'vitepress build',
    commandFor: (project) => `vitepress build ${rootsOf(project)[0] ?? ''}`.replace(/[/ ]+$/, ''),
    folders: (project) =>
      rootsOf(project).map((root) => inFolder(root, findString(project.config?.text, 'outDir') ?? '.vitepress/dist')),
  },
  marks: { page: /<meta name="?generator"? content="VitePress v/ },
  skipsSitemap: ({ config }) => isUnset(config?.text, 'sitemap.hostname'),
  sourcesOf(path, project) {
    const folders = rootsOf(project).map((root) => inFolder(root, findString(project.config?.text, 'srcDir') ?? ''));
    return filesNamedAfter(path, folders, ['md']);
  },
  advice: {
    // No setting publishes a.md as a/index.html, so there is no advice for URLs with a closing slash.
    slash: ({ project, spelling }) =>
      spelling && spelling.listed !== '/a/' && spelling.served !== '/a/'
        ? setProperty(configOf(project, CONFIG), 'cleanUrls', String(spelling.served === '/a'))
        : undefined,
    'site-url': setHostname,
    'base-path': setHostname,
    'hidden-pages'({ project, paths }) {
      const config = configOf(project, CONFIG);
      const filter = `filter(({ url }) => ![${paths.map(quote).join(', ')}].includes(url))`;
      const present = findProperty(config.text, 'sitemap.transformItems');
      if (!present) return setProperty(config, 'sitemap.transformItems', `(items) => items.${filter}`);
      return { remedy: `Append .${filter} to what transformItems returns in ${config.path}.`, at: [present.line] };
    },
    'build-dates'({ project }) {
      const config = configOf(project, CONFIG);
      const remedy = `lastUpdated in ${config.path} takes the dates from Git, so build from a full clone: give actions/checkout fetch-depth: 0.`;
      if (config.text === undefined) return { remedy };
      return removeBuildDate(config, 'lastmod') ?? adviceAt(config, /\blastUpdated: (?!false)/, remedy);
    },
  },
};
