import type { NamedFact } from '../facts/named.js';
import { isAsset } from '../model/asset.js';
import { readClock } from '../model/clock.js';
import { judgeErrorPath } from '../model/error-page.js';
import { UsageError } from '../model/errors.js';
import { maskUrl } from '../model/masked-url.js';
import { isPage, type Page, redirectOf, type Visit } from '../model/page.js';
import { fetchRedirects } from '../model/redirects.js';
import { withoutSessionId } from '../model/session-id.js';
import { folderOf, originOf, parseAddress } from '../model/url.js';
import { formatNumber, quote } from '../model/wording.js';
import { DEFAULTS } from '../options/definitions.js';
import { optionsFor } from '../options/taken.js';
import type { AuditOptions } from '../options/types.js';
import { openSiteAccess, type SiteAccess } from '../site/access.js';
import type { Contact } from '../site/contact.js';
import type { FolderSite } from '../site/folder-site.js';
import { accessSettings } from '../site/settings.js';
import { createContact } from '../site/targets.js';
import { isUnderPrefix } from '../site/url-map.js';
import { chooseDocuments } from './documents.js';
import { Fetcher } from './fetcher.js';
import { atOwnAddress, pagesInFolder } from './folder-walk.js';
import { LinkWalk, listOnwardUrls } from './link-walk.js';
import { NestedCopies } from './nested-copies.js';
import type { FullVisit } from './page-reader.js';
import { Renderer } from './render/renderer.js';
import { renderSettings } from './settings.js';
import { Visitor, type VisitSettings } from './visitor.js';

const OF_FILES: NamedFact[] = ['content', 'appFrame'];
const OF_LINKED_PAGES: NamedFact[] = [...OF_FILES, 'anchors', 'wording'];

/** What came of asking for a page or a document of a site. */
export type SiteVisit = FullVisit & {
  /** It is a copy that only a relative link leads to. Its links were not followed. */
  isNestedCopy?: true;
};

type Note = (sentence: string) => void;

/** What serves a built folder. */
export interface FolderHost {
  site: FolderSite;
  /** The public URL of `site`, which may be above that of the folder. */
  prefix: string;
  /** Where a page of the folder is served. */
  addressOf: (page: Page) => string;
}

/**
 * Every HTML page of a built folder, with its content, and the chosen documents. Error pages are left out. With
 * `render`, the routes of an app follow: the URLs that links lead to and that `host` answers with a fallback page.
 */
export async function* readFolderPages(
  folder: string,
  baseUrl: string,
  options: AuditOptions,
  { host, note = () => undefined }: { host?: FolderHost; note?: Note } = {},
): AsyncGenerator<SiteVisit> {
  const base = normalUrl(baseUrl).replace(/\/?$/, '/');
  const isDocument = chooseDocuments(options.documents);
  const plain = openAccess(createContact(folder, { offline: true }), options);
  plain.web.mount(base, folder);
  // Scripts get what the host would give them, and may reach the hosts that the user has named.
  const hosted = openAccess(createContact(folder, { offline: !options.render }), options);
  hosted.web.mount(host?.prefix ?? base, host?.site.folder ?? folder);
  if (host) hosted.web.folders.use(host.site);
  const renderer = await startRenderer(hosted, options, note);
  const renderAt = (page: Page): string => host?.addressOf(page) ?? atOwnAddress(page).url;
  const files = createFetcher(plain, options, renderer ? OF_LINKED_PAGES : OF_FILES, {
    renderer,
    renderAt,
    isDocument,
  });
  const routes = renderer && host && createFetcher(hosted, options, OF_LINKED_PAGES, { renderer });
  const isRoute = (url: string): boolean => {
    const answer = isUnderPrefix(url, base) && !isAsset(url) ? host?.site.get(url, host.prefix, 0) : undefined;
    return answer?.kind === 'response' && answer.status === 200 && answer.hosted?.fallback === true && url !== base;
  };
  try {
    const linked = new Set<string>();
    for await (const visit of pagesInFolder(files, folder, base, { isDocument })) {
      if (routes && isPage(visit)) for (const url of listOnwardUrls(visit, withoutSessionId)) linked.add(url);
      yield visit;
    }
    if (routes)
      yield* followLinks(routes, { base, first: [...linked].filter(isRoute), follows: isRoute }, options, note);
    options.signal?.throwIfAborted();
  } finally {
    await Promise.all([files.close(), routes?.close(), renderer?.close()]);
    await hosted.web.close();
  }
}

/**
 * Every page that links lead to from `start`, within its folder, with its content, and the chosen documents. Error
 * pages are left out. Throws when there are more than `maxPages`, since a part of a site must not pass for the whole.
 */
