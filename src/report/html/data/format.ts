import type { Severity } from '../../../model/finding.js';
import type { OldUrlVerdict } from '../../../model/old-url.js';

// What a report carries for its script. It is stored column by column, which gzip makes small and a browser parses
// quickly. The script of the same file is its only reader, so it has no version.

/** What became of a listed URL. */
export const LISTED_STATES = ['indexable', 'redirected', 'broken', 'excluded', 'unchecked'] as const;
/** `unknown` is for a report that has no page table. */
export const STATES = [...LISTED_STATES, 'unlisted', 'unknown'] as const;
export type State = (typeof STATES)[number];

/** The URLs of one cause, of one side effect, of one kind of change, or the old URLs with one verdict. */
export interface List {
  kind: 'cause' | 'effect' | 'history';
  /** The title of its check, or the kind of change. */
  title: string;
  /** For the whole site: "305 URLs answer 404". */
  headline: string;
  /** In words, the sections of the site that its URLs are in. */
  spread?: string;
  /** Set when the headline starts with this count of URLs. */
  urls?: number;
  /** The settings that are known to mend it. Where several sites have the fault, each has its own. */
  fixes?: { site?: string; text: string }[];
  /** How many rows the run had for it. The file may hold fewer. */
  total: number;
  check?: string;
  severity?: Severity;
  reason?: string;
  /** Set for a list of old URLs, whose messages are made by `joinFields`. */
  verdict?: OldUrlVerdict;
  /** Set for a list of the URLs that differ from the previous sitemaps in this way. */
  change?: 'added' | 'removed' | 'moved' | 'modified';
  /** For a side effect, the list of its cause. */
  parent?: number;
  /** It stands under its parent only because one setting mends both. The fault is its URLs' own. */
  sharesSetting?: boolean;
  /** Its share of the listed URLs, from 0 to 1, and whether that is an estimate from a sample. */
  share?: number;
  estimated?: boolean;
  /** About how many URLs it affects. "Fix first" ranks by this, and leaves out a list without it. */
  weight?: number;
  clicks?: number;
}

/** Whether the list's URLs have a fault of their own, and not only a link to a page that has one. */
export function isOwnFault({ kind, sharesSetting = false }: List): boolean {
  return kind === 'cause' || sharesSetting;
}

export function isOwnError(list: List): boolean {
  return list.severity === 'error' && isOwnFault(list);
}

/** What a finding of the earlier run was, which the lists of fixed and of unchecked findings do not tell. */
export interface EarlierKind {
  check: string;
  severity: Severity;
  reason?: string;
}

/** A country, a language, or a part of the site that names none. */
export interface Part {
  /** In lower case, for a filter. */
  code: string;
  label: string;
  /** For pages that name no language, in a folder whose other pages name several: those codes. */
  mayBe?: string[];
}

/** A file that lists URLs, or that a finding is in. */
export interface ReportFile {
  location: string;
  label: string;
  /** False for what is no sitemap of this run: a robots.txt, or a file that only the earlier run had. */
  isCurrent: boolean;
  /** The locations of the sitemap indexes above it. */
  indexes: string[];
}

/** One row for each URL. A row whose URL is empty stands for a whole file or section, and carries its faults. */
export interface PageColumns {
  url: string[];
  /** An index into `STATES`. */
  state: number[];
  /** 0 for none. */
  status: number[];
  /** An index into `ReportHead.partOfKey`. */
  partKey: number[];
  /** An index into `ReportHead.fileSets`. */
  files: number[];
  /** -1 where the run does not know. */
  clicks: number[];
  crawls: number[];
  /** These are indexes into `ReportHead.words`. */
  unchecked: number[];
  lastmod: number[];
  indexState: number[];
  lastCrawled: number[];
}

/** An entry is one row of a list: a finding or a change, on one page. */
export interface EntryColumns {
  list: number[];
  /** Its page's row minus that of the entry before it. Small differences compress better than row numbers. */
  pageStep: number[];
  /** An index into `ReportHead.files`, or -1. */
  file: number[];
  line: number[];
  /** An index into `ReportHead.earlierKinds`, or -1. */
  earlierKind: number[];
  /** These are indexes into `ReportHead.words`. */
  message: number[];
  locale: number[];
  since: number[];
  /**
   * The URLs that were cut out of the messages, in order. A string is a patch to the page's URL (see `makePatch`), and
   * a number is the distance from the page's row to that URL's row.
   */
  links: (string | number)[];
}

/** Everything but the URLs that are in no list, which follow in further `PageColumns` as far as there is room. */
export interface ReportHead {
  lists: List[];
  /** Each distinct text of the columns, once. The first is the empty string. */
  words: string[];
  files: ReportFile[];
  /** Each is the files that list one URL, as indexes into `files`. */
  fileSets: number[][];
  parts: Part[];
  /** For each key of `PartsOfSite`: an index into `parts`, or -1 for what belongs to every part. */
  partOfKey: number[];
  earlierKinds: EarlierKind[];
  /** By entry, for the few findings that spell their URL otherwise than their page does: a patch to the page's URL. */
  spellings: Record<number, string>;
  /** By entry, for a finding of `LOSS_CHECKS`: the section or the site. */
  losses: Record<number, string>;
  /** How many URLs the sitemaps list. */
  listed: number;
  hasPageTable: boolean;
  /** A baseline keeps some findings out of the report. */
  hasAccepted: boolean;
  /** The origin that URLs are shown without, when the run has only one. */
  origin?: string;
  pages: PageColumns;
  entries: EntryColumns;
}

export function emptyPages(): PageColumns {
  // prettier-ignore
  return {
    url: [], state: [], status: [], partKey: [], files: [], clicks: [], crawls: [], unchecked: [], lastmod: [],
    indexState: [], lastCrawled: [],
  };
}
