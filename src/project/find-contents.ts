import { type Dirent, existsSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { codeOf } from '../model/errors.js';
import { readProjectFile } from './read-file.js';

// Quick tests of what a folder holds. They list only its top and its language folders.

const USUAL_SITEMAP = /^sitemap([-_]?index)?\.(xml|txt)(\.gz)?$/i;
const OTHER_SITEMAP = /sitemap.*\.xml$/i;
/** Angular calls it index.csr.html where a server renders the pages. */
const HOME_PAGE = /^index\.(html?|php|csr\.html)$/i;
/**
 * Signs of a file that is not built yet: front matter, a placeholder of Create React App, or a TypeScript or JSX
 * script.
 */
const SOURCE = /^---\s*\n|%PUBLIC_URL%|<script[^>]{0,99} src=["']\.?\/?src\/[^"']{1,99}\.(tsx?|jsx)["']/;
const LANGUAGE = /^[a-z]{2}([-_]\w{2,4})?$/i;

function listEntries(folder: string): Dirent[] {
  try {
    return readdirSync(folder, { withFileTypes: true }).filter(({ name }) => !name.startsWith('.'));
  } catch (error) {
    if (codeOf(error) === undefined) throw error;
    return [];
  }
}

/** Sorted, and without hidden folders, links and installed packages. */
export function listFolders(folder: string): string[] {
  return listEntries(folder)
    .flatMap((entry) => (entry.isDirectory() && entry.name !== 'node_modules' ? entry.name : []))
    .sort();
}

function listFiles(folder: string, names: RegExp): string[] {
  return listEntries(folder).flatMap((entry) => (!entry.isDirectory() && names.test(entry.name) ? entry.name : []));
}

export function isEmpty(folder: string): boolean {
  return listEntries(folder).length === 0;
}

/**
 * Whether a build has written here. One with a server may have no page, but has a folder such as `_astro` or `_nuxt`.
 */
export function hasOutput(folder: string): boolean {
  return listEntries(folder).some((entry) => (entry.isDirectory() ? /^_/ : /\.html$/).test(entry.name));
}

/** A site in several languages may have its home pages only in the folders of those, as in `en/index.html`. */
export function hasHomePage(folder: string): boolean {
  return withLanguages(folder).some((place) => listFiles(place, HOME_PAGE).length > 0);
}

/** Looks at the top of the folder, in each language's folder, and where robots.txt says. */
export function hasSitemap(folder: string): boolean {
  const places = withLanguages(folder);
  if (places.some((place) => listFiles(place, USUAL_SITEMAP).length > 0)) return true;
  const named = (readProjectFile(folder, 'robots.txt') ?? '').matchAll(/^[ \t]*sitemap[ \t]*:[ \t]*(\S+)/gim);
  const paths = [...named].map(([, url = '']) => join(folder, URL.parse(url, 'file:///')?.pathname ?? '/'));
  if (paths.some((path) => /\.(xml|gz|txt)$/i.test(path) && existsSync(path))) return true;
  // Other names are not proof: sitemaps.junit.xml is a report. So the content decides.
  for (const text of readSitemaps(folder)) if (/<(\w+:)?(urlset|sitemapindex)\b/.test(text)) return true;
  return false;
}

/** The text of each file at the top that is named like an XML sitemap. */
export function* readSitemaps(folder: string): Generator<string> {
  for (const name of listFiles(folder, OTHER_SITEMAP)) yield readProjectFile(folder, name) ?? '';
}

export function holdsSite(folder: string): boolean {
  return hasHomePage(folder) && hasSitemap(folder);
}

/** Whether its home page or its sitemap still has to be built. */
export function hasTemplates(folder: string): boolean {
  return ['index.html', 'sitemap.xml'].some((name) => SOURCE.test(readProjectFile(folder, name) ?? ''));
}

function withLanguages(folder: string): string[] {
  return [folder, ...listFolders(folder).flatMap((name) => (LANGUAGE.test(name) ? join(folder, name) : []))];
}
