import { posix } from 'node:path';
import { allOf, basePathOf, configOf, quote, setProperty } from '../config-advice.js';
import { findProperty, listProperties, withoutComments } from '../config-text.js';
import type { Advice, Generator, ProjectFiles, Symptom } from '../generator.js';
import { filesNamedAfter, inFolder, routeOf, withExtensions } from '../page-routes.js';
import { addFrontMatter, findSource, isRightUrl } from '../site-advice.js';

const CONFIG = 'eleventy.config.js';
const TEMPLATES = ['md', 'njk', 'liquid', 'html'];

export const eleventy: Generator = {
  name: 'Eleventy',
  packages: ['@11ty/eleventy'],
  configs: ['.eleventy.js', CONFIG, 'eleventy.config.mjs', 'eleventy.config.cjs'],
  build: { command: 'eleventy', folders: (project) => [directory(project, 'output') ?? '_site'] },
  marks: { page: /<meta name="?generator"? content="Eleventy\b/ },
  sourcesOf(path, project) {
    // It gives a/a.md the URL of a/index.md.
    const namesake = inInput(project, `${routeOf(path)}/${posix.basename(routeOf(path))}`);
    return [...filesNamedAfter(path, [inInput(project, '')], TEMPLATES), ...withExtensions(namesake, TEMPLATES)];
  },
  // Eleventy has no sitemap of its own, so each advice depends on what the project's template uses.
  advice: {
    'site-url': setUrl,
    'base-path'(symptom) {
      const { project, siteUrl } = symptom;
      if (!siteUrl || !/\|\s*(?:url|htmlBaseUrl)\b/.test(sitemapTemplate(project))) return setUrl(symptom);
      return setProperty(configOf(project, CONFIG), 'pathPrefix', quote(`${basePathOf(siteUrl)}/`));
    },
    'hidden-pages': (symptom) =>
      /\bcollections\b/.test(sitemapTemplate(symptom.project))
        ? allOf(
            addFrontMatter('eleventyExcludeFromCollections: true', findSource(eleventy, symptom)),
            'They then leave the other lists of pages too.',
          )
        : undefined,
    'build-dates': (symptom) =>
      /\.date\b/.test(sitemapTemplate(symptom.project))
        ? allOf(
            addFrontMatter('date: git Last Modified', findSource(eleventy, symptom)),
            'The build then needs the whole git history.',
          )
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

/** Empty if it is not found. */
function sitemapTemplate(project: ProjectFiles | undefined): string {
  const files = ['sitemap', 'sitemap.xml'].flatMap((stem) => [`${stem}.njk`, `${stem}.liquid`]);
  return files.map((file) => project?.read(inInput(project, file))).find(Boolean) ?? '';
}

/** Follows a name such as `metadata.url` from the template to its data file. */
function setUrl(symptom: Symptom): Advice | undefined {
  const { project, siteUrl } = symptom;
  if (!project) return undefined;
  const names = sitemapTemplate(project).matchAll(/\b(\w+)\.(\w*(?:url|domain|origin))\b/gi);
  for (const [, stem = '', key = ''] of names) {
    for (const type of ['json', 'js', 'cjs', 'mjs']) {
      const path = inInput(project, `${directory(project, 'data') ?? '_data'}/${stem}.${type}`);
      const text = project.read(path);
      const present = findProperty(text, key);
      if (!present) continue;
      if (isRightUrl(present.string, symptom)) return undefined;
      // Page URLs start with a slash, and a path prefix is added to them apart.
      const url = siteUrl && findProperty(project.config?.text, 'pathPrefix') ? new URL(siteUrl).origin : siteUrl;
      return setProperty({ path, text }, key, `"${url?.replace(/\/$/, '') ?? 'https://<your domain>'}"`);
    }
  }
  return undefined;
}
