import type { PageWith } from '../facts/named.js';
import type { Entry } from '../model/entry.js';
import type { FaultId } from '../model/fault-id.js';
import type { LayoutGroup } from '../model/layout.js';
import type { Listing } from '../model/listing.js';
import type { Page } from '../model/page.js';
import type { CheckSummary } from '../model/result.js';
import type { Crawls, SearchFacts } from '../model/search.js';
import type { SitemapFile } from '../model/sitemap-file.js';
import type { RecordFault } from './catalog/facts.js';
import type {
  BrokenLink,
  EntryContext,
  LogFacts,
  Lookalike,
  PageContext,
  SetChange,
  SetContext,
  SiteFacts,
} from './context.js';
import type { CheckExample } from './example.js';
import type { GroupRules, SuiteFacts } from './layout/facts.js';
import type { Need } from './needs.js';
import type { EntryReport, ListingReport, Report } from './report.js';
import { SOURCE_PAGES } from './source-pages.js';

/** A hook for each kind of subject. `N` is what the check needs, which decides the facts that its hooks are given. */
export interface Hooks<N extends Need = Need> {
  /** Each entry on its own, as it is read, and in `generate` too. */
  entry: (entry: Entry, report: EntryReport, context: EntryContext) => void;
  /** Each entry that lists a page, once all are read. */
  listing: (listing: Listing, report: ListingReport, facts: FactsFor<'listing', N>) => void;
  /** Each alternate that is not returned. An audit asks once it has the pages, which may hold the other half. */
  alternate: (link: BrokenLink, report: ListingReport) => void;
  file: (file: SitemapFile, report: Report, facts: FactsFor<'file', N>) => void;
  site: (site: SiteFacts, report: Report, facts: FactsFor<'site', N>) => void;
  /** Each listed URL that answered, whatever its status. */
  page: (page: PageWith<N>, report: Report, context: PageContext) => void;
  /** Each URL that no sitemap lists, and that a folder, a link, an export or a log has. */
  unlisted: (url: string, report: Report, facts: FactsFor<'unlisted', N>) => void;
  /** Each way in which the sitemaps differ from the catalogue. */
  record: (fault: RecordFault, report: Report) => void;
  /** Each way in which they differ from the previous sitemaps. */
  change: (change: SetChange, report: Report) => void;
}

export type HookName = keyof Hooks;

/**
 * What the hooks of a check get when it needs one of these inputs. They are then called by the stage that reads that
 * input, and for the subjects that it knows of. The hooks of other checks get a `SetContext`.
 */
interface SuppliedFacts {
  listing: { layout: GroupRules; logs: LogFacts; indexing: SearchFacts; lookalikes: Lookalike };
  /** `entriesSoFar` counts the earlier files that the same name has overflowed into. */
  file: { layout: { group: LayoutGroup; entriesSoFar: number }; logs: LogFacts };
  site: { layout: SuiteFacts };
  unlisted: { 'all-pages': Page; logs: Crawls; clicks: SearchFacts };
}

export const SUPPLIERS = ['layout', 'logs', 'indexing', 'clicks', 'all-pages', 'lookalikes'] as const;

export type FactsFor<H extends keyof SuppliedFacts, N> = [N & keyof SuppliedFacts[H]] extends [never]
  ? SetContext
  : SuppliedFacts[H][N & keyof SuppliedFacts[H]];

/** Any check, built in or custom. */
export interface Check<Id extends string = string, N extends Need = Need> extends CheckSummary, Partial<Hooks<N>> {
  id: Id;
  /** Its hooks are called only when the run has all of this. Otherwise it is reported as skipped. */
  needs: readonly N[];
  /** Its `file` hook judges how a file is stored or served, and so is called for both of two twins. */
  judgesTwins?: true;
  /** The `protocol` preset keeps a check that sitemaps.org requires, and one that sets this. */
  inProtocol?: boolean;
  /** It says better what the XSD would say about the same element, or about the named attribute of it. */
  replacesXsd?: true | 'href' | 'hreflang';
  /** What reports take its URLs to be a share of, where that does not follow from its hooks. */
  shareOf?: 'entries' | 'listed' | 'unlisted';
}

/** Whether a check on pages also finds faults in the sitemaps. What it finds on a page is then marked `onPage`. */
export function judgesEntriesToo({ entry, listing }: Pick<Partial<Hooks>, 'entry' | 'listing'>): boolean {
  return (entry ?? listing) !== undefined;
}

/** Its examples are shown by `explain` and the docs, and run as tests. */
export interface BuiltInCheck<Id extends string = string, N extends Need = Need> extends Check<Id, N> {
  failing: CheckExample;
  passing: CheckExample;
}

interface Definition<Id extends string, N extends Need> extends Omit<BuiltInCheck<Id, N>, 'link' | 'needs'> {
  /** Default: only a sitemap. */
  needs?: readonly N[];
  source?: keyof typeof SOURCE_PAGES;
}

type AnyOneHook = { [H in HookName]: Record<H, unknown> }[HookName];

/** Keeps the id as a type. A check that nothing would ever report, or that reads a fact it does not need, does not compile. */
export function createCheck<Id extends string, N extends Need = 'sitemap'>(
  check: Definition<Id, N> & (Id extends FaultId ? unknown : AnyOneHook),
): BuiltInCheck<Id> {
  return { needs: ['sitemap'], ...check, link: check.source && SOURCE_PAGES[check.source] } as BuiltInCheck<Id>;
}
