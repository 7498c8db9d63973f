import { readFileSync } from 'node:fs';
import { join, relative, resolve, sep } from 'node:path';
import { unescape } from 'node:querystring';
import { parseAddress } from '../model/url.js';
import type { SiteProject } from '../project/site-project.js';
import { isFile } from '../sitemaps/discovery/folder-files.js';
import { type Evidence, pathBelow } from './evidence.js';

/** Where generators keep the files that they publish unchanged. */
const COPIED_FOLDERS = ['public', 'static', 'docs/public', 'docs', 'src', '.'];

/** A path as reports show it: from the working directory, with forward slashes. */
export function pathIn({ root }: SiteProject, path: string): string {
  return relative('.', join(root, path)).replaceAll(sep, '/');
}

/** The file of the project that a page is made from. */
export function findPageSource({ site }: Evidence, project: SiteProject, url: string): string | undefined {
  if (parseAddress(url) && !`${url}/`.startsWith(site.baseUrl ?? '')) return undefined;
  const candidates = project.generator.sourcesOf?.(unescape(pathBelow(site, url)), project.files) ?? [];
  // A URL may hold anything, and must not lead out of the project.
  return candidates.flatMap((path) => (path.split('/').includes('..') ? [] : pathIn(project, path))).find(isFile);
}

/** For each sitemap or robots.txt that the build only copied, the file that people edit. */
export function findCopiedFiles({ site, files }: Evidence, project: SiteProject): Map<string, string> {
  const copies = new Map<string, string>();
  const folder = site.folder;
  const sitemaps = project.generator.writesToPublic ? [] : files.map(({ location }) => location);
  for (const built of [...sitemaps, site.robots?.location ?? ''].filter(isFile)) {
    const name = relative(folder ?? join(built, '..'), built);
    const original = COPIED_FOLDERS.map((copied) => pathIn(project, join(copied, name))).find(
      (path) => resolve(path) !== resolve(built) && isFile(path) && readFileSync(path).equals(readFileSync(built)),
    );
    if (original !== undefined) copies.set(built, original);
  }
  return copies;
}
