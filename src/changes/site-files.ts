import type { SiteChange } from '../checks/change/site-change.js';
import type { RobotsFile } from '../model/robots.js';
import type { SitemapFile } from '../model/sitemap-file.js';
import { hasHttpScheme, originOf } from '../model/url.js';
import type { SitemapSet } from '../sitemaps/sitemap-set.js';
import type { Comparison } from './comparison.js';
import { diffRobots } from './robots-lines.js';

/** How the robots.txt files and the list of sitemaps differ, as far as both sides were read. */
export function* compareSiteFiles({ set, previous }: Comparison): Generator<SiteChange> {
  const origins = listOrigins(set);
  // The robots.txt of a staging host is not the one that will be published.
  for (const origin of set.access.staging ? [] : origins) {
    // If the site has moved to another host, its previous robots.txt is not the same file, and is not compared.
    const before = previous
      .filter(({ store }) => store.count > 0 && origins.has(store.get(0).origin))
      .map(({ access }) => access.robots.peek(origin))
      .find((file) => textOf(file) !== undefined);
    const after = set.access.robots.peek(origin);
    const [was, is] = [textOf(before), textOf(after)];
    const lines = was === undefined || is === undefined ? [] : diffRobots(was, is);
    if (!before || !after || lines.length === 0) continue;
    const isLikeForLike = hasHttpScheme(before.location) === hasHttpScheme(after.location);
    const [url, isGone] = [`${origin}/robots.txt`, after.state === 'missing'];
    yield { kind: 'robots', url, location: after.location, isGone, lines, isLikeForLike };
  }
  // If the target is a single sitemap, the others were not looked for, so none can be said to have gone.
  if (set.sites.some(({ reference, whole }) => !reference && !whole)) return;
  for (const before of previous) yield* findGoneSitemaps(before, set);
}

function listOrigins({ sites }: SitemapSet): Set<string> {
  return new Set(sites.flatMap(({ baseUrl, reference }) => (baseUrl && !reference ? new URL(baseUrl).origin : [])));
}

/** A missing file counts as empty. Undefined when it could not be read. */
function textOf(file: RobotsFile | undefined): string | undefined {
  if (file?.state === 'missing') return '';
  return file?.state === 'read' ? file.text : undefined;
}

function* findGoneSitemaps(before: SitemapSet, present: SitemapSet): Generator<SiteChange> {
  const origins = listOrigins(present);
  const keyOf = (url: string): string => url.replace(/\.gz$/, '');
  const kept = new Set(present.files.flatMap(({ url }) => (url === undefined ? [] : keyOf(url))));
  // When a whole site goes or moves, other checks report that, so only sitemaps on the present hosts count.
  const isGone = ({ url, site, twinOf }: SitemapFile): boolean =>
    url !== undefined && site.whole && !twinOf && origins.has(originOf(url)) && !kept.has(keyOf(url));
  const gone = new Map(before.files.filter(isGone).map((file) => [file, { urls: 0, removed: 0 }]));
  for (const { file, href, hasNews } of before.store.listings((one) => gone.has(one))) {
    const counts = gone.get(file);
    // News leaves after two days, and its file may go with it.
    if (!counts || hasNews) continue;
    counts.urls++;
    if (present.store.find(href) < 0) counts.removed++;
  }
  for (const [{ url = '', kind }, counts] of gone)
    yield { kind: 'sitemap-gone', url, isIndex: kind === 'index', ...counts };
}
