import { STATE_NAMES } from '../views/states.js';
import { type List, LISTED_STATES } from './format.js';
import { type LookUp, lookUp } from './look-up.js';
import { searchForm, spellingsOf } from './spelling.js';
import type { UrlTable } from './url-table.js';

const STATE_BY_NAME = new Map(
  [...LISTED_STATES, 'unlisted' as const].map((state) => [STATE_NAMES[state].toLowerCase(), state]),
);
/** A word, or the name of a state, which may have two. */
const WORDS = new RegExp(String.raw`(?:${[...STATE_BY_NAME.keys()].join('|')})(?!\S)|\S+`, 'gi');

/** What one word of a query matches. */
interface Term {
  pages: Uint8Array;
  /** By list. */
  lists: boolean[];
  /** For an entry that the word finds neither by its page nor by its list. */
  isInEntry: (entry: number) => boolean;
}

export interface Matches {
  /** Every word fits the page, or else the list with this number. */
  page(row: number, list?: number): boolean;
  /** Every word fits the entry's page, its list or its message. */
  entry(at: number): boolean;
  lookUp: LookUp | undefined;
}

export class Search {
  /** Made for the first query. */
  #urls: string[] | undefined;
  /** By entry, for the messages that are searched with their URLs. */
  readonly #messages = new Map<number, string>();

  constructor(private readonly table: UrlTable) {}

  find(query: string): Matches {
    const { table } = this;
    const urls = (this.#urls ??= table.pages.url.map(searchForm));
    const terms = (query.match(WORDS) ?? []).map((word) => this.#matchState(word) ?? this.#matchText(word, urls));
    const found = lookUp(table, urls, query.trim());
    for (const row of found?.pages ?? []) for (const { pages } of terms) pages[row] = 1;
    return {
      page: (row, list = -1) => terms.every(({ pages, lists }) => pages[row] || lists[list]),
      entry: (at) => {
        const [row = 0, list = 0] = [table.pageOf[at], table.head.entries.list[at]];
        return terms.every(({ pages, lists, isInEntry }) => pages[row] || lists[list] || isInEntry(at));
      },
      lookUp: found,
    };
  }

  /** The name of a state finds only that, since "broken" is also in the URLs and the findings of working pages. */
  #matchState(word: string): Term | undefined {
    const { table } = this;
    const state = STATE_BY_NAME.get(word.toLowerCase());
    if (!state || !table.head.hasPageTable) return undefined;
    const pages = Uint8Array.from(table.pages.url, (_, row) => Number(table.stateOf(row) === state));
    return { pages, lists: [], isInEntry: () => false };
  }

  #matchText(word: string, urls: readonly string[]): Term {
    const { head, pages, pageOf } = this.table;
    // Sections are written with a closing `*`.
    const spellings = spellingsOf(word.replace(/(?<=.)\*$/, ''));
    // A status is a whole word: 404 is not in /item-14040.
    const status = /^[2-5]\d\d$/.test(word) ? new RegExp(`\\b${word}\\b`) : undefined;
    const isIn = (text: string): boolean => status?.test(text) ?? spellings.some((one) => text.includes(one));
    const files = head.files.map(({ location }) => spellings.some((one) => namesFile(one, searchForm(location))));
    const fileSets = head.fileSets.map((set) => set.some((file) => files[file]));
    const messages = head.words.map((message) => isIn(searchForm(message)));
    const earlier = head.earlierKinds.map(({ check }) => isIn(check));

    const found = new Uint8Array(urls.length);
    urls.forEach((url, row) => {
      const hasStatus = status !== undefined && pages.status[row] === Number(word);
      found[row] = Number(hasStatus || isIn(url) || fileSets[pages.files[row] ?? -1] === true);
    });
    const isInEntry = (entry: number): boolean => {
      const { kind, verdict } = this.table.listOf(entry);
      if (files[head.entries.file[entry] ?? -1] || earlier[head.entries.earlierKind[entry] ?? -1]) return true;
      // A fault of a file or a section has only its message to say where it is, and an old URL to say where it leads.
      if (verdict !== undefined || !urls[pageOf[entry] ?? 0]) return isIn(this.#wholeMessage(entry));
      // Otherwise "404" would find sound pages that only link to a missing one.
      return kind !== 'effect' && messages[head.entries.message[entry] ?? 0] === true;
    };
    return { pages: found, lists: head.lists.map((list) => isIn(searchForm(describe(list)))), isInEntry };
  }

  #wholeMessage(entry: number): string {
    let text = this.#messages.get(entry);
    if (text === undefined) this.#messages.set(entry, (text = searchForm(this.table.message(entry))));
    return text;
  }
}

function describe({ kind, title, verdict, check = verdict ?? '', reason = '' }: List): string {
  return `${title} ${check} ${kind === 'effect' ? '' : reason}`;
}

/** A part of a name is not enough, or "boots" would find every page of `boots-and-bags.xml`. */
function namesFile(word: string, location: string): boolean {
  return location === word || (word.includes('.') && location.endsWith(word));
}
