import { INLINE } from './passages.js';
import { VOID, words } from './syntax.js';
import { type Attributes, hasWord } from './tags.js';

type Region =
  /** Scripts, styles and the like, which show no text. */
  | 'unseen'
  /** A `nav`, or the `header` or `footer` of the whole page. */
  | 'chrome'
  /** A sidebar, or a menu or footer that only a role or a class marks. */
  | 'margin'
  /** Links to other posts or products. */
  | 'related'
  /** The page's header, from its `h1` on. */
  | 'hero'
  | 'main'
  | 'article'
  | 'h1'
  | 'description'
  | 'review'
  /** A script of JSON-LD. */
  | 'data'
  | 'video';

const UNSEEN = words('script style template title svg');
/** Their end tags cannot be left out, so a region that starts at one does end. */
const BOXES = words('aside div footer header section ul');
const MARGIN_ROLES = words('banner contentinfo menu menubar');
/** Not a bare `menu`, which on a restaurant's page is the content. */
const MARGIN_NAME =
  /(?:^|\s)(?:(?:site|main)[-_]?(?:footer|nav|navigation|menu)|footer|nav|navbar|navigation)(?:\s|$)/i;
/** Not `recent-posts` and the like, which on a home page are the content. */
const RELATED_NAME =
  /(?:^|\s)(?:(?:jp|yarpp|post|product)[-_])?(?:related(?:[-_]?(?:posts|products|articles|items|content|stories|pages))?|(?:recommended|similar)[-_](?:posts|products|articles|items)|up-?sells|cross-sells)(?:\s|$)/i;

export function isMain(name: string, { role }: Attributes): boolean {
  return name === 'main' || role === 'main';
}

/** The parts of a page that a reader of its tags is inside. */
export class Regions {
  /** For each region that is open, its element's name and how many of that name are open. */
  readonly #open = new Map<Region, { name: string; depth: number }>();
  #hasArticle = false;

  has(region: Region): boolean {
    return this.#open.has(region);
  }

  /** Whether this is no part of the page's own content. */
  isAtEdge(): boolean {
    return this.has('chrome') || this.has('margin') || this.has('related');
  }

  /** Call it for every start tag, before any region is entered at that tag. */
  descend(name: string): void {
    for (const region of this.#open.values()) if (region.name === name) region.depth++;
  }

  enter(region: Region, name: string): void {
    if (!VOID.has(name) && !this.has(region)) this.#open.set(region, { name, depth: 1 });
  }

  /** Enters the regions that the tag alone marks. */
  enterAll(name: string, attributes: Attributes): void {
    const { itemprop, role, type, id = '', class: classes = '' } = attributes;
    if (UNSEEN.has(name)) this.enter('unseen', name);
    if (name === 'script' && type?.toLowerCase() === 'application/ld+json') this.enter('data', name);
    if (name === 'video') this.enter('video', name);
    if (BOXES.has(name) && this.#isMargin(name, attributes)) this.enter('margin', name);
    if (BOXES.has(name) && RELATED_NAME.test(`${id} ${classes}`)) this.enter('related', name);
    // A page may show the time of the build here.
    if (INLINE.has(name) && hasWord(itemprop, 'datemodified')) this.enter('margin', name);
    if (name === 'article') {
      this.#hasArticle = true;
      this.enter('article', name);
    }
    const startsMain = isMain(name, attributes);
    if (startsMain) this.enter('main', name);
    // What holds the main content is no margin, whatever it is called.
    if (startsMain || name === 'article') this.#open.delete('margin');
    if (startsMain || name === 'h1') this.#open.delete('related');
    // A header with the page's heading may well hold its opening words too.
    if (name === 'h1' && this.#open.get('chrome')?.name === 'header') this.enter('hero', 'header');
    const framesPage = (name === 'header' || name === 'footer') && !this.has('main') && !this.has('article');
    if (framesPage || name === 'nav' || role === 'navigation') this.enter('chrome', name);
    if (hasWord(itemprop, 'review') || hasWord(itemprop, 'comment')) this.enter('review', name);
  }

  close(name: string): void {
    for (const [kind, region] of this.#open) if (region.name === name && --region.depth === 0) this.#open.delete(kind);
  }

  #isMargin(name: string, { role = '', id = '', class: classes = '' }: Attributes): boolean {
    if (this.has('article')) return false;
    const names = `${id} ${classes}`;
    if (MARGIN_ROLES.has(role) || MARGIN_NAME.test(names)) return true;
    const isAside = name === 'aside' || role === 'complementary';
    // Within `main`, an aside is as often a note, and a sidebar a product's details.
    if (this.has('main')) return isAside && this.#hasArticle && /sidebar/i.test(names);
    return isAside || hasWord(names, 'sidebar');
  }
}
