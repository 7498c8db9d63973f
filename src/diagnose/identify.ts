import { readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { requestIfAllowed } from '../crawl/request.js';
import { isPrivateHost } from '../model/hosts.js';
import { findProjectOf } from '../project/built-by.js';
import type { Generator } from '../project/generator.js';
import { findMarked, type Samples } from '../project/marks.js';
import { readSiteProject, type SiteProject } from '../project/site-project.js';
import { isFile } from '../sitemaps/discovery/folder-files.js';
import type { Evidence } from './evidence.js';

const HOME_BYTES = 512 * 1024;

/** What made a site. `project` is there when its files are at hand. */
export interface Maker {
  generator: Generator;
  project?: SiteProject;
}

/** Undefined for a generator that is not known. With `mayAsk`, the home page is requested if no page has been read. */
export async function identifyMaker(evidence: Evidence, mayAsk: boolean): Promise<Maker | undefined> {
  const { set, site, files } = evidence;
  const sitemaps = files.flatMap(({ opening }) => opening ?? []);
  const folder = site.folder ?? files.flatMap(({ location }) => (isFile(location) ? dirname(location) : []))[0];
  const samples: Samples = {
    sitemaps,
    page: folder === undefined ? await readLivePage(evidence, mayAsk) : readBuiltPage(evidence, folder),
  };
  const marked = findMarked(samples);
  const isLocal = set.access.targets.every((target) => isPrivateHost(URL.parse(target)?.hostname ?? '.'));
  const project =
    folder === undefined ? (isLocal ? findServedProject(marked) : undefined) : findProjectOf(folder, samples);
  const generator = project?.generator ?? marked;
  return generator && { generator, project };
}

/** A server on this machine whose pages are by the generator of the project here is taken to serve that project. */
function findServedProject(marked: Generator | undefined): SiteProject | undefined {
  const project = marked && readSiteProject('.');
  return project?.generator === marked ? project : undefined;
}

/** The home page may be only a redirect to a language, so the first listed page goes with it. */
function readBuiltPage({ set, site, files }: Evidence, folder: string): string | undefined {
  const [listed] = set.store.listings((file) => files.includes(file));
  const below = listed?.href.startsWith(site.baseUrl ?? ' ') ? listed.href.slice(site.baseUrl?.length) : '';
  const pages = ['index.html', below, `${below}.html`, `${below}/index.html`].map((path) => join(folder, path));
  const found = [...new Set(pages)].filter((path) => path.endsWith('.html') && isFile(path));
  return found.length > 0 ? found.map((path) => readFileSync(path, 'utf8')).join('\n') : undefined;
}

async function readLivePage(
  { set: { access }, site: { baseUrl } }: Evidence,
  mayAsk: boolean,
): Promise<string | undefined> {
  if (baseUrl === undefined) return undefined;
  const { web } = access;
  if (mayAsk && web.topPages.under(baseUrl) === undefined && web.reach(baseUrl) === 'http')
    await requestIfAllowed(access, baseUrl, { maxBytes: HOME_BYTES });
  return web.topPages.under(baseUrl);
}
