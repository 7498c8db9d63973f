import { type Dirent, existsSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { codeOf } from '../model/errors.js';
import { readProjectFile } from './site-project.js';

// What a look at the top of a folder tells.

const SITEMAP = /sitemap.*\.(xml|txt)(\.gz)?$/i;
const HOME_PAGE = /^index\.(html?|php)$/i;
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

/** A site in several languages may have one only for each of them. */
export function hasHomePage(folder: string): boolean {
  return withLanguages(folder).some((place) => listFiles(place, HOME_PAGE).length > 0);
}

export function hasSitemap(folder: string): boolean {
  return findSitemap(folder) !== undefined;
}

/** The path of a sitemap at the top, at the top of a language, or where robots.txt says. */
export function findSitemap(folder: string): string | undefined {
  const [atTop] = withLanguages(folder).flatMap((place) => listFiles(place, SITEMAP).map((name) => join(place, name)));
  if (atTop !== undefined) return atTop;
  const named = (readProjectFile(folder, 'robots.txt') ?? '').matchAll(/^[ \t]*sitemap[ \t]*:[ \t]*(\S+)/gim);
  return [...named]
    .map(([, url = '']) => join(folder, URL.parse(url, 'file:///')?.pathname ?? '/'))
    .find((path) => /\.(xml|gz|txt)$/i.test(path) && existsSync(path));
}

export function holdsSite(folder: string): boolean {
  return hasHomePage(folder) && hasSitemap(folder);
}

/** Whether its home page or its sitemap starts with front matter, and so still has to be built. */
export function hasTemplates(folder: string): boolean {
  return ['index.html', 'sitemap.xml'].some((name) => /^---\s*\n/.test(readProjectFile(folder, name) ?? ''));
}

function withLanguages(folder: string): string[] {
  return [folder, ...listFolders(folder).flatMap((name) => (LANGUAGE.test(name) ? join(folder, name) : []))];
}
