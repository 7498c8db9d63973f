import { basename, dirname } from 'node:path';
import { ROOT_GROUP } from '../catalog/layout.js';
import { resolveSites } from '../catalog/sites.js';
import type { SiteFacts } from '../checks/context.js';
import type { SuiteFacts } from '../checks/layout/facts.js';
import { PUBLIC_NAME } from '../checks/layout/suite-rules.js';
import type { CheckRunner } from '../findings/check-runner.js';
import type { Layout } from '../model/layout.js';
import type { SitemapFile } from '../model/sitemap-file.js';
import { localePrefixOf } from '../model/template.js';
import { folderOf, hasHttpScheme, parseAddress } from '../model/url.js';
import { counted } from '../model/wording.js';
import type { SitemapSet } from '../sitemaps/sitemap-set.js';
import { findGroup } from './check-layout.js';
import { existsBeside, readInternalIndex } from './neighbours.js';
import type { ConformOptions } from './options.js';

/** Looking for the plain copy of a gzipped sitemap on a server costs a request for each. */
const MAX_TWINS_ASKED_FOR = 200;

/** The target is a folder or a site, so what is not among its files does not exist. */
export function isSearched({ folder, expectsRobots }: SiteFacts): boolean {
  return folder !== undefined || expectsRobots;
}

/** Sorts the files into suites, and looks for what a layout has beside them and nothing links to. */
export async function readSuites(
  set: SitemapSet,
  layout: Layout,
  checks: CheckRunner,
  options: ConformOptions,
): Promise<SuiteFacts[]> {
  const suites: SuiteFacts[] = [];
  if (checks.ready('layout').length === 0) return suites;
  if (set.access.given?.size) {
    checks.coverage.havePartly(
      'layout',
      'the files of a suite are held to the layout only in a folder, not in memory',
      'site',
    );
    return suites;
  }
  const configured = resolveSites(options).map(({ baseUrl }) => baseUrl);
  let parts = 0;
  for (const site of set.sites.filter(({ reference }) => !reference)) {
    const folders = groupRootsByFolder(set.files.filter((file) => file.site === site));
    for (const roots of folders) {
      const publicFiles = roots.filter(({ name }) => PUBLIC_NAME.test(name));
      if (publicFiles.length === 0 && !isSearched(site)) {
        parts++;
        continue;
      }
      const url = roots[0]?.url && folderOf(roots[0].url);
      const files = withDescendants(roots);
      const suite: SuiteFacts = {
        site,
        url,
        belongsAt: url && isSearched(site) && !isPlaceOfSuite(url, site, configured) ? site.baseUrl : undefined,
        roots,
        publicFiles,
        allowsLoneUrlset: layout.groups.some(({ file }) => file === ROOT_GROUP),
        files,
        internalIndexes: undefined,
        withoutPlainTwin: [],
        unlisted: [],
        robots: findRobotsLines(site, url, options),
      };
      await addNeighbours(suite, set, checks);
      suite.unlisted = findUnlisted(suite, site, layout);
      suites.push(suite);
    }
  }
  if (parts > 0)
    checks.coverage.havePartly(
      'layout',
      `the indexes of ${counted(parts, 'file')} that came without sitemap.xml were not read`,
      'site',
    );
  return suites;
}

function groupRootsByFolder(files: readonly SitemapFile[]): SitemapFile[][] {
  const folders = new Map<string, SitemapFile[]>();
  for (const file of files.filter(({ parent, twinOf }) => parent === undefined && twinOf === undefined)) {
    const folder = hasHttpScheme(file.location) ? folderOf(file.location) : dirname(file.location);
    if (!folders.get(folder)?.push(file)) folders.set(folder, [file]);
  }
  return [...folders.values()];
}

function withDescendants(roots: readonly SitemapFile[]): SitemapFile[] {
  const files = new Set(roots);
  for (const { children } of files) for (const { file } of children) if (file) files.add(file);
  return [...files].filter(({ twinOf, isAdded }) => twinOf === undefined && !isAdded);
}

/** A site's base URL, or the folder of a language under it. */
function isPlaceOfSuite(url: string, { baseUrl = url }: SiteFacts, configured: readonly string[]): boolean {
  const rest = url.slice(baseUrl.length - 1, -1);
  return !url.startsWith(baseUrl) || configured.includes(url) || localePrefixOf(rest) === rest;
}

function findRobotsLines(site: SiteFacts, url: string | undefined, options: ConformOptions): SuiteFacts['robots'] {
  const { robots } = site;
  if (url === undefined || !isSearched(site) || (robots?.state !== 'read' && robots?.state !== 'missing'))
    return undefined;
  const { location } = robots;
  const all = robots.state === 'read' ? robots.robots.sitemaps : [];
  // A line on the wrong host is a fault of its own, which does not make the suite lack one.
  const pathOf = (href: string): string | undefined => parseAddress(href)?.path.replace(/[^/]*$/, '');
  const lines = all.filter((line) => pathOf(line.url) === pathOf(url)).map((line) => ({ ...line, sitemap: location }));
  return lines.length === 0 && options.robots === false
    ? undefined
    : { location, exists: robots.state === 'read', lines };
}

async function addNeighbours(suite: SuiteFacts, { access: { web } }: SitemapSet, checks: CheckRunner): Promise<void> {
  const indexes = suite.publicFiles.filter(({ kind, complete }) => kind === 'index' && complete);
  if (indexes.length === 0) return;
  const internal = await Promise.all(indexes.map((file) => readInternalIndex(web, file)));
  if (internal.every((index) => typeof index !== 'string')) suite.internalIndexes = internal;
  else
    for (const reason of internal) if (typeof reason === 'string') checks.coverage.havePartly('layout', reason, 'site');

  const gzipped = suite.files.filter(({ group, name, twin }) => group && name.endsWith('.gz') && !twin);
  const asked = gzipped.filter(({ http }, index) => !http || index < MAX_TWINS_ASKED_FOR);
  const answers = await Promise.all(asked.map((file) => existsBeside(web, file, file.name.slice(0, -'.gz'.length))));
  suite.withoutPlainTwin = asked.filter((_, index) => answers[index] === false);
  const unknown = gzipped.length - answers.filter((answer) => answer !== undefined).length;
  if (unknown > 0)
    checks.coverage.havePartly('layout', `the plain twin of ${counted(unknown, 'gzipped file')} was not seen`, 'site');
}

/** A file that only the internal index lists is reported there. */
function findUnlisted({ roots, internalIndexes = [] }: SuiteFacts, site: SiteFacts, layout: Layout): string[] {
  const folder = dirname(roots[0]?.location ?? '');
  const named = new Set(internalIndexes.flatMap(({ children }) => children.map(({ url }) => basename(url))));
  return site.unreferenced.filter(
    (path) => dirname(path) === folder && !named.has(basename(path, '.gz')) && findGroup(layout, basename(path)),
  );
}
