import type { PageWith } from '../facts/named.js';
import { isLive, isPage } from '../model/page.js';
import { folderOf, originOf } from '../model/url.js';
import { UrlIndex } from '../store/url-list.js';
import type { Visitor } from './visitor.js';

/** No site has a real page under so many folders of one name. */
const INVENTED_DEPTH = 8;
/** From so many folders of one name, a page is taken for a copy whatever it shows. */
const SURE_DEPTH = 3;

/**
 * Knows the copies that a relative link makes where a server answers any path: `faq/` on `/faq/` leads to `/faq/faq/`,
 * and so on for ever. Such a copy shows what a page nearer the top does, and has a link that nests further.
 */
export class NestedCopies {
  /** Some page has a link that nests, so the URLs that are still to be fetched may be copies. */
  isSuspected = false;
  /** From what a page shows to the depth of the first that shows it. */
  readonly #depths = new UrlIndex();

  constructor(private readonly visitor: Visitor) {}

  /** Give it the pages nearest first. */
  async isCopy(page: PageWith<'anchors' | 'wording'>): Promise<boolean> {
    if (page.textDigest === undefined) return false;
    const names = namesOf(page.url);
    const isSame = this.#isShownAbove(`text ${page.textDigest}`, names.length);
    const isAlike = this.#isShownAbove(`words ${page.wording ?? page.textDigest}`, names.length);
    const repeated = findRepeatedName(page, names);
    if (repeated === undefined) return false;
    this.isSuspected = true;
    if (isSame) return true;
    // Real pages may differ in as little as a number, so here the server must prove that it answers any depth.
    if (!isAlike && countOf(repeated, names) < SURE_DEPTH) return false;
    const folder = folderOf(page.url);
    const deep = await this.visitor.peek(
      folder + `${repeated}/`.repeat(INVENTED_DEPTH) + page.url.slice(folder.length),
    );
    return isPage(deep) && isLive(deep);
  }

  #isShownAbove(shown: string, depth: number): boolean {
    this.#depths.add(shown, depth);
    return this.#depths.get(shown) < depth;
  }
}

/** A name in the page's path that one of its links has once more. */
function findRepeatedName({ url, anchors = [] }: PageWith<'anchors'>, names: readonly string[]): string | undefined {
  const site = `${originOf(url)}/`;
  for (const { href, nofollow } of anchors) {
    const linked = !nofollow && href.startsWith(site) ? namesOf(href) : [];
    if (linked.length <= names.length) continue;
    const repeated = names.find((name) => countOf(name, linked) > countOf(name, names));
    if (repeated !== undefined) return repeated;
  }
  return undefined;
}

function namesOf(url: string): string[] {
  return (url.split('?', 1)[0] ?? '').split('/').slice(3).filter(Boolean);
}

function countOf(name: string, names: readonly string[]): number {
  return names.filter((other) => other === name).length;
}
