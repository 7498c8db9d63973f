import { allOf, type ConfigFile, configOf, extendList, findFile, setBasePath, setProperty } from '../config-advice.js';
import { NEXT_CONFIGS } from '../config-names.js';
import { findLine, findProperty, findString } from '../config-text.js';
import type { Advice, Generator, ProjectFiles, Symptom } from '../generator.js';
import { filesNamedAfter, inFolder, routeOf, withExtensions } from '../page-routes.js';
import {
  followTrailingSlash,
  leaveOut,
  removeBuildDate,
  replaceOrigin,
  respell,
  startWithSiteUrl,
} from '../written-sitemap.js';

const CONFIG = 'next.config.js';
const CODE = ['tsx', 'ts', 'jsx', 'js'];

const inApp = (name: string, extensions = CODE): string[] =>
  ['app', 'src/app'].flatMap((app) => withExtensions(inFolder(app, name), extensions));

export function nextConfigOf(project: ProjectFiles | undefined): ConfigFile {
  return findFile(project, NEXT_CONFIGS) ?? { path: CONFIG };
}

/** In a static export, `distDir` names the site's folder. Otherwise it names that of the server's files. */
export function exportFolderOf(project: ProjectFiles | undefined): string {
  const { text } = nextConfigOf(project);
  const distDir = findString(text, 'output') === 'export' ? findString(text, 'distDir') : undefined;
  return distDir && distDir !== '.next' ? inFolder(distDir) : 'out';
}

/**
 * Undefined for a project that may be a static export: its `output` is "export" or is computed, or a script runs `next
 * export`, as was usual before Next.js 14.
 */
export function nextServerOf(project: ProjectFiles): { command: string; port: number } | undefined {
  const config = nextConfigOf(project).text;
  const output = findProperty(config, 'output');
  const mayExport =
    findLine(config, /['"`]export['"`]/) !== undefined ||
    /^[\w.]+$/.test(output?.source.replace('undefined', '') ?? '') ||
    /\bnext export\b/.test(project.read('package.json') ?? '');
  return mayExport ? undefined : { command: 'next start', port: 3000 };
}

export function nextSourcesOf(path: string): string[] {
  const pages = [...CODE, 'mdx', 'md'];
  return [...inApp(inFolder(routeOf(path), 'page'), pages), ...filesNamedAfter(path, ['pages', 'src/pages'], pages)];
}

export function removeNoindex({ project }: Symptom): Advice | undefined {
  const layout = findFile(project, inApp('layout'));
  const robots = findProperty(layout?.text, 'robots');
  if (!layout || !robots || !/\bindex: false|noindex/.test(robots.source)) return undefined;
  return { remedy: `Remove robots from ${layout.path}.`, file: layout.path, at: [robots.line] };
}

function sitemapOf({ project }: Symptom): ConfigFile {
  const found = findFile(project, [...inApp('sitemap'), ...inApp('sitemap.xml/route'), 'public/sitemap.xml']);
  return found ?? { path: 'the sitemap (usually app/sitemap.ts)' };
}

export const next: Generator = {
  name: 'Next.js',
  packages: ['next'],
  configs: NEXT_CONFIGS,
  build: { command: 'next build', folders: (project) => [exportFolderOf(project)] },
  marks: { page: /<script[^>]{0,99} src="[^"]{0,199}\/_next\/static\// },
  serverOf: nextServerOf,
  sourcesOf: nextSourcesOf,
  advice: {
    slash(symptom) {
      const { project, spelling } = symptom;
      if (!spelling) return undefined;
      const config = configOf(project, CONFIG);
      // Next.js links to no page with .html, so a host that needs it must get folders instead.
      if (spelling.served === '/a.html') {
        return allOf(
          setProperty(config, 'trailingSlash', 'true'),
          spelling.listed === '/a' && respell(sitemapOf(symptom), '/a/'),
        );
      }
      return followTrailingSlash(sitemapOf(symptom), config, spelling.served);
    },
    'site-url': (symptom) =>
      allOf(
        replaceOrigin(sitemapOf(symptom), symptom) ?? startWithSiteUrl(sitemapOf(symptom), symptom),
        // The layout has it as metadataBase, from which canonical links are made.
        ...['robots', 'layout'].map((name) => replaceOrigin(findFile(symptom.project, inApp(name)), symptom)),
      ),
    'base-path': (symptom) =>
      allOf(
        setBasePath(configOf(symptom.project, CONFIG), 'basePath', symptom),
        symptom.siteUrl && startWithSiteUrl(sitemapOf(symptom), symptom),
        'Next.js does not apply basePath to the sitemap.',
      ),
    'hidden-pages': (symptom) => leaveOut(sitemapOf(symptom), symptom),
    'hidden-site': removeNoindex,
    'locale-sitemaps'({ project, siteUrl, paths }) {
      const robots = findFile(project, inApp('robots'));
      return robots && siteUrl
        ? extendList(
            robots,
            'sitemap',
            paths.map((path) => siteUrl + path),
          )
        : undefined;
    },
    'build-dates': (symptom) => removeBuildDate(sitemapOf(symptom), 'lastModified'),
  },
};
