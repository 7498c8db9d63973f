import { messageOf, printStackIfDebugging } from '../model/errors.js';
import { LIMITS } from '../model/limits.js';
import type { Page, UncheckedPage, Visit } from '../model/page.js';
import { OWN_AGENT, type RobotsFile } from '../model/robots.js';
import type { AuditOptions } from '../options/types.js';
import type { Appearance } from '../parse/html/appearance.js';
import { type PageReadOptions, readPage } from '../parse/html/page.js';
import { UNCHECKED } from '../results/unchecked.js';
import type { SiteAccess } from '../site/access.js';
import { headerOf, type NoResponse, type SiteResponse } from '../site/answer.js';
import { JOINED_ROBOTS_HEADERS, mayHideNoindex } from '../site/joined-headers.js';
import { originOf } from '../site/url-map.js';
import type { PageThreads } from './threads/page-threads.js';

export type VisitOptions = Pick<AuditOptions, 'staging' | 'signal' | 'onProgress'>;

/** A page, and what it was read from. */
export interface ReadPage {
  page: Page;
  html: string;
  response: SiteResponse;
  /** Given when another thread has read the page. */
  appearance?: Appearance;
}

const PEEK_BYTES = 1024;
const VIDEO = /\.(3g[p2]|avi|m3u8?|m4v|mkv|mov|mp4|mpeg|ogv|webm|wmv)(\?|$)|\/embed\/|\/\/player\./i;

/** Whether robots.txt keeps a crawler, by default Googlebot, from a URL. */
export function blocks(file: RobotsFile | undefined, url: string, agent?: string): boolean {
  return file?.state === 'read' && file.robots.blocker(url.slice(url.indexOf('/', 8)), agent) !== undefined;
}

/** Fetches one URL, if robots.txt lets it, and reduces the answer to facts. */
export class Visitor {
  /** When set, it looks closer at each page that was read. */
  inspect: ((read: ReadPage) => Promise<Visit>) | undefined;
  /** When set, they take a share of the reading. */
  threads: PageThreads | undefined;

  constructor(
    readonly access: SiteAccess,
    readonly options: VisitOptions,
    private readonly reading: PageReadOptions,
  ) {}

  /** `goOn` may be called when the page has arrived, and another thread reads it. */
  async page(url: string, goOn?: () => void): Promise<Visit> {
    const read = await this.read(url, true, goOn);
    if (!('page' in read)) return read;
    return this.inspect?.(read) ?? read.page;
  }

  /** Without `mayShare`, no other thread is given the page. */
  async read(url: string, mayShare = true, goOn?: () => void): Promise<ReadPage | UncheckedPage> {
    const barred = await this.refusal(url);
    if (barred) return barred;
    const answer = await this.access.web.get(url, { maxBytes: LIMITS.pageBytes });
    if (answer.kind === 'unchecked') return unchecked(url, answer);
    // A folder's files are read one at a time, so this thread would only wait.
    const elsewhere = mayShare && answer.path === undefined ? await this.threads?.read(answer, goOn) : undefined;
    if (elsewhere === 'lost') return this.read(url, false);
    if (elsewhere) this.#addCircumstances(elsewhere.page, answer);
    const read = elsewhere ?? this.toPage(answer);
    const isUnclear = 'page' in read && read.page.noindex.length === 0 && mayHideNoindex(answer, this.reading.now);
    return isUnclear ? { url, unchecked: JOINED_ROBOTS_HEADERS } : read;
  }

  /** Asks only whether an image or a video is there. */
  media(url: string): Promise<Visit> {
    return this.peek(url, VIDEO.test(url) ? 'googlebot-video' : 'googlebot-image');
  }

  /** Asks for the status and the first bytes only. */
  async peek(url: string, agent?: string): Promise<Visit> {
    const barred = await this.refusal(url, agent);
    if (barred) return barred;
    const answer = await this.access.web.get(url, { maxBytes: PEEK_BYTES, peek: true });
    if (answer.kind === 'unchecked') return unchecked(url, answer);
    const read = this.toPage({ ...answer, truncated: false }, { now: this.reading.now });
    return 'page' in read ? read.page : read;
  }

  toPage(response: SiteResponse, options = this.reading): ReadPage | UncheckedPage {
    let read: { page: Page; html: string };
    try {
      read = readPage(response, options);
    } catch (error) {
      printStackIfDebugging(error);
      // One odd page must not end an audit of thousands.
      return { url: response.url, unchecked: UNCHECKED.unreadable, error: messageOf(error) };
    }
    this.#addCircumstances(read.page, response);
    return { ...read, response };
  }

  /** Why robots.txt keeps the run from a URL, if it does. */
  async refusal(url: string, agent?: string): Promise<UncheckedPage | undefined> {
    const { web, robots } = this.access;
    const origin = originOf(url);
    if (this.options.staging) return undefined;
    const file = robots.peek(origin) ?? (await robots.get(origin));
    if (blocks(file, url, agent)) return { url, unchecked: UNCHECKED.blocked, spared: 'robots' };
    if (file.state === 'read' && file.robots.namesOwnAgent && blocks(file, url, OWN_AGENT))
      return { url, unchecked: `${UNCHECKED.blocked} for ${OWN_AGENT}`, spared: 'contact' };
    // RFC 9309: a server that cannot give its robots.txt is not to be crawled.
    if (file.state === 'read' || file.state === 'missing' || !(await web.pacerOf(url))) return undefined;
    if (file.state === 'failing') return { url, unchecked: `robots.txt answers ${file.status}` };
    return file.forbidden ? undefined : { url, unchecked: `robots.txt could not be read: ${file.reason}` };
  }

  /** Adds what follows from how and where the page was served. */
  #addCircumstances(page: Page, response: SiteResponse): void {
    const { redirect } = page;
    if (redirect && headerOf(response, 'set-cookie')) redirect.setsCookie = true;
    if (redirect && /language|country|geo/i.test(headerOf(response, 'vary'))) redirect.byVisitor = true;
    if (response.hosted) page.hosted = response.hosted;
    const route = this.access.web.routeOf(response.url);
    if (route?.kind === 'folder') page.inFolder = true;
    else if (route) this.#makeUrlsPublic(page);
  }

  /** A mapped host may name itself. Where it leads is always read as public; what it declares, only on staging. */
  #makeUrlsPublic(page: Page): void {
    const { web } = this.access;
    const { staging } = this.options;
    const declared = staging ? [...page.canonicals, ...page.alternates, ...(page.stray?.alternates ?? [])] : [];
    if (staging && page.stray?.canonical) page.stray.canonical = web.toPublic(page.stray.canonical, page.url);
    for (const link of [...declared, ...(page.links ?? [])]) link.href = web.toPublic(link.href, page.url);
    for (const image of page.content?.images ?? []) image.url = web.toPublic(image.url, page.url);
    if (page.redirect?.by !== 'refresh') return;
    page.redirect.to = web.toPublic(page.redirect.to, page.url);
    if (page.redirect.to === page.url) delete page.redirect;
  }
}

function unchecked(url: string, { reason, forbidden }: NoResponse): UncheckedPage {
  return { url, unchecked: reason, spared: forbidden ? 'contact' : undefined };
}
