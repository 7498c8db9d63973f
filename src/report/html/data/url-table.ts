import type { OldUrl } from '../../../model/old-url.js';
import {
  type EarlierKind,
  type ReportFile,
  type ReportHead,
  type List,
  type PageColumns,
  type Part,
  type State,
  STATES,
} from './format.js';
import { findLostPages } from './losses.js';
import { applyPatch, GAP } from './messages.js';
import { splitFields } from './old-url-fields.js';

export interface PageView {
  url: string;
  state: State;
  status: number | undefined;
  part: Part | undefined;
  files: ReportFile[];
  clicks: number | undefined;
  crawls: number | undefined;
  unchecked: string;
  lastmod: string;
  indexState: string;
  lastCrawled: string;
}

/** One row of a list. */
export interface EntryView {
  list: List;
  page: PageView;
  /** As this entry spells it. Empty for a fault of a whole file or section. */
  url: string;
  /** Set for a finding that is fixed, or went unchecked. */
  earlier: EarlierKind | undefined;
  /** The setting that mends it. */
  fix: string | undefined;
  message: string;
  file: ReportFile | undefined;
  line: number | undefined;
  since: string;
}

/** Reads what a report carries. Pages and entries are known by their row numbers. */
export class UrlTable {
  readonly pages: PageColumns;
  /** By entry. */
  readonly pageOf: Int32Array;
  /** By list: how many of its rows the file holds. */
  readonly held: number[];
  /** How many listed URLs and how many findings of the run the file does not hold. */
  readonly lacks: { urls: number; findings: number };
  /** By the entry of a loss: the pages of its section that were removed, and are not known to have moved. */
  readonly lostPages: ReadonlyMap<number, number[]>;
  /** The reverse: by page, the entries of the losses that it is a part of. */
  readonly #lossesOf = new Map<number, number[]>();
  /** By entry: where its URLs start among the links. One more marks the end of the last. */
  readonly #firstLink: Int32Array;
  /** By page, for those that have entries. */
  readonly #entriesOf = new Map<number, number[]>();

  constructor(
    readonly head: ReportHead,
    more: readonly PageColumns[],
  ) {
    const { entries, lists, words } = head;
    const columns = Object.keys(head.pages) as (keyof PageColumns)[];
    const join = (name: keyof PageColumns): unknown[] =>
      (head.pages[name] as unknown[]).concat(...more.map((pages) => pages[name]));
    this.pages = Object.fromEntries(columns.map((name) => [name, join(name)])) as unknown as PageColumns;

    const count = entries.list.length;
    const gaps = words.map((word) => word.split(GAP).length - 1);
    this.pageOf = new Int32Array(count);
    this.#firstLink = new Int32Array(count + 1);
    this.held = lists.map(() => 0);
    const removed: number[] = [];
    for (let entry = 0, page = 0, link = 0; entry < count; entry++) {
      this.pageOf[entry] = page += entries.pageStep[entry] ?? 0;
      if (!this.#entriesOf.get(page)?.push(entry)) this.#entriesOf.set(page, [entry]);
      this.#firstLink[entry + 1] = link += gaps[entries.message[entry] ?? 0] ?? 0;
      const list = entries.list[entry] ?? 0;
      this.held[list] = (this.held[list] ?? 0) + 1;
      if (lists[list]?.change === 'removed') removed.push(page);
    }

    this.lostPages = findLostPages(head.losses, removed, this.pages.url);
    for (const [entry, lost] of this.lostPages)
      for (const page of lost) this.#lossesOf.set(page, [...(this.#lossesOf.get(page) ?? []), entry]);

    const unlisted = STATES.indexOf('unlisted');
    const listed = this.pages.state.reduce((sum, state) => sum + Number(state < unlisted), 0);
    const findings = lists.reduce((sum, { kind }, id) => sum + (kind === 'history' ? 0 : this.missingFrom(id)), 0);
    this.lacks = { urls: Math.max(0, head.listed - listed), findings };
  }

  /** How many rows of a list the file does not hold. */
  missingFrom(list: number): number {
    return Math.max(0, (this.head.lists[list]?.total ?? 0) - (this.held[list] ?? 0));
  }

  entriesOf(page: number): readonly number[] {
    return this.#entriesOf.get(page) ?? [];
  }

  /** Its own entries, and the losses that it is a part of. */
  allEntriesOf(page: number): number[] {
    return [...this.entriesOf(page), ...(this.#lossesOf.get(page) ?? [])];
  }

  stateOf(page: number): State {
    return STATES[this.pages.state[page] ?? -1] ?? 'unknown';
  }

  /** An index into `head.parts`, or -1. */
  partOf(page: number): number {
    return this.head.partOfKey[this.pages.partKey[page] ?? -1] ?? -1;
  }

  page(row: number): PageView {
    const { pages, head } = this;
    const word = (column: number[]): string => head.words[column[row] ?? 0] ?? '';
    const known = (value = -1): number | undefined => (value < 0 ? undefined : value);
    return {
      url: pages.url[row] ?? '',
      state: this.stateOf(row),
      status: pages.status[row] || undefined,
      part: head.parts[this.partOf(row)],
      files: (head.fileSets[pages.files[row] ?? -1] ?? []).flatMap((file) => head.files[file] ?? []),
      clicks: known(pages.clicks[row]),
      crawls: known(pages.crawls[row]),
      unchecked: word(pages.unchecked),
      lastmod: word(pages.lastmod),
      indexState: word(pages.indexState),
      lastCrawled: word(pages.lastCrawled),
    };
  }

  entry(at: number): EntryView {
    const { entries, words, files, earlierKinds } = this.head;
    const [list, url] = [this.listOf(at), this.urlOf(at)];
    const word = (column: number[]): string => words[column[at] ?? 0] ?? '';
    return {
      list,
      url,
      earlier: earlierKinds[entries.earlierKind[at] ?? -1],
      fix: list.fixes?.find(({ site = '' }) => `${url}/`.startsWith(site))?.text,
      page: this.page(this.pageOf[at] ?? 0),
      message: this.message(at),
      file: files[entries.file[at] ?? -1],
      line: entries.line[at] || undefined,
      since: word(entries.since),
    };
  }

  urlOf(entry: number): string {
    const [url = '', patch] = [this.pages.url[this.pageOf[entry] ?? 0], this.head.spellings[entry]];
    return patch === undefined ? url : applyPatch(url, patch);
  }

  message(entry: number): string {
    const { entries, words } = this.head;
    const links = this.linksOf(entry);
    return (words[entries.message[entry] ?? 0] ?? '').replaceAll(GAP, () => links.shift() ?? '');
  }

  /** The URLs that an entry's message names. */
  linksOf(entry: number): string[] {
    const { url } = this.pages;
    const [row = 0, first, end] = [this.pageOf[entry], this.#firstLink[entry], this.#firstLink[entry + 1]];
    if (first === end) return [];
    return this.head.entries.links
      .slice(first, end)
      .map((link) => (typeof link === 'number' ? (url[row + link] ?? '') : applyPatch(url[row] ?? '', link)));
  }

  /** Undefined unless the entry is in a list of old URLs. */
  oldUrl(entry: number): OldUrl | undefined {
    const { verdict } = this.listOf(entry);
    if (!verdict) return undefined;
    const { url, clicks } = this.page(this.pageOf[entry] ?? 0);
    return { url, verdict, clicks, ...splitFields(this.message(entry)) };
  }

  listOf(entry: number): List {
    return this.head.lists[this.head.entries.list[entry] ?? 0] as List;
  }
}
