import type { Lastmod } from '../model/changes.js';
import type { Entry } from '../model/entry.js';
import type { FaultId } from '../model/fault-id.js';
import type { LayoutGroup } from '../model/layout.js';
import type { ListedAlternate, Listing } from '../model/listing.js';
import type { Page, Visit } from '../model/page.js';
import type { CheckSummary } from '../model/result.js';
import type { Crawls, LogPeriod, SearchFacts } from '../model/search.js';
import type { SitemapFile } from '../model/sitemap-file.js';
import type { Difference, ExpectedPage, UnlistableRecord } from './catalog/facts.js';
import type { BrokenLink, Comparison, EntryContext, PageContext, SetContext, SiteFacts } from './context.js';
import type { Evidence } from './evidence.js';
import type { CheckExample } from './example.js';
import type { GroupRules, Misplacement, SuiteFacts } from './layout/facts.js';
import type { EntryReport, ListingRemark, Report } from './report.js';
import { SOURCE_PAGES } from './source-pages.js';

/** The hooks that a check may have, by the stage that calls them. A stage must say how it calls each of its own. */
export interface StageHooks {
  entries: {
    /** Each entry on its own, in `generate` too. */
    entry: (entry: Entry, report: EntryReport, context: EntryContext) => void;
  };
  set: {
    /** How a file is stored or served. Unlike `file`, it is called for both of two twins. */
    delivery: (file: SitemapFile, report: Report, set: SetContext) => void;
    file: (file: SitemapFile, report: Report, set: SetContext) => void;
    site: (site: SiteFacts, report: Report, set: SetContext) => void;
    /** Each entry that lists a page, with the whole set at hand. */
    listing: (listing: Listing, report: (remark: ListingRemark, at?: ListedAlternate) => void, set: SetContext) => void;
  };
  links: {
    /** Each alternate that is not returned. An audit asks once it has the pages, which may hold the other half. */
    brokenLink: (link: BrokenLink, report: (remark: ListingRemark) => void) => void;
  };
  layout: {
    /** Each file that belongs to a group. `entriesSoFar` counts its site's earlier files of that name. */
    groupFile: (file: SitemapFile, group: LayoutGroup, entriesSoFar: number, report: Report) => void;
    groupListing: (listing: Listing, rules: GroupRules, report: Report) => void;
    /** The files that were read from one `sitemap.xml`, or in place of it. */
    suite: (suite: SuiteFacts, report: Report) => void;
  };
  catalog: {
    /** Each listing whose URL has no record, or one that is not to be listed. */
    unwantedListing: (record: UnlistableRecord | undefined, report: Report) => void;
    /** Each value of an entry that is not spelled as `generate` would spell it. */
    differentValue: (difference: Difference, report: Report) => void;
    unlistedRecord: (page: ExpectedPage, report: Report) => void;
    /** With a layout too: each page or file that is not where the records put it. */
    misplacement: (misplacement: Misplacement, report: Report) => void;
  };
  searchConsole: {
    /** Each URL that the exports have, once. */
    listedInSearch: (facts: SearchFacts, report: Report) => void;
    unlistedInSearch: (facts: SearchFacts, report: Report) => void;
  };
  listedCrawls: {
    /** Each listed URL on a host that the logs cover, once. `crawls` is undefined when Googlebot did not ask for it. */
    listedInLogs: (
      crawls: Crawls | undefined,
      report: Report,
      context: { period: LogPeriod; now: number; lastmod: number | undefined },
    ) => void;
  };
  otherCrawls: {
    sitemapInLogs: (crawls: Crawls | undefined, report: Report, period: LogPeriod) => void;
    /** Each URL that Googlebot asked for, that is no asset and that no sitemap lists. */
    unlistedInLogs: (crawls: Crawls, report: Report) => void;
  };
  changes: {
    /** Each URL whose `lastmod` differs from the previous one. */
    changedDate: (before: Lastmod, after: Lastmod, report: Report) => void;
    comparison: (comparison: Comparison, report: Report) => void;
  };
  removedPages: {
    /** What a URL that left the sitemaps answers now. `end` is where its redirects end, unless at a listed URL. */
    removedPage: (page: Page, report: Report, end: Visit | undefined) => void;
  };
  pages: {
    /** Each listed URL that answered, whatever its status. */
    page: (page: Page, report: Report, context: PageContext) => void;
    /** Each indexable listed page that names alternates itself, in its head or a `Link` header. */
    pageAlternates: (page: Page, report: Report, context: PageContext) => void;
  };
  unlistedPages: {
    /** Each page that a folder holds or a link leads to, and that no listed URL serves. */
    unlistedPage: (page: Page, report: Report) => void;
  };
}

export type Stage = keyof StageHooks;
export type HookName = { [S in Stage]: keyof StageHooks[S] }[Stage];
export type CheckHooks = { [H in HookName]: Extract<StageHooks[Stage], Record<H, unknown>>[H] };

/** What many entries lack. An `unusualLoc` is any but a `plain` address. */
export type EntryPart = 'unusualLoc' | 'alternates' | 'images' | 'videos' | 'news';

/** Any check, built in or custom. */
export interface Check<Id extends string = string> extends CheckSummary, Partial<CheckHooks> {
  id: Id;
  /** Its hooks are called only when the run has all of this. Otherwise it is reported as skipped. */
  needs: readonly Evidence[];
  /** Its `entry` hook has nothing to say of an entry without this, and is not called for one. */
  looksAt?: EntryPart;
  /** The `protocol` preset keeps a check that sitemaps.org requires, and one that sets this. */
  inProtocol?: boolean;
  /** It says better what the XSD would say about the same element, or about the named attribute of it. */
  replacesXsd?: true | 'href' | 'hreflang';
  /** What reports take its URLs to be a share of, where that does not follow from its hooks. */
  shareOf?: 'entries' | 'listed';
}

/** Its examples are shown by `explain` and the docs, and run as tests. */
export interface BuiltInCheck<Id extends string = string> extends Check<Id> {
  failing: CheckExample;
  passing: CheckExample;
}

type AnyOneHook = { [H in HookName]: Pick<CheckHooks, H> }[HookName];

interface Definition<Id extends string> extends Omit<BuiltInCheck<Id>, 'link' | 'needs'> {
  /** Default: only a sitemap. */
  needs?: readonly Evidence[];
  source?: keyof typeof SOURCE_PAGES;
}

/** Keeps the id as a type, and refuses a check that nothing would ever report. */
export function createCheck<Id extends string>(
  check: Definition<Id> & (Id extends FaultId ? unknown : AnyOneHook),
): BuiltInCheck<Id> {
  return { needs: ['sitemap'], ...check, link: check.source && SOURCE_PAGES[check.source] };
}
