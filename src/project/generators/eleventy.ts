import { posix } from 'node:path';
import {
  allOf,
  basePathOf,
  type ConfigFile,
  configOf,
  findFile,
  originOrPlaceholder,
  setBasePath,
  setProperty,
} from '../config-advice.js';
import { findProperty, lineAt, listProperties, withoutComments } from '../config-text.js';
import type { Advice, Generator, ProjectFiles, Symptom } from '../generator.js';
import { filesNamedAfter, inFolder, routeOf, withExtensions } from '../page-routes.js';
import { addFrontMatter, findSource, isRightUrl } from '../site-advice.js';

const CONFIG = 'eleventy.config.js';
/** These filters add the path prefix. */
const PREFIXED = /\|\s*(?:url|htmlBaseUrl)\b/;
const TEMPLATES = ['md', 'njk', 'liquid', 'html'];

export const eleventy: Generator = {
  name: 'Eleventy',
  packages: ['@11ty/eleventy'],
  configs: ['.eleventy.js', CONFIG, 'eleventy.config.mjs', 'eleventy.config.cjs'],
  build: { command: 'eleventy', folders: (project) => [directory(project, 'output') ?? '_site'] },
  marks: { page: /<meta name="?generator"? content="Eleventy\b/ },
  sourcesOf(path, project) {
    // Eleventy publishes a/a.md at the same URL as a/index.md.
    const namesake = inInput(project, `${routeOf(path)}/${posix.basename(routeOf(path))}`);
    return [...filesNamedAfter(path, [inInput(project, '')], TEMPLATES), ...withExtensions(namesake, TEMPLATES)];
  },
  // Eleventy has no sitemap of its own, so the advice depends on what the project's template uses.
  advice: {
    'site-url': setUrl,
    'base-path'(symptom) {
      const { project, siteUrl } = symptom;
      if (!siteUrl) return undefined;
      const prefix = setBasePath(configOf(project, CONFIG), 'pathPrefix', symptom, '/');
      if (PREFIXED.test(findTemplate(project)?.text ?? '')) return prefix;
      return setUrl(symptom) ?? allOf(prefix, "Pass each page's URL through the url filter in the sitemap's template.");
    },
    'hidden-pages': (symptom) =>
      templateMayUse(symptom, /\bcollections\b/)
        ? allOf(
            addFrontMatter('eleventyExcludeFromCollections: true', findSource(eleventy, symptom)),
            'They then leave the other lists of pages too.',
          )
        : undefined,
    'build-dates': (symptom) =>
      templateMayUse(symptom, /\.date\b/)
        ? allOf(addFrontMatter('date: git Last Modified', undefined), 'The build then needs the whole git history.')
        : undefined,
  },
};

/** One of its directories, from the command line, the config's `dir` or a call such as setInputDirectory(). */
function directory(project: ProjectFiles, name: 'input' | 'output' | 'data'): string | undefined {
  const text = project.config?.text ?? '';
  const flag = new RegExp(String.raw`eleventy\b[^"\n]* --${name}[= ]([\w./-]+)`);
  const call = new RegExp(String.raw`\.set${name}Directory\(\s*["']([^"']+)["']\s*\)`, 'i');
  return (
    flag.exec(project.read('package.json') ?? '')?.[1] ??
    listProperties(text).find(({ path }) => `.${path}`.endsWith(`.dir.${name}`))?.string ??
    call.exec(withoutComments(text))?.[1]
  );
}

function inInput(project: ProjectFiles, path: string): string {
  return inFolder(directory(project, 'input') ?? '', path);
}

function findTemplate(project: ProjectFiles | undefined): ConfigFile | undefined {
  const names = ['sitemap', 'sitemap.xml'].flatMap((stem) => withExtensions(stem, ['njk', 'liquid', '11ty.js']));
  return (
    project &&
    findFile(
      project,
      names.map((name) => inInput(project, name)),
    )
  );
}

/** Whether the sitemap's template has the pattern. A template that was not found is assumed to have it. */
function templateMayUse({ project }: Symptom, pattern: RegExp): boolean {
  const text = findTemplate(project)?.text;
  return text === undefined || pattern.test(text);
}

/** The site's URL is in the template itself, or in a data file under a name such as `metadata.url`. */
function setUrl(symptom: Symptom): Advice | undefined {
  const { project, siteUrl, listedUrl = '' } = symptom;
  if (!project) return undefined;
  const template = findTemplate(project);
  const { path: file, text = 'metadata.url site.url' } = template ?? {};
  const isPrefixed = PREFIXED.test(text) && findProperty(project.config?.text, 'pathPrefix');
  // Page URLs start with a slash.
  const url = originOrPlaceholder(siteUrl) + (siteUrl && !isPrefixed ? basePathOf(siteUrl) : '');
  for (const [, stem = '', key = ''] of text.matchAll(/\b(\w+)\.(\w*(?:url|domain|origin))\b/gi)) {
    const data = inInput(project, `${directory(project, 'data') ?? '_data'}/${stem}`);
    const source = findFile(project, withExtensions(data, ['json', 'js', 'cjs', 'mjs']));
    const present = findProperty(source?.text, key);
    if (source && present)
      return isRightUrl(present.string, symptom) ? undefined : setProperty(source, key, `"${url}"`);
  }
  if (!file) return undefined;
  const written = listedUrl.replace(/\/$/, '');
  if (!written) return { remedy: `Start each URL in ${file} with ${url}.`, file, at: [/<loc>/] };
  if (!text.includes(written)) return undefined;
  return { remedy: `Replace ${written} with ${url} in ${file}.`, file, at: [lineAt(text, text.indexOf(written))] };
}
