import type { Result } from '../../../model/result.js';
import { parseAddress } from '../../../model/url.js';
import { clip } from '../../../model/wording.js';
import type { ListedPage, SearchedUrl } from '../../../results/details.js';
import { Dictionary } from '../../../store/dictionary.js';
import { UrlIndex } from '../../../store/url-list.js';
import type { CauseWording } from '../../causes.js';
import { Census, stateOf } from './census.js';
import { toReportFiles } from './files.js';
import {
  type EarlierKind,
  emptyPages,
  isOwnError,
  type EntryColumns,
  type ReportHead,
  type List,
  type PageColumns,
  STATES,
} from './format.js';
import type { Row } from './lists.js';
import { LOSS_CHECKS } from './losses.js';
import { cutUrls, makePatch } from './messages.js';
import { PartsOfSite } from './parts-of-site.js';

const URL_LENGTH = 4096;
const MESSAGE_LENGTH = 1000;
/** A longer patch takes more room than the number of the URL's row. */
const SHORT_PATCH = 20;
const ROWS_PER_BLOCK = 5000;

/** Turns the rows of the lists, and then the listed URLs, into columns. */
export class TableBuilder {
  readonly census = new Census();
  /** The listed URLs that are in no list, in blocks. */
  readonly more: PageColumns[] = [];
  readonly #pages = emptyPages();
  // prettier-ignore
  readonly #entries: EntryColumns = {
    list: [], pageStep: [], file: [], line: [], earlierKind: [], message: [], locale: [], since: [], links: [],
  };
  /** By the URL in normal form. */
  readonly #rows = new Map<string, number>();
  /** Links with a long patch, which `finish` replaces by a row's distance if the URL has got a row by then. */
  readonly #farLinks: [at: number, from: number, url: string][] = [];
  readonly #spellings: ReportHead['spellings'] = {};
  readonly #losses: ReportHead['losses'] = {};
  /** Each is an `EarlierKind`, as JSON. */
  readonly #earlierKinds = new Dictionary();
  readonly #faulty = new UrlIndex();
  readonly #words = new Dictionary();
  readonly #files = new Dictionary();
  readonly #fileSets = new Dictionary();
  readonly #filesOfSet: number[][] = [];
  readonly #parts = new PartsOfSite();
  /** By file: the part keys of its URLs. */
  readonly #keysOfFile = new Map<number, Set<number>>();
  #lastRow = 0;

  /** `otherUrlsLeft` is how many URLs it may keep of those that are in no list. */
  constructor(
    private readonly lists: List[],
    private readonly hasPageTable: boolean,
    private otherUrlsLeft: number,
  ) {
    this.#words.idOf('');
  }

  /** For a row that there is no room for, so that the census still counts it. */
  skipRow(list: number, { url }: Row): void {
    if (url !== undefined) this.#noteFault(list, normalForm(url));
  }

  addRow(list: number, found: Row): void {
    const { message, url, subject, sitemap, line = 0, locale, since, status, clicks, check, severity, reason } = found;
    const entries = this.#entries;
    const isFinding = this.lists[list]?.kind !== 'history';
    const key = url === undefined ? `\n${sitemap ?? subject ?? ''}` : normalForm(url);
    if (url !== undefined) this.#noteFault(list, key);
    const row = this.#rows.get(key) ?? this.#startPage(key, found, isFinding);
    const pageUrl = this.#pages.url[row] ?? '';
    if (isFinding && url !== undefined && url !== pageUrl)
      this.#spellings[entries.list.length] = makePatch(pageUrl, clip(url, URL_LENGTH));
    if (isFinding && subject !== undefined && LOSS_CHECKS.includes(check ?? ''))
      this.#losses[entries.list.length] = subject;
    // An old URL is seldom listed, so `addPage` will not bring these.
    if (status !== undefined) this.#pages.status[row] = status;
    if (clicks !== undefined) this.#pages.clicks[row] = clicks;
    const { pattern, urls } = cutUrls(clip(message, this.lists[list]?.verdict ? 4 * URL_LENGTH : MESSAGE_LENGTH));
    for (const link of urls) {
      const patch = makePatch(pageUrl, link);
      if (patch.length > SHORT_PATCH) this.#farLinks.push([entries.links.length, row, link]);
      entries.links.push(patch);
    }
    entries.list.push(list);
    entries.pageStep.push(row - this.#lastRow);
    this.#lastRow = row;
    entries.file.push(sitemap === undefined ? -1 : this.#files.idOf(sitemap));
    entries.line.push(line);
    const isEarlier = !isFinding && check !== undefined;
    entries.earlierKind.push(isEarlier ? this.#earlierKinds.idOf(JSON.stringify({ check, severity, reason })) : -1);
    entries.message.push(this.#words.idOf(pattern));
    entries.locale.push(this.#words.idOf(locale ?? ''));
    entries.since.push(this.#words.idOf(since ?? ''));
  }

  /** Call it once every row is in. */
  addPage(page: ListedPage): void {
    const partKey = this.#parts.keyOf(page.href, page.locale);
    const set = this.#setOf(page.files);
    const files = this.#filesOfSet[set] ?? [];
    this.census.add(page, partKey, files, this.#faulty.has(page.href));
    for (const file of files)
      this.#keysOfFile.set(file, (this.#keysOfFile.get(file) ?? new Set<number>()).add(partKey));

    let [columns, row] = [this.#pages, this.#rows.get(page.href)];
    if (row === undefined) {
      if (this.otherUrlsLeft-- <= 0) return;
      const last = this.more.at(-1);
      columns = last && last.url.length < ROWS_PER_BLOCK ? last : emptyPages();
      if (columns !== last) this.more.push(columns);
      row = columns.url.push(clip(page.href, URL_LENGTH)) - 1;
    }
    this.#put(columns, row, page, STATES.indexOf(stateOf(page)), partKey, set);
  }

  /** Call it after `addPage`. It gives a URL that no sitemap lists what Search Console and the logs say of it. */
  addSearched({ href, clicks, crawls, indexState, lastCrawled = '' }: SearchedUrl): void {
    const [pages, row] = [this.#pages, this.#rows.get(href)];
    if (row === undefined || STATES[pages.state[row] ?? -1] !== 'unlisted') return;
    if (clicks !== undefined) pages.clicks[row] = clicks;
    if (crawls !== undefined) pages.crawls[row] = crawls;
    if (indexState !== undefined) pages.indexState[row] = this.#words.idOf(indexState);
    if (lastCrawled > (this.#words.words[pages.lastCrawled[row] ?? 0] ?? ''))
      pages.lastCrawled[row] = this.#dayOf(lastCrawled);
  }

  finish(result: Result, wording: CauseWording): ReportHead {
    const pages = this.#pages;
    for (const [at, from, url] of this.#farLinks) {
      const row = this.#rows.get(url);
      if (row !== undefined && pages.url[row] === url) this.#entries.links[at] = row - from;
    }
    const { parts, partOfKey } = this.#parts.settle(wording.origin);
    // A fault of a whole file belongs to a language when all the file's URLs do.
    pages.url.forEach((url, row) => {
      const [file] = url ? [] : (this.#filesOfSet[pages.files[row] ?? -1] ?? []);
      const [key, ...others] = this.#keysOfFile.get(file ?? -1) ?? [];
      if (key !== undefined && others.every((other) => partOfKey[other] === partOfKey[key])) pages.partKey[row] = key;
    });
    return {
      lists: this.lists,
      words: this.#words.words,
      files: toReportFiles(this.#files.words, result, wording),
      fileSets: this.#filesOfSet,
      parts,
      partOfKey,
      earlierKinds: this.#earlierKinds.words.map((json) => JSON.parse(json) as EarlierKind),
      spellings: this.#spellings,
      losses: this.#losses,
      listed: result.totals.urls,
      hasPageTable: this.hasPageTable,
      hasAccepted: Boolean(result.baseline?.accepted),
      origin: wording.origin,
      pages,
      entries: this.#entries,
    };
  }

  /** Adds the page of an entry, as far as the entry tells of it. `addPage` knows better for a listed URL. */
  #startPage(key: string, { url, subject, sitemap, locale, check }: Row, isFinding: boolean): number {
    const row = this.#pages.url.length;
    this.#rows.set(key, row);
    // The code of a fault in a link is that of the other page, and the code of an earlier finding may be out of date.
    const hasOwnCode = !this.hasPageTable && isFinding && subject === undefined && !check?.startsWith('hreflang/');
    const section = sitemap === undefined && subject?.endsWith('/*') ? subject : '';
    const partKey = this.#parts.keyOf(url ?? section, url !== undefined && hasOwnCode ? locale : undefined);
    // The sitemap of an earlier finding may list the URL no longer.
    const files = sitemap !== undefined && (isFinding || url === undefined) ? [sitemap] : [];
    // What stands in a sitemap and is no listed page, such as a relative URL, has no state.
    const state = url !== undefined && files.length === 0 && this.hasPageTable ? 'unlisted' : 'unknown';
    this.#put(this.#pages, row, {}, STATES.indexOf(state), partKey, this.#setOf(JSON.stringify(files)));
    this.#pages.url[row] = clip(url ?? '', URL_LENGTH);
    return row;
  }

  #noteFault(id: number, href: string): void {
    const list = this.lists[id];
    if (list && isOwnError(list)) this.#faulty.add(href);
  }

  #dayOf(time = ''): number {
    return this.#words.idOf(time.slice(0, 10));
  }

  /** `locations` is a JSON array. */
  #setOf(locations: string): number {
    const set = this.#fileSets.idOf(locations);
    this.#filesOfSet[set] ??= (JSON.parse(locations) as string[]).map((location) => this.#files.idOf(location));
    return set;
  }

  #put(to: PageColumns, row: number, page: Partial<ListedPage>, state: number, partKey: number, files: number): void {
    to.state[row] = state;
    to.status[row] = page.status ?? 0;
    to.partKey[row] = partKey;
    to.files[row] = files;
    to.clicks[row] = page.clicks ?? -1;
    to.crawls[row] = page.crawls ?? -1;
    to.unchecked[row] = this.#words.idOf(page.unchecked ?? '');
    to.indexState[row] = this.#words.idOf(page.indexState ?? '');
    to.lastmod[row] = this.#dayOf(page.lastmod);
    to.lastCrawled[row] = this.#dayOf(page.lastCrawled);
  }
}

function normalForm(url: string): string {
  return parseAddress(url)?.href ?? url;
}
