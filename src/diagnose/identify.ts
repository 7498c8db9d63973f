import { dirname } from 'node:path';
import { requestIfAllowed } from '../crawl/request.js';
import { parseAddress } from '../model/url.js';
import { findProjectOf } from '../project/built-by.js';
import type { Generator } from '../project/generator.js';
import { findMarked, isBuiltOn, type Samples } from '../project/marks.js';
import { readProjectFile } from '../project/read-file.js';
import { readSiteProject, type SiteProject } from '../project/site-project.js';
import type { SiteAccess } from '../site/access.js';
import { isFile } from '../sitemaps/discovery/folder-files.js';
import type { Evidence } from './evidence.js';

const HOME_BYTES = 512 * 1024;

/** What made a site. `project` is there when its files are at hand. */
export interface Maker {
  generator: Generator;
  project?: SiteProject;
  /** The HTML in which the generator's marks were looked for. */
  page?: string;
}

/**
 * Undefined for a generator that is not known. If the run has read no page under the site's base URL or under
 * `movedTo`, `mayAsk` allows one request for the home page.
 */
export async function identifyMaker(evidence: Evidence, mayAsk: boolean, movedTo?: string): Promise<Maker | undefined> {
  const { set, site, files } = evidence;
  const sitemaps = files.flatMap(({ opening }) => opening ?? []);
  const onDisk = set.access.given ? undefined : files.find(({ location }) => isFile(location));
  const folder = site.folder ?? (onDisk && dirname(onDisk.location));
  const samples: Samples = {
    sitemaps,
    page: folder === undefined ? await readLivePage(evidence, mayAsk, movedTo) : readBuiltPage(evidence, folder),
  };
  const marked = findMarked(samples);
  const project = folder === undefined ? findServedProject(set.access, marked) : findProjectOf(folder, samples);
  const generator = project?.generator ?? marked;
  return generator && { generator, project, page: samples.page };
}

/** The project in the working directory, if the site is served on this machine and has that project's generator. */
function findServedProject({ targets, web }: SiteAccess, marked: Generator | undefined): SiteProject | undefined {
  const sources = targets.map((target) => web.routeOf(parseAddress(target)?.href ?? '')?.source ?? target);
  const isHere = sources.every((url) => /^(?:localhost|127\.0\.0\.1|\[::1])$/.test(URL.parse(url)?.hostname ?? ''));
  const project = marked && isHere ? readSiteProject('.') : undefined;
  return marked && project && isBuiltOn(project.generator, marked) ? project : undefined;
}

/** The home page and the first listed page. The home page alone may be only a redirect to a language. */
function readBuiltPage({ set, site, files }: Evidence, folder: string): string | undefined {
  const [listed] = set.store.listings((file) => files.includes(file));
  const below = listed?.href.startsWith(site.baseUrl ?? ' ') ? listed.href.slice(site.baseUrl?.length) : '';
  const paths = new Set(['index.html', below, `${below}.html`, `${below.replace(/\/$/, '')}/index.html`]);
  const pages = [...paths].flatMap((path) =>
    /^[^/].*\.html$/.test(path) ? (readProjectFile(folder, path) ?? []) : [],
  );
  return pages.length > 0 ? pages.join('\n') : undefined;
}

async function readLivePage(
  { set: { access }, site: { baseUrl } }: Evidence,
  mayAsk: boolean,
  movedTo: string | undefined,
): Promise<string | undefined> {
  if (baseUrl === undefined) return undefined;
  const { web } = access;
  const read = web.topPages.under(baseUrl) ?? web.topPages.under(movedTo ?? baseUrl);
  if (read !== undefined || !mayAsk || web.reach(baseUrl) !== 'http') return read;
  await requestIfAllowed(access, baseUrl, { maxBytes: HOME_BYTES });
  return web.topPages.under(baseUrl);
}
