import {
  allOf,
  basePathOf,
  type ConfigFile,
  configOf,
  extendList,
  originOrPlaceholder,
  quote,
  setBasePath,
  setProperty,
} from '../config-advice.js';
import { findProperty, findString } from '../config-text.js';
import type { Advice, Generator, Symptom } from '../generator.js';
import { inFolder, routeOf } from '../page-routes.js';
import { removeBuildDate } from '../written-sitemap.js';
import { exportFolderOf, nextConfigOf, nextServerOf, nextSourcesOf, removeNoindex } from './next.js';

const CONFIG = 'next-sitemap.config.js';

/**
 * Adds the advice to set `outDir` where that is needed. By default next-sitemap writes to public/ after the export has
 * copied that folder, so any change would show one build late.
 */
function withOutDirAdvice(advise: (config: ConfigFile, symptom: Symptom) => Advice | undefined) {
  return (symptom: Symptom): Advice | undefined => {
    const config = configOf(symptom.project, CONFIG);
    const advice = advise(config, symptom);
    const isLate =
      findString(nextConfigOf(symptom.project).text, 'output') === 'export' &&
      inFolder(findString(config.text, 'outDir') ?? 'public') === 'public';
    return advice && allOf(advice, isLate && setProperty(config, 'outDir', quote(exportFolderOf(symptom.project))));
  };
}

// next-sitemap does not read basePath, so siteUrl must end in it.
const setSiteUrl = withOutDirAdvice((config, symptom) => {
  const { project, siteUrl } = symptom;
  const nextConfig = nextConfigOf(project);
  const base = siteUrl ? basePathOf(siteUrl) : (findString(nextConfig.text, 'basePath') ?? '');
  // It would list the home page as /docs, and in an export that is a folder, which hosts redirect to /docs/.
  const losesSlash =
    base !== '' &&
    findString(nextConfig.text, 'output') === 'export' &&
    ![config, nextConfig].some(({ text }) => findProperty(text, 'trailingSlash')?.source === 'true') &&
    !findProperty(config.text, 'transform');
  return allOf(
    setProperty(config, 'siteUrl', quote(originOrPlaceholder(siteUrl) + base)),
    setBasePath(nextConfig, 'basePath', symptom),
    losesSlash && setProperty(config, 'transform', "(_, loc) => ({ loc, trailingSlash: loc === '/' })"),
  );
});

export const nextSitemap: Generator = {
  name: 'Next.js with next-sitemap',
  packages: ['next', 'next-sitemap'],
  configs: [CONFIG, 'next-sitemap.config.cjs', 'next-sitemap.config.mjs'],
  build: { command: 'next build && next-sitemap', folders: (project) => [exportFolderOf(project)] },
  marks: {
    sitemap:
      /sitemap-news\/0\.9" xmlns:xhtml="[^"]+" xmlns:mobile="[^"]+" xmlns:image="[^"]+" xmlns:video="[^"]+">\n<url><loc>/,
  },
  writesToPublic: true,
  serverOf: nextServerOf,
  sourcesOf: nextSourcesOf,
  advice: {
    slash: withOutDirAdvice((config, { project, spelling }) =>
      allOf(
        spelling?.served === '/a.html' && setProperty(nextConfigOf(project), 'trailingSlash', 'true'),
        spelling && setProperty(config, 'trailingSlash', String(spelling.served !== '/a')),
      ),
    ),
    'site-url': setSiteUrl,
    'base-path': setSiteUrl,
    'hidden-pages': withOutDirAdvice((config, { paths }) =>
      extendList(
        config,
        'exclude',
        paths.map((path) => `/${routeOf(path)}`),
      ),
    ),
    'hidden-site': removeNoindex,
    'locale-sitemaps': withOutDirAdvice((config, { siteUrl, paths }) =>
      siteUrl
        ? extendList(
            config,
            'robotsTxtOptions.additionalSitemaps',
            paths.map((path) => siteUrl + path),
          )
        : undefined,
    ),
    'build-dates': withOutDirAdvice((config) =>
      // A transform of the project's own takes the place of the one that obeys autoLastmod.
      findProperty(config.text, 'transform') && !config.text?.includes('.autoLastmod')
        ? removeBuildDate(config, 'lastmod')
        : setProperty(config, 'autoLastmod', 'false'),
    ),
  },
};
