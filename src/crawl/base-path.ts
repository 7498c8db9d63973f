import { describeMissingBasePath, MISSING_BASE_PATH } from '../checks/url/base-path.js';
import type { CheckRunner } from '../findings/check-runner.js';
import { mostFrequent } from '../model/counter.js';
import { LIMITS } from '../model/limits.js';
import type { Site } from '../model/sitemap-file.js';
import { resolveAddress, withoutQuery } from '../model/url.js';
import { readReferences } from '../parse/html/references.js';
import { fileUnder } from '../site/folder-listing.js';
import type { Web } from '../site/web.js';
import { isFile } from '../sitemaps/discovery/folder-files.js';
import type { SitemapSet } from '../sitemaps/sitemap-set.js';

/** A build gives all its pages one base path, so the first that has assets speaks for them. */
const PAGES_TRIED = 5;
const REFERENCES_TRIED = 30;
const DEEPEST_BASE = 4;

/** What one page refers to on its own site, as paths below the site's base URL. */
interface References {
  assets: string[];
  links: string[];
}

/** Reports each folder that was built for a path which its sitemaps lack. */
export async function checkBasePaths(set: SitemapSet, checks: CheckRunner): Promise<void> {
  if (!checks.ready().some(({ id }) => id === MISSING_BASE_PATH.check)) return;
  const { store, access } = set;
  for (const site of set.sites) {
    const { folder, baseUrl } = site;
    if (folder === undefined || baseUrl === undefined || access.web.reach(baseUrl) !== 'folder') continue;
    const references = await readFirstReferences(set, site, baseUrl);
    const path = references && (await findBasePath(references, { folder, baseUrl }, access.web));
    if (!path) continue;
    const siteUrl = baseUrl + path;
    let isListed = false;
    for (const { href } of store.listings()) if ((isListed = href.startsWith(siteUrl))) break;
    if (isListed) continue;
    const asset = new URL(baseUrl).pathname + (references.assets.find((one) => one.startsWith(path)) ?? '');
    const sitemap = set.files.find((file) => file.site === site)?.location;
    const isLinked = references.links.some((link) => `${link}/`.startsWith(path));
    checks.findings.reporter(MISSING_BASE_PATH.check)({
      sitemap,
      ...describeMissingBasePath(siteUrl, asset, isLinked),
    });
  }
}

async function readFirstReferences(
  { store, access: { web } }: SitemapSet,
  site: Site,
  baseUrl: string,
): Promise<References | undefined> {
  // A relative reference works under any base path, so it tells nothing.
  const below = (references: string[]): string[] =>
    references
      .flatMap((text) => (/^(?:https?:)?\//i.test(text) && resolveAddress(text, baseUrl)?.href) || [])
      .flatMap((href) => (href.startsWith(baseUrl) ? withoutQuery(href).slice(baseUrl.length) : []))
      .slice(0, REFERENCES_TRIED);
  let tried = 0;
  for (const { href } of store.listings((file) => file.site === site)) {
    if (tried++ === PAGES_TRIED) break;
    const answer = web.reach(href) === 'folder' ? await web.get(href, { maxBytes: LIMITS.pageBytes }) : undefined;
    if (answer?.kind !== 'response' || answer.status !== 200) continue;
    const { assets, links } = readReferences(answer.body.toString());
    const own = below(assets);
    if (own.length > 0) return { assets: own, links: below(links) };
  }
  return undefined;
}

/** The path, such as `help/`, that the page puts before the folder's files. */
async function findBasePath(
  { assets, links }: References,
  { folder, baseUrl }: { folder: string; baseUrl: string },
  web: Web,
): Promise<string | undefined> {
  const findFile = (path: string): string | undefined =>
    [path, `${path.replace(/\/$/, '')}/index.html`, `${path}.html`].map((one) => fileUnder(folder, one)).find(isFile);
  const listPrefixes = (path: string): string[] =>
    [...path.matchAll(/\/(?=.)/g)]
      .slice(0, DEEPEST_BASE)
      .flatMap(({ index }) => (findFile(path.slice(index + 1)) ? path.slice(0, index + 1) : []))
      .slice(0, 1);
  const prefix = mostFrequent([...assets, ...links].filter((path) => !findFile(path)).flatMap(listPrefixes));
  if (prefix === undefined) return undefined;
  // A few may be written by hand, or come from the host.
  const under = assets.filter((path) => path.startsWith(prefix));
  if (under.length * 2 <= assets.length || under.some(findFile)) return undefined;
  // Where links do without the path, it is one for assets alone, such as a version that the server takes off.
  const linksWithout = links.filter((path) => path !== '' && findFile(path));
  if (linksWithout.length > links.filter((path) => path.startsWith(prefix)).length) return undefined;
  for (const path of under) {
    const answer = await web.get(baseUrl + path, { maxBytes: 0 });
    // A rule of the host serves it, or may. The page that a single-page app gives for any URL does not count.
    if (answer.kind !== 'response' || (answer.status < 400 && !answer.path?.endsWith('.html'))) return undefined;
  }
  return prefix;
}
