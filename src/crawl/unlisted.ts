import type { CheckRunner } from '../findings/check-runner.js';
import { judgeErrorPath } from '../model/error-page.js';
import { isIndexable, isPage, redirectOf, type Visit } from '../model/page.js';
import { fetchRedirects } from '../model/redirects.js';
import type { Route } from '../site/url-map.js';
import type { SitemapSet } from '../sitemaps/sitemap-set.js';
import { UrlIndex, type UrlList } from '../store/url-list.js';
import type { Fetcher } from './fetcher.js';
import { pagesInFolder } from './folder-walk.js';
import type { CrawlPlan } from './plan.js';
import type { PageScope } from './scope.js';
import type { SiteBases } from './site-bases.js';

const INDEX_FILES = ['index.html', 'index.htm', 'index.php'];

/** What the search for unlisted pages works with. */
interface Search {
  set: SitemapSet;
  plan: CrawlPlan;
  bases: SiteBases;
  fetcher: Fetcher;
  /** Gives a visit as the checks are to see it. */
  adjust: (visit: Visit) => Visit;
  scope: PageScope | undefined;
  /** The URLs that links led to, if they were followed. */
  walked: UrlList | undefined;
  unreferenced: UrlList;
  isFirstShard: boolean;
}

/** Runs the checks on the pages that no listed URL serves or redirects to, each once. */
export async function checkUnlisted(search: Search, checks: CheckRunner): Promise<void> {
  const { set, bases, adjust, scope, walked } = search;
  const { store, access } = set;
  const { levels, coverage, needs } = checks;
  if (!needs.has('all-pages')) return;
  const folders = access.web.routes.filter(
    (route) => route.kind === 'folder' && access.web.routeOf(route.prefix) === route && bases.of(route.prefix),
  );
  if (folders.length === 0 && !walked) return checkHomePages(search, checks);
  const obstacle = findObstacle(search);
  if (obstacle) {
    coverage.lack('all-pages', obstacle);
    return;
  }

  coverage.have('all-pages');
  const judge = checks.judge('unlisted', 'all-pages');
  // The link to a page may be one that scripts wrote.
  const rendered = walked && coverage.has('rendered') ? true : undefined;
  const seen = new UrlIndex();
  let served: UrlIndex | undefined;
  for await (const visit of listAllPages(search, folders)) {
    const page = adjust(visit);
    const base = bases.of(page.url);
    if (!isPage(page) || !page.html || !base?.whole || store.find(page.url) >= 0) continue;
    // Such a URL could not be listed either.
    if (page.url.includes('?') && levels.severityOf('url/query-string', page.url)) continue;
    if (judgeErrorPath(page.url, base.url) || scope?.isChosen(page.url) === false) continue;
    served ??= await findServed(search, needs.has('unreferenced'));
    const key = page.file ?? page.url;
    if (!served.has(key) && seen.add(key)) judge(page.url, { url: page.url, rendered }, page);
  }
}

/** Without a folder or links, the one unlisted page that can be known of is the start of each site. */
async function checkHomePages(search: Search, checks: CheckRunner): Promise<void> {
  const { set, bases, fetcher, adjust, scope, isFirstShard } = search;
  const isListed = (home: string): boolean =>
    [home, home.slice(0, -1), ...INDEX_FILES.map((name) => home + name)].some((url) => set.store.find(url) >= 0);
  const isWanted = (url: string): boolean => isFirstShard && scope?.isChosen(url) !== false && !isListed(url);
  const homes = new Set(bases.all.flatMap(({ url, whole }) => (whole && isWanted(url) ? url : [])));
  await fetcher.fetch(homes);
  for (const url of homes) {
    const visit = fetcher.log.get(url);
    const page = visit && adjust(visit);
    if (!isPage(page) || !page.html || !isIndexable(page)) continue;
    checks.coverage.have('all-pages');
    checks.coverage.havePartly('all-pages', 'only the home page was looked for (--follow-links finds others)');
    checks.judge('unlisted', 'all-pages')(url, { url, severity: 'info' }, page);
  }
}

function findObstacle({ bases, plan, scope, walked, isFirstShard }: Search): string | undefined {
  if (!bases.all.some(({ whole }) => whole)) return "only some of the site's sitemaps were read";
  // A run that is about a few pages should not read every file of a large folder.
  const onlyExcludes = Object.keys(scope?.summary ?? {}).join() === 'exclude';
  if (!walked && plan.narrowed && !onlyExcludes) return 'only the chosen pages were read';
  if (!walked && plan.sampled) return 'only a sample of the pages was read (--sample)';
  return isFirstShard ? undefined : 'the first shard looks for unlisted pages';
}

async function* listAllPages({ fetcher, walked }: Search, folders: readonly Route[]): AsyncGenerator<Visit> {
  for (const { source, prefix } of folders) yield* pagesInFolder(fetcher, source, prefix, { isBrief: true });
  for (const url of walked?.values() ?? []) yield* [fetcher.log.get(url) ?? []].flat();
}

/** The URLs and files that listed URLs serve or lead to. */
async function findServed({ set, fetcher, unreferenced }: Search, withUnreferenced: boolean): Promise<UrlIndex> {
  const { web } = set.access;
  function* listed(): Generator<string> {
    for (const { id, first, href } of set.store.listings()) if (id === first) yield href;
    if (withUnreferenced) yield* unreferenced.values();
  }
  function* inFolders(): Generator<string> {
    for (const href of listed()) if (web.routeOf(href)?.kind === 'folder') yield href;
  }
  // Those of other shards, or outside the sample, cost nothing to read where they are files.
  await fetcher.fetch(inFolders());
  const served = new UrlIndex();
  for (const href of listed()) {
    const page = fetcher.log.get(href);
    if (!isPage(page)) continue;
    if (page.redirect) {
      await fetchRedirects<Visit | undefined>(href, page, redirectOf, async (to) => {
        if (web.reach(to) === 'folder') await fetcher.fetch([to]);
        return fetcher.log.get(to);
      });
    }
    for (const key of fetcher.log.listDestinations(page)) served.add(key);
  }
  return served;
}
