import type { NamedFact } from '../facts/named.js';
import { LIMITS } from '../model/limits.js';
import { isLive, isPage, type Page } from '../model/page.js';
import { headerOf, type Served } from '../model/served.js';
import type { SiteAccess } from '../site/access.js';
import { JOINED_ROBOTS_HEADERS, mayHideNoindex } from '../site/joined-headers.js';
import { InventedPages } from './invented-pages.js';
import { createPageReader, type FullVisit, type PageReader, type PageTask } from './page-reader.js';
import type { Renderer } from './render/renderer.js';
import { requestIfAllowed } from './request.js';
import { PageThreads } from './threads/page-threads.js';

const PEEK_BYTES = 1024;
const VIDEO = /\.(3g[p2]|avi|m3u8?|m4v|mkv|mov|mp4|mpeg|ogv|webm|wmv)(\?|$)|\/embed\/|\/\/player\./i;

export interface VisitSettings {
  now: number;
  /** The named facts to read of a URL. */
  factsOf?: (url: string) => readonly NamedFact[];
  notFoundPhrases?: readonly string[];
  jobs?: number;
  /** Runs the scripts of the URLs that it `renders`. */
  renderer?: Renderer;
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

  /** With `onHandedOver`, another thread may read the page. That is called once it has it, so that the next can be fetched. */
  async page(url: string, onHandedOver?: () => void): Promise<FullVisit> {
    const { now, factsOf, renderer } = this.settings;
    const served = await requestIfAllowed(this.access, url, { maxBytes: LIMITS.pageBytes });
    if ('code' in served) return served;
    const errorPages = mayBeHtml(served) ? await this.invented.above(url) : undefined;
    const task = { served, facts: factsOf?.(url), errorPages };
    const elsewhere = onHandedOver && this.#threads.offer(task);
    if (elsewhere) onHandedOver();
    const visit = elsewhere ? await elsewhere : this.#read(task);
    if (!visit) return this.page(url);
    if (!isPage(visit)) return visit;
    if (visit.noindex.length === 0 && mayHideNoindex(served, now)) return { url, ...JOINED_ROBOTS_HEADERS };
    return visit.html && isLive(visit) && renderer?.renders(url) ? this.#render(renderer, task, visit) : visit;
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

  async #render(renderer: Renderer, { served, facts }: PageTask, plain: Page): Promise<FullVisit> {
    const drawn = await renderer.draw(served, plain);
    if (!drawn) return plain;
    // A noindex in the HTML stands whatever scripts would have done.
    if ('code' in drawn) return plain.noindex.some(({ carrier }) => carrier === 'html') ? plain : drawn;
    return this.#read({ served: { ...served, drawn }, facts, errorPages: await this.invented.above(plain.url, true) });
  }
}

function mayBeHtml(served: Served): boolean {
  return served.status < 300 && /html|^$/i.test(headerOf(served, 'content-type'));
}
