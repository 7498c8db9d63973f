import { type ErrorPage, summarizeErrorPage } from '../facts/error-page.js';
import { Counter } from '../model/counter.js';
import { LIMITS } from '../model/limits.js';
import { isLive, isPage, type Page, type UncheckedPage } from '../model/page.js';
import type { Served } from '../model/served.js';
import { isGone } from '../model/status.js';
import { EFFECT_OF } from '../model/unchecked.js';
import { originOf } from '../model/url.js';
import type { SiteAccess } from '../site/access.js';
import type { SitemapSet } from '../sitemaps/sitemap-set.js';
import type { Templates } from '../store/templates.js';
import type { PageReader } from './page-reader.js';
import type { Renderer } from './render/renderer.js';
import { requestIfAllowed } from './request.js';

export const INVENTED_NAME = 'sitemapctl-no-such-page';
const PLACES_A_HOST = 20;

/** A folder in which a URL is invented, and what came of that once a page under it needed to know. */
interface Place {
  folder: string;
  plain?: Promise<{ served: Served; error: ErrorPage } | undefined>;
  rendered?: Promise<{ error: ErrorPage } | undefined>;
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

/** Learns what a site gives a URL that cannot exist. */
export class InventedPages {
  /** Some invented URL got no answer, so the pages beside it could not be compared. */
  missed = false;
  /** By origin. */
  readonly #places = new Map<string, Place[]>();

  constructor(
    private readonly access: SiteAccess,
    private readonly read: PageReader,
    private readonly renderer?: Renderer,
  ) {}

  inventIn(folders: Iterable<string>): void {
    for (const folder of new Set(folders)) {
      const origin = originOf(folder);
      this.#places.set(origin, [...(this.#places.get(origin) ?? []), { folder }]);
    }
  }

  /** The error pages of the folders above a URL. Each is asked for once, when it is first wanted. */
  async above(url: string, isRendered = false): Promise<ErrorPage[]> {
    const errorPages: ErrorPage[] = [];
    for (const place of this.#places.get(originOf(url)) ?? []) {
      const plain = url.startsWith(place.folder) ? await (place.plain ??= this.#ask(place.folder)) : undefined;
      const found = plain && isRendered ? await (place.rendered ??= this.#render(plain.served, plain.error)) : plain;
      if (found) errorPages.push(found.error);
    }
    return errorPages;
  }

  async #ask(folder: string): Promise<{ served: Served; error: ErrorPage } | undefined> {
    const request = (url: string): Promise<Served | UncheckedPage> =>
      requestIfAllowed(this.access, url, { maxBytes: LIMITS.pageBytes });
    const inFolder = this.access.web.reach(folder) === 'folder';
    let url = folder + INVENTED_NAME;
    let served = await request(url);
    // Unless its host has a fallback, a folder has only its error page to compare with.
    const isErrorFile = inFolder && ('code' in served || !served.hosted?.fallback);
    if (isErrorFile) served = await request((url = `${folder}404.html`));
    const to = 'code' in served ? undefined : served.location;
    if (to === `${url}/` || (isErrorFile && to?.replace(/\/$/, '') === `${folder}404`)) served = await request(to);
    if ('code' in served || !isGone(served.status)) return this.#describe(served, folder, isErrorFile);
    // Only the body of a 2xx is read.
    return inFolder ? undefined : this.#describe({ ...served, status: 200 }, folder, true);
  }

  async #render(served: Served, error: ErrorPage): Promise<{ error: ErrorPage } | undefined> {
    const drawn = await this.renderer?.draw(served, error.page);
    if (!drawn) return { error };
    return this.#describe('code' in drawn ? drawn : { ...served, drawn }, error.folder, error.isRealError);
  }

  #describe(
    served: Served | UncheckedPage,
    folder: string,
    isRealError: boolean,
  ): { served: Served; error: ErrorPage } | undefined {
    const page: Page | UncheckedPage = 'code' in served ? served : this.read({ served });
    if (!isPage(page)) this.missed ||= EFFECT_OF[page.code] === 'failed';
    if ('code' in served || !isPage(page) || !page.html || !isLive(page)) return undefined;
    return { served, error: summarizeErrorPage(served, page, folder, isRealError) };
  }
}
