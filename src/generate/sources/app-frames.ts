import type { SiteVisit } from '../../crawl/site-pages.js';
import type { PageWith } from '../../facts/named.js';
import { UsageError } from '../../model/errors.js';
import { isLive } from '../../model/page.js';
import { counted } from '../../model/wording.js';
import type { GenerateOptions } from '../../options/types.js';
import type { HostedPages } from './hosted-pages.js';

type Framed = PageWith<'appFrame' | 'anchors'> & Pick<SiteVisit, 'wasAppFrame'>;

/** Stops a run that would take the empty frame of a single-page app for the whole site. */
export class AppFrames {
  #pages = 0;
  #frames = 0;
  /** The frames that an invented URL gets too. Without their scripts, a route cannot be told from a dead link. */
  readonly #shared: string[] = [];
  /** The URLs that exist but are not listed, such as downloads and noindex pages. */
  readonly #others = new Set<string>();
  #home: Framed | undefined;

  constructor(
    private readonly options: Pick<GenerateOptions, 'render' | 'hosting'>,
    private readonly isChosen: (url: string) => boolean,
  ) {}

  see(page: Framed, isHome = false): void {
    if (!page.html || page.notADocument || !isLive(page) || page.noindex.length > 0 || !this.isChosen(page.url)) {
      this.#others.add(page.url);
      return;
    }
    this.#pages++;
    if (isHome) this.#home = page;
    if (!isFrame(page)) return;
    this.#frames++;
    if (page.shell === 'shared') this.#shared.push(page.url);
  }

  /** For a site whose links were followed. Returns what the summary is to say. */
  judgeSite(): string[] {
    const [home, shared] = [this.#home, this.#shared];
    const areMost = (count: number): boolean => count * 2 > this.#pages;
    if (home && isFrame(home) && (home.shell === 'shared' || areMost(this.#frames))) this.#stop(home.url);
    if (shared[0] === undefined) return [];
    if (areMost(shared.length)) this.#stop(shared[0]);
    return [
      `Only the script shell that any URL gets answers for ${counted(shared.length, 'URL')}, such as ${shared[0]}. --render tells pages from dead links.`,
    ];
  }

  /** For a folder, whose files name its pages unless the app has routes of its own. */
  judgeFolder(hosted: HostedPages | undefined, baseUrl: string): void {
    const [home, isAlone] = [this.#home, this.#pages === 1];
    if (!home) return;
    if (isFrame(home) && (isAlone || (!home.rendered && hosted?.isFallback(home)))) this.#stop(home.url);
    if (!isAlone || !home.wasAppFrame || hosted?.site.hasHost || this.options.hosting) return;
    const route = home.anchors?.find(
      ({ href }) => href.startsWith(baseUrl) && /^[^.?]+$/.test(href.slice(baseUrl.length)),
    );
    if (!route || !this.isChosen(route.href) || this.#others.has(route.href)) return;
    throw new UsageError(
      `The app links to ${route.href}, which has no file, and nothing says that its host answers with the app.\nName the host with --hosting, or serve the app and read it with --from site.`,
    );
  }

  #stop(url: string): void {
    const { render } = this.options;
    if (render === false) return;
    throw new UsageError(
      render
        ? `${url} is still empty after its scripts have run, so the pages of the app cannot be found.\nOpen it in a browser, and look for an error of its scripts.`
        : `${url} is only a script shell: its content and its links come from scripts, so the pages of the app cannot be found.\nAdd --render to run them. If the app has no other pages, add --no-render.`,
    );
  }
}

/** Once scripts have run, a picture or a canvas is the page itself. */
function isFrame({ appFrame, rendered }: Framed): boolean {
  return rendered ? appFrame === 'bare' : appFrame !== undefined;
}