export async function* readSitePages(
  start: string,
  options: AuditOptions,
  note: Note = () => undefined,
): AsyncGenerator<SiteVisit> {
  const isDocument = chooseDocuments(options.documents);
  const access = openAccess(createContact(start, { offline: false }), options);
  const first = access.web.toPublic(normalUrl(maskUrl(start)));
  const renderer = await startRenderer(access, options, note);
  const fetcher = createFetcher(access, options, OF_LINKED_PAGES, { renderer, isDocument });
  try {
    const folder = /\.\w+$|\/$|\?/.test(first) ? folderOf(first) : `${first}/`;
    // A site may redirect to `https` or `www` first.
    const landing = await findLanding(fetcher, first);
    const base = originOf(landing) + folder.slice(originOf(folder).length);
    const follows = (url: string): boolean => isUnderPrefix(url, base) && (!isAsset(url) || !!isDocument?.(url));
    yield* followLinks(fetcher, { base, first: [landing], follows, isDocument }, options, note);
    options.signal?.throwIfAborted();
  } finally {
    await Promise.all([fetcher.close(), renderer?.close()]);
    await access.web.close();
  }
}

interface Walk extends Pick<VisitSettings, 'isDocument'> {
  base: string;
  first: string[];
  follows: (url: string) => boolean;
}

async function* followLinks(
  fetcher: Fetcher,
  { base, first, follows, isDocument }: Walk,
  { maxPages = DEFAULTS.maxPages }: AuditOptions,
  note: Note,
): AsyncGenerator<SiteVisit> {
  const copies = new NestedCopies(fetcher.visitor);
  let isCopy = false as boolean;
  const walk = new LinkWalk(fetcher, follows, Infinity, {
    // A visitor without cookies gets a new session on every page, so links that keep theirs would never end.
    targetOf: withoutSessionId,
    isDeadEnd: async (visit) => (isCopy = isPage(visit) && (await copies.isCopy(visit))),
  });
  let [pages, hasNotedCopy] = [0, false];
  fetcher.visitor.invented.inventIn([base]);
  try {
    for await (const visit of walk.from(first)) {
      if (isCopy) {
        if (!hasNotedCopy)
          note(`Relative links lead to copies without end, such as ${visit.url}. They are left out and not followed.`);
        hasNotedCopy = true;
        yield { ...visit, isNestedCopy: true };
        continue;
      }
      pages++;
      // Where no link nests, every URL that is waiting will count, so the answer need not wait for them.
      if ((copies.isSuspected ? pages : walk.urls.size) > maxPages)
        throw new UsageError(`${base} links to more than ${formatNumber(maxPages)} pages. Raise --max-pages.`);
      if (isDocument?.(visit.url) || !judgeErrorPath(visit.url, base))
        yield pages === 1 ? await markShared(visit, fetcher) : visit;
    }
    if (walk.gap) note(`Pages may be missing: ${walk.gap}.`);
  } finally {
    walk.close();
  }
}

/** The first page is read before the site's folder is known, and so before a URL is invented in it. */
async function markShared(visit: FullVisit, { visitor }: Fetcher): Promise<FullVisit> {
  if (!isPage(visit) || !visit.appFrame || visit.rendered) return visit;
  const answers = await visitor.invented.above(visit.url);
  const isShared = answers.some(({ page, isRealError }) => !isRealError && page.textDigest === visit.textDigest);
  return isShared ? { ...visit, shell: 'shared' } : visit;
}

async function findLanding(fetcher: Fetcher, start: string): Promise<string> {
  const visit = async (url: string): Promise<Visit | undefined> => {
    await fetcher.fetch([url]);
    return fetcher.log.get(url);
  };
  const { hops } = await fetchRedirects(start, await visit(start), redirectOf, visit);
  return hops.at(-1) ?? start;
}

function openAccess(contact: Contact, options: AuditOptions): SiteAccess {
  return openSiteAccess(contact, accessSettings(optionsFor('generate', options)));
}

/** Every page is rendered: a sample can judge a site, but not list it. */
async function startRenderer(access: SiteAccess, options: AuditOptions, note: Note): Promise<Renderer | undefined> {
  const settings = renderSettings(options);
  const renderer = settings && new Renderer(access, settings, () => true, { note });
  await renderer?.start();
  return renderer;
}

function createFetcher(
  access: SiteAccess,
  options: AuditOptions,
  facts: readonly NamedFact[],
  more: Partial<VisitSettings>,
): Fetcher {
  const settings = { now: readClock(options), factsOf: () => facts, jobs: options.jobs, lists: true, ...more };
  return new Fetcher(new Visitor(access, settings), options);
}

function normalUrl(text: string): string {
  const address = parseAddress(text);
  if (!address) throw new UsageError(`${quote(text)} is not a URL. Write it as https://www.shop.example/.`);
  return address.href;
}
