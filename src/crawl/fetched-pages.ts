import { listsErrorPage } from '../model/error-page.js';
import { isLive, isPage, type PageAlternate } from '../model/page.js';
import type { Unchecked } from '../model/unchecked.js';
import type { UrlStore } from '../store/url-store.js';
import type { PageLog } from './page-log.js';
import type { FullVisit } from './page-reader.js';
import type { CrawlPlan } from './plan.js';
import type { StagingWaiver } from './staging-waiver.js';

const SHELL: Unchecked = {
  code: 'script-shell',
  reason: 'it is only the script shell that an invented URL gets too (--render runs the scripts)',
};
const NOT_RENDERED: Unchecked = {
  code: 'not-rendered',
  reason: 'it is only a script shell, and is not among the pages rendered (see --render-sample)',
};

/** What was fetched, as the checks are to see it. */
export class FetchedPages {
  constructor(
    readonly log: PageLog,
    private readonly plan: CrawlPlan,
    private readonly store: UrlStore,
    /** Given with `--staging`. */
    private readonly waiver: StagingWaiver | undefined,
    /** The run renders at least some pages. */
    private readonly renders: boolean,
  ) {}

  readonly visitOf = (href: string): FullVisit | undefined => this.#known(this.log.get(href));

  readonly visitUnlessIndexable = (href: string): FullVisit | undefined =>
    this.#known(this.log.getUnlessIndexable(href));

  /** What a URL names as its alternates, in any sitemap that was read or on its page. */
  readonly alternatesOf = (href: string): PageAlternate[] => {
    const visit = this.visitOf(href);
    return [...this.listedAlternatesOf(href), ...(isPage(visit) && isLive(visit) ? visit.alternates : [])];
  };

  listedAlternatesOf(href: string): PageAlternate[] {
    const id = this.store.find(href, true);
    return id < 0 ? [] : this.plan.entriesOf(this.store.get(id)).flatMap(({ alternates }) => alternates);
  }

  readonly adjust = (logged: FullVisit): FullVisit => {
    if (!isPage(logged)) return logged;
    const page = this.waiver?.waive(logged) ?? logged;
    // A shell says nothing of the page that scripts draw into it. Only a noindex would keep Google from drawing it.
    if (page.shell !== 'shared' || page.noindex.length > 0) return page;
    // Whatever scripts draw at the path of the error page, that page does not belong in a sitemap.
    if (this.#isListedErrorPage(page.url)) return { ...page, canonicals: [], alternates: [] };
    return { url: page.url, ...(this.renders ? NOT_RENDERED : SHELL) };
  };

  #isListedErrorPage(url: string): boolean {
    const { store } = this;
    const id = store.find(url);
    return id >= 0 && listsErrorPage(store.get(id), { isListed: (href) => store.find(href) >= 0 });
  }

  #known(visit: FullVisit | undefined): FullVisit | undefined {
    return visit && this.adjust(visit);
  }
}
