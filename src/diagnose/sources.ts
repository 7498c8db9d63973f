import { basename, dirname, join, relative, resolve, sep } from 'node:path';
import { unescape } from 'node:querystring';
import type { Finding } from '../model/finding.js';
import { parseAddress } from '../model/url.js';
import { readProjectFile } from '../project/read-file.js';
import type { SiteProject } from '../project/site-project.js';
import { MAX_LISTED } from '../results/derive.js';
import { isFile } from '../sitemaps/discovery/folder-files.js';
import { type Evidence, pathBelow } from './evidence.js';

/** Where generators keep the files that they publish unchanged. */
const COPIED_FOLDERS = ['public', 'static', 'docs/public', 'docs', 'src', '.'];

/** A path as reports show it: from the working directory, with forward slashes. */
export function pathIn({ root }: SiteProject, path: string): string {
  return relative('.', join(root, path)).replaceAll(sep, '/');
}

/** The URLs of the examples that a report can show. */
export function listExampleUrls(findings: readonly Finding[]): string[] {
  const examples = findings.flatMap(({ examples, reasons, causes }) => [
    ...examples,
    ...[...reasons.slice(0, MAX_LISTED), ...causes.slice(0, MAX_LISTED)].map(({ example }) => example),
  ]);
  return [...new Set(examples.flatMap(({ url }) => url ?? []))];
}

/** The files of the project that pages are made from, by their URLs. */
export function findPageSources(
  { site }: Evidence,
  project: SiteProject | undefined,
  urls: readonly string[],
): [string, string][] {
  if (!project) return [];
  return pairUp(urls, (url) => {
    if (parseAddress(url) && !`${url}/`.startsWith(site.baseUrl ?? '')) return undefined;
    const candidates = project.generator.sourcesOf?.(unescape(pathBelow(site, url)), project.files) ?? [];
    // A URL may hold anything, and must not lead out of the project.
    return candidates.flatMap((path) => (path.split(/[/\\]/).includes('..') ? [] : pathIn(project, path))).find(isFile);
  });
}

/** The source files that the `sources` option gives for these URLs. */
export async function findGivenSources(
  given: Record<string, string> | undefined,
  urls: readonly string[],
): Promise<[string, string][]> {
  if (!given) return [];
  const findSource = (await import('../sitemaps/source-files.js')).sourceFinder(given);
  return pairUp(urls, (url) => {
    const address = parseAddress(url);
    return address && findSource(address);
  });
}

function pairUp(urls: readonly string[], find: (url: string) => string | undefined): [string, string][] {
  return urls.map((url) => [url, find(url)]).filter((pair): pair is [string, string] => pair[1] !== undefined);
}

/** For each sitemap or robots.txt that the build only copied, the file that people edit. */
export function findCopiedFiles({ site, files }: Evidence, project: SiteProject | undefined): Map<string, string> {
  const copies = new Map<string, string>();
  if (!project) return copies;
  const folder = site.folder;
  const sitemaps = project.generator.writesToPublic ? [] : files.map(({ location }) => location);
  for (const built of [...sitemaps, site.robots?.location ?? ''].filter(isFile)) {
    const name = relative(folder ?? dirname(built), built);
    const original = COPIED_FOLDERS.map((copied) => pathIn(project, join(copied, name))).find(
      (path) => resolve(path) !== resolve(built) && isFile(path) && isSame(path, built),
    );
    if (original !== undefined) copies.set(built, original);
  }
  return copies;
}

function isSame(...files: [string, string]): boolean {
  const [one, other] = files.map((file) => readProjectFile(dirname(file), basename(file)));
  return one !== undefined && one === other;
}
