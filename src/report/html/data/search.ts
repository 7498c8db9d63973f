import type { List } from './format.js';
import type { UrlTable } from './url-table.js';

/** Percent escapes as the letters that they stand for, so that a Japanese slug reads, and matches, as one. */
export function decodeUrls(text: string): string {
  if (!text.includes('%')) return text;
  // Only what is beyond ASCII: a decoded %2F or %20 would look like another URL.
  return text.replace(/(?:%[89a-f][\da-f])+/gi, (escapes) => {
    try {
      return decodeURIComponent(escapes);
    } catch {
      return escapes;
    }
  });
}

function simplify(text: string): string {
  return decodeUrls(text).toLowerCase().normalize();
}

/** A pasted address may have a Unicode host or a fragment, and a typed one a closing `*`, as sections are written. */
function spellingsOf(word: string): string[] {
  const typed = word.replace(/(?<=.)\*$/, '');
  const href = /^https?:\/\/.+\//i.test(typed) && URL.canParse(typed) ? new URL(typed).href.replace(/#.*/, '') : typed;
  return [...new Set([typed, href].map(simplify))];
}

/** What one word of a query matches. */
interface Term {
  pages: Uint8Array;
  lists: boolean[];
  isIn: (text: string) => boolean;
  /** By a message's index in `ReportHead.words`. */
  messages: boolean[];
}

export interface Matches {
  /** Every word is in the page's URL or is its status. */
  page(row: number): boolean;
  /** Every word is in the entry's page, cause or message. */
  entry(at: number): boolean;
  /** The query is this page's whole URL or path. */
  isExact(row: number): boolean;
}

export class Search {
  /** Made for the first query. */
  #urls: string[] | undefined;
  /** By entry, for old URLs, which are also found by where they lead. */
  readonly #targets = new Map<number, string>();

  constructor(private readonly table: UrlTable) {}

  find(query: string): Matches {
    const { pageOf, head } = this.table;
    const urls = (this.#urls ??= this.table.pages.url.map(simplify));
    const terms = query.split(/\s+/).flatMap((word) => (word ? this.#match(word, urls) : []));
    const whole = spellingsOf(query.trim());
    return {
      page: (row) => terms.every(({ pages }) => pages[row]),
      entry: (at) => {
        const list = head.entries.list[at] ?? 0;
        // The messages of side effects are not searched, or "404" would find sound pages that only link to a missing
        // one.
        const message = head.lists[list]?.kind === 'effect' ? 0 : (head.entries.message[at] ?? 0);
        const isOld = head.lists[list]?.verdict !== undefined;
        return terms.every(
          ({ pages, lists, messages, isIn }) =>
            pages[pageOf[at] ?? 0] || lists[list] || (isOld ? isIn(this.#targetsOf(at)) : messages[message]),
        );
      },
      isExact: (row) => {
        const url = urls[row] ?? '';
        return whole.some(
          (text) => url.endsWith(text) && /^(|https?:\/\/|https?:\/\/[^/]+)$/.test(url.slice(0, -text.length)),
        );
      },
    };
  }

  #targetsOf(entry: number): string {
    let text = this.#targets.get(entry);
    if (text === undefined) this.#targets.set(entry, (text = simplify(this.table.message(entry))));
    return text;
  }

  #match(word: string, urls: readonly string[]): Term {
    const { head, pages } = this.table;
    const spellings = spellingsOf(word);
    // A status is a whole word: 404 is not in /item-14040.
    const status = /^[2-5]\d\d$/.test(word) ? new RegExp(`\\b${word}\\b`) : undefined;
    const isIn = (text: string): boolean => status?.test(text) ?? spellings.some((one) => text.includes(one));
    const describe = ({ kind, title, verdict, check = verdict ?? '', reason = '' }: List): string =>
      `${title} ${check} ${kind === 'effect' ? '' : reason}`;
    const found = new Uint8Array(urls.length);
    urls.forEach((url, row) => (found[row] = Number((status && pages.status[row] === Number(word)) || isIn(url))));
    return {
      pages: found,
      isIn,
      lists: head.lists.map((list) => isIn(simplify(describe(list)))),
      messages: head.words.map((message) => isIn(simplify(message))),
    };
  }
}
