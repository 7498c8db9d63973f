import { Counter } from '../model/counter.js';
import { isIndexable, isLive, isSameUrl, type Page, type UncheckedPage } from '../model/page.js';
import { hasEmptyMount, isShell } from '../parse/html/shown.js';
import { skimPage } from '../parse/html/skim.js';
import { originOf } from '../site/url-map.js';
import type { SitemapSet } from '../sitemaps/sitemap-set.js';
import type { Templates } from '../store/templates.js';
import { type ErrorPage, isSamePage, summarizeErrorPage } from './same-page.js';
import type { ReadPage, Visitor } from './visitor.js';

const INVENTED_NAME = 'sitemapctl-no-such-page';
const PLACES_A_HOST = 20;
/** In characters. With more text around it, an empty mount point is for a widget and not for the page. */
const SHELL_TEXT = 300;
const HOME_PAGE = /^([a-z]{2}([-_][a-z]+)?\/)?(index\.\w+)?$/i;

interface Invented extends ErrorPage {
  read: ReadPage;
  /** It came with an error status, or is a folder's `404.html`. */
  isRealError: boolean;
  /** Its `textDigest`, if it is a script shell. */
  shellDigest: string | undefined;
}

/** Each site's base, and its largest sections, since a site that answers 404 may have a section that does not. */
export function placesToInvent(
  { sites, access: { web } }: SitemapSet,
  templates: Templates,
  isOwn: (url: string) => boolean,
): string[] {
  const bases = sites.flatMap(({ baseUrl }) => baseUrl ?? []);
  const sections = templates.list().flatMap(({ template, urls }) => (urls > 1 ? template.slice(0, -1) : []));
  const counts = new Counter();
  const mayAnswerAnything = (url: string): boolean =>
    web.reach(url) === 'http' ||
    web.folders.opened.some((site) => site.hasHost && site.folder === web.routeOf(url)?.source);
  return [...new Set([...bases, ...sections])].filter((folder) => {
    const count = counts.get(originOf(folder)) ?? 0;
    if (count >= PLACES_A_HOST || !isOwn(folder) || !mayAnswerAnything(folder)) return false;
    counts.add(originOf(folder));
    return true;
  });
}

/** Compares pages with what their site gives a URL that cannot exist. */
export class InventedPages {
  /** Some invented URL got no answer, so the pages beside it could not be compared. */
  missed = false;
  readonly #folders = new Map<string, string[]>();
  readonly #answers = new Map<string, Promise<Invented | undefined>>();
  /** The answers that have come. */
  readonly #known = new Map<string, Invented | undefined>();
  readonly #rendered = new Map<Invented, Promise<Invented | undefined>>();

  /** One URL is invented in each of `folders`, when the first page under it is seen. */
  constructor(
    private readonly visitor: Visitor,
    folders: Iterable<string>,
    private readonly render?: (read: ReadPage) => Promise<ReadPage | UncheckedPage>,
  ) {
    for (const folder of folders) {
      const origin = originOf(folder);
      this.#folders.set(origin, [...(this.#folders.get(origin) ?? []), folder]);
    }
  }

  /** Marks the page if it is the same: as a script shell, a copy of the 404 page, or `sameAsInvented`. */
  async compare(read: ReadPage): Promise<void> {
    const { page } = read;
    if (!page.html || !isLive(page)) return;
    for (const folder of this.#folders.get(originOf(page.url)) ?? []) {
      const invented = page.url.startsWith(folder) ? await this.#answerIn(folder, !!page.rendered) : undefined;
      if (!invented) continue;
      if (!page.rendered && page.textDigest !== undefined && page.textDigest === invented.shellDigest) {
        page.shell = 'shared';
        return;
      }
      if (!mayBeCopy(page, page.url.slice(folder.length), invented) || !isSamePage(read, invented)) continue;
      if (invented.isRealError) page.notFound ??= { kind: 'copy', text: invented.url };
      else page.sameAsInvented = invented.url;
      return;
    }
  }

  /** The `titleWords` for which `compare` would read the HTML of this URL. Undefined if it might for any. */
  titlesToCompare(url: string): string[] | undefined {
    const titles: string[] = [];
    for (const folder of this.#folders.get(originOf(url)) ?? []) {
      if (!url.startsWith(folder)) continue;
      const invented = this.#known.get(folder);
      if (invented?.fixedTitle !== undefined) titles.push(invented.fixedTitle);
      else if (invented || !this.#known.has(folder)) return undefined;
    }
    return titles;
  }

  async #answerIn(folder: string, rendered: boolean): Promise<Invented | undefined> {
    let answer = this.#answers.get(folder);
    if (!answer) this.#answers.set(folder, (answer = this.#ask(folder)));
    const plain = await answer;
    this.#known.set(folder, plain);
    if (!plain || !rendered || !this.render) return plain;
    let drawn = this.#rendered.get(plain);
    if (!drawn) {
      drawn = this.render(plain.read).then((read) => this.#describe(read, plain.isRealError));
      this.#rendered.set(plain, drawn);
    }
    return drawn;
  }

  async #ask(folder: string): Promise<Invented | undefined> {
    const { visitor } = this;
    const inFolder = visitor.access.web.reach(folder) === 'folder';
    let url = folder + INVENTED_NAME;
    let read = await visitor.read(url);
    // Unless its host has a fallback, a folder has only its error page to compare with.
    const isErrorFile = inFolder && !('page' in read && read.page.hosted?.fallback);
    if (isErrorFile) read = await visitor.read((url = `${folder}404.html`));
    const to = 'page' in read ? read.page.redirect?.to : undefined;
    if (to === `${url}/` || (isErrorFile && to?.replace(/\/$/, '') === `${folder}404`)) read = await visitor.read(to);
    if (!('page' in read) || ![404, 410].includes(read.page.status)) return this.#describe(read, isErrorFile);
    // Only the body of a 2xx is read.
    return inFolder ? undefined : this.#describe(visitor.toPage({ ...read.response, status: 200 }), true);
  }

  #describe(read: ReadPage | UncheckedPage, isRealError: boolean): Invented | undefined {
    if (!('page' in read)) this.missed ||= !read.spared;
    if (!('page' in read) || !read.page.html || !isLive(read.page)) return undefined;
    const { page, html } = read;
    const error = summarizeErrorPage(read);
    const isFrame = isShell(html) || (hasEmptyMount(html) && error.text.length < SHELL_TEXT && !error.h1);
    return {
      ...error,
      read,
      isRealError,
      shellDigest: isFrame ? skimPage(html, read.response.body, page.title).digest : undefined,
    };
  }
}

/** `path` is the page's, below the folder of the invented URL. */
function mayBeCopy(page: Page, path: string, { isRealError, read: { page: model } }: Invented): boolean {
  const names = ({ canonicals }: Page, url: string): boolean => canonicals.some(({ href }) => isSameUrl(href, url));
  // A host that answers everything with its home page, or with one that has this canonical, has not lost that page.
  if (HOME_PAGE.test(path) || names(model, page.url)) return false;
  // Frameworks add a noindex and drop the canonical where they know that the status is 404.
  return isRealError || (names(page, page.url) === names(model, model.url) && isIndexable(page) === isIndexable(model));
}
