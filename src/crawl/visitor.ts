import type { NamedFact, PageWith } from '../facts/named.js';
import { LIMITS } from '../model/limits.js';
import { isLive, isPage, type Page, type UncheckedPage } from '../model/page.js';
import { headerOf, type Served } from '../model/served.js';
import type { SiteAccess } from '../site/access.js';
import { JOINED_ROBOTS_HEADERS, mayHideNoindex } from '../site/joined-headers.js';
import { InventedPages } from './invented-pages.js';
import { createPageReader, type FullVisit, type PageReader, type PageTask } from './page-reader.js';
import type { Renderer } from './render/renderer.js';
import { requestIfAllowed } from './request.js';
import { PageThreads } from './threads/page-threads.js';

const PEEK_BYTES = 1024;
const WHOLE_PAGE_MEGABYTES = 50;
const VIDEO = /\.(3g[p2]|avi|m3u8?|m4v|mkv|mov|mp4|mpeg|ogv|webm|wmv)(\?|$)|\/embed\/|\/\/player\./i;

export interface VisitSettings {
  now: number;
  /** The named facts to read of a URL. */
  factsOf?: (url: string) => readonly NamedFact[];
  notFoundPhrases?: readonly string[];
  jobs?: number;
  /** Runs the scripts of the URLs that it `renders`. */
  renderer?: Renderer;
  /** The address at which a page is to be rendered, if not the one that was asked for. A router goes by it. */
  renderAt?: (page: Page) => string;
  /** Of these URLs, only the first bytes are read. */
  isDocument?: (url: string) => boolean;
  /**
   * The pages are to be listed, and not judged. So links count wherever in a page they stand, and a page that lacks its
   * scripts is not known.
   */
  lists?: boolean;
}

export interface VisitOptions extends Pick<PageTask, 'isBrief'> {
  /** With this, another thread may read the page. It is called once that has it, so that the next can be fetched. */
  onHandedOver?: () => void;
}

/** Fetches one URL, if robots.txt lets it, and has the answer turned into facts. */
export class Visitor {
  readonly invented: InventedPages;
  readonly #read: PageReader;
  readonly #threads: PageThreads;

  constructor(
    readonly access: SiteAccess,
    private readonly settings: VisitSettings,
  ) {
    const { now, notFoundPhrases, jobs, renderer } = settings;
    const reading = { now, notFoundPhrases, staging: access.staging, routes: access.web.routes };
    this.#read = createPageReader(reading);
    // The browser needs the other cores.
    this.#threads = new PageThreads(reading, renderer ? 1 : jobs);
    this.invented = new InventedPages(access, this.#read, renderer);
  }

  /** Says how many files of folders are about to be asked for, which decides whether threads are worth starting. */
  expectFiles(count: number): void {
    this.#threads.expectFiles(count);
  }

  async page(url: string, { onHandedOver, isBrief }: VisitOptions = {}): Promise<FullVisit> {
    const { now, factsOf, renderer, isDocument, lists } = this.settings;
    const isPeek = isDocument?.(url) ?? false;
    // The browser is handed the body from here, and draws all of it.
    const isOnDisk = !isPeek && !renderer && this.access.web.routeOf(url)?.kind === 'folder';
    const maxBytes = isPeek ? PEEK_BYTES : LIMITS.pageBytes;
    const served = await requestIfAllowed(this.access, url, { maxBytes: isOnDisk ? 0 : maxBytes });
    if ('code' in served) return served;
    const errorPages = !isPeek && mayBeHtml(served) ? await this.invented.above(url) : undefined;
    const facts = isPeek || isBrief ? undefined : factsOf?.(url);
    const task = { served, facts, errorPages, isOnDisk, isBrief: isBrief && isOnDisk };
    const elsewhere = onHandedOver && this.#threads.offer(task);
    if (elsewhere) onHandedOver();
    const visit = elsewhere ? await elsewhere : this.#read(task);
    if (!visit) return this.page(url, { isBrief });
    if (!isPage(visit)) return visit;
    if (visit.noindex.length === 0 && mayHideNoindex(served, now)) return { url, ...JOINED_ROBOTS_HEADERS };
    if (isPeek || !visit.html || !isLive(visit)) return visit;
    // A browser would make a document of a fragment or of data.
    const renders = renderer?.renders(url) && !(lists && visit.notADocument);
    const page = renderer && renders ? await this.#render(renderer, task, visit) : visit;
    if (!lists || !isPage(page)) return page;
    return findUnrendered(page) ?? (page.tooLarge && page.anchors ? this.#addLateLinks(page) : page);
  }

  /** Asks only whether an image or a video is there. */
  media(url: string): Promise<FullVisit> {
    return this.peek(url, VIDEO.test(url) ? 'googlebot-video' : 'googlebot-image');
  }

  /** Asks for the status and the first bytes only. */
  async peek(url: string, agent?: string): Promise<FullVisit> {
    const served = await requestIfAllowed(this.access, url, { maxBytes: PEEK_BYTES, peek: true }, agent);
    const visit = 'code' in served ? served : this.#read({ served: { ...served, truncated: false, peeked: true } });
    return { ...visit, isPeek: true };
  }

  close(): Promise<void> {
    return this.#threads.close();
  }

  async #render(renderer: Renderer, task: PageTask, plain: PageWith): Promise<FullVisit> {
    const url = this.settings.renderAt?.(plain) ?? plain.url;
    const served = { ...task.served, url };
    const drawn = await renderer.draw(served, { ...plain, url });
    if (!drawn) return plain;
    // A noindex in the HTML stands whatever scripts would have done.
    if ('code' in drawn)
      return plain.noindex.some(({ carrier }) => carrier === 'html') ? plain : { ...drawn, url: plain.url };
    const errorPages = await this.invented.above(url, true);
    const page = this.#read({ served: { ...served, drawn }, facts: task.facts, errorPages });
    return { ...page, url: plain.url, ...(plain.appFrame && { wasAppFrame: true }) };
  }

  /** Googlebot reads only the start of a large page, so the pages that the rest links to need the sitemap most. */
  async #addLateLinks(page: PageWith): Promise<FullVisit> {
    const { url } = page;
    const served = await requestIfAllowed(this.access, url, { maxBytes: WHOLE_PAGE_MEGABYTES * 1024 * 1024 });
    if ('code' in served) return served;
    if (served.truncated) return { url, code: 'unreadable', reason: `it is over ${WHOLE_PAGE_MEGABYTES} MB` };
    const whole = this.#read({ served, facts: ['anchors'] });
    if (!isPage(whole)) return whole;
    if (!whole.anchors) return { url, code: 'no-answer', reason: `it answers ${whole.status} the second time` };
    return { ...page, tooLarge: false, anchors: [...(page.anchors ?? []), ...whole.anchors] };
  }
}

/** A page that lacked a script cannot be listed. One that was only too large matters only to the frame of an app. */
function findUnrendered({ url, rendered, appFrame, noindex }: PageWith): UncheckedPage | undefined {
  if (noindex.length > 0) return undefined;
  const miss = rendered?.missed.find(({ harm }) => harm && (harm !== 'too-large' || appFrame));
  return miss && { url, code: 'render-failed', reason: `it stays unfinished without ${miss.url}: ${miss.reason}` };
}

function mayBeHtml(served: Served): boolean {
  return served.status < 300 && /html|^$/i.test(headerOf(served, 'content-type'));
}
