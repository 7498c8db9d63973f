import type { PageContent } from '../../model/page.js';
import { resolveAddress } from '../../model/url.js';
import { MicrodataReader } from './microdata.js';
import { INLINE, type PassageReader } from './passages.js';
import { type DataNode, hasType, parseJsonLd } from './structured-data.js';
import { VOID, words } from './syntax.js';
import { type Attributes, collapseSpaces, hasWord, scanTags, type Tag, type TagVisitor, type Text } from './tags.js';

type Region =
  | 'unseen'
  | 'chrome'
  | 'margin'
  | 'related'
  | 'hero'
  | 'main'
  | 'article'
  | 'h1'
  | 'description'
  | 'review'
  | 'data'
  | 'video';
type Dates = Pick<PageContent, 'modified' | 'published'>;

const UNSEEN = words('script style template title svg');
const MODIFIED = words('article:modified_time og:updated_time datemodified last-modified dcterms.modified');
const PUBLISHED = words('article:published_time datepublished dcterms.issued');
const YOUTUBE =
  /^(?:https?:)?\/\/(?:www\.)?youtube(?:-nocookie)?\.com\/embed\/(?!videoseries|live_stream)([\w-]{11})(?![\w-])/;
const DATED = /<meta\s[^<>]*>|<script\s[^<>]*ld\+json[^]*?(?:<\/script>|$)/gi;

/** Their end tags cannot be left out, so a region that starts at one does end. */
const BOXES = words('aside div footer header section ul');
const MARGIN_ROLES = words('banner contentinfo menu menubar');
/** Not a bare `menu`, which on a restaurant's page is the content. */
const MARGIN_NAME =
  /(?:^|\s)(?:(?:site|main)[-_]?(?:footer|nav|navigation|menu)|footer|nav|navbar|navigation)(?:\s|$)/i;
/** Not `recent-posts` and the like, which on a home page are the content. */
const RELATED_NAME =
  /(?:^|\s)(?:(?:jp|yarpp|post|product)[-_])?(?:related(?:[-_]?(?:posts|products|articles|items|content|stories|pages))?|(?:recommended|similar)[-_](?:posts|products|articles|items)|up-?sells|cross-sells)(?:\s|$)/i;

/** A `video` element. Its addresses are as the page spells them. */
export interface VideoElement {
  attributes: Attributes;
  sources: string[];
}

/** What one part of a page shows. */
interface Part extends Pick<PageContent, 'images'> {
  text: string;
  youtubeIds: string[];
  /** The same without its margins: sidebars, related items, and the menus and footers that only a role or a class marks. */
  core: { text: string; links: string[]; images: string[]; youtubeIds: string[]; videos: VideoElement[] };
}

/** What the HTML of a page holds. The part is `main` or, without one, all but the menus, banner and footer. */
export interface HtmlContent extends Part, Dates, Pick<PageContent, 'h1' | 'itemDescription' | 'metaDescription'> {
  /** The top nodes of its JSON-LD and its microdata. */
  data: DataNode[];
  hasMain: boolean;
  /** What lies beside the content and may be edited with it: the text around `main`, a header with the `h1`, and frames. */
  extras: string;
}

/** `passages` is told of all that is no margin. */
export function readContent(html: string, base: string, passages?: PassageReader): HtmlContent {
  const reader = new ContentReader(base, passages);
  scanTags(html, reader);
  const { text, images, youtubeIds, core } = reader.main ?? reader.whole;
  const shown = collapseSpaces(text);
  // A page that seems to be all margin has been misread.
  const coreText = (core.text.length < text.length && collapseSpaces(core.text)) || shown;
  return {
    h1: collapseSpaces(reader.h1 ?? '') || undefined,
    itemDescription: collapseSpaces(reader.description ?? '') || undefined,
    metaDescription: collapseSpaces(reader.metaDescription ?? '') || undefined,
    ...reader.dates,
    text: shown,
    images: [...new Map(images.map((image) => [image.url, image])).values()],
    youtubeIds: [...new Set(youtubeIds)],
    core: { ...core, text: coreText },
    data: [...reader.jsonLd, ...reader.microdata.finish()],
    hasMain: reader.main !== undefined,
    extras: reader.extras,
  };
}

/** The date of change in a page's meta tags or JSON-LD. Only those are parsed, which is far quicker than `readContent`. */
export function readModified(html: string): string | undefined {
  const reader = new ContentReader('');
  for (const [markup] of html.matchAll(DATED)) if (/modified|updated_time/i.test(markup)) scanTags(markup, reader);
  return reader.dates.modified;
}

class ContentReader implements TagVisitor {
  readonly whole = createPart();
  readonly dates: Dates = {};
  readonly jsonLd: DataNode[] = [];
  readonly microdata = new MicrodataReader();
  main: Part | undefined;
  h1: string | undefined;
  description: string | undefined;
  metaDescription: string | undefined;
  extras = '';
  #data = '';
  #hasArticle = false;
  /** The latest one. */
  #video: VideoElement | undefined;
  /** For each region that is open, its element's name and how many of that name are open. */
  readonly #regions = new Map<Region, { name: string; depth: number }>();

  constructor(
    readonly base: string,
    private readonly passages?: PassageReader,
  ) {}

  open(name: string, tag: Tag): undefined {
    const regions = this.#regions;
    for (const region of regions.values()) if (region.name === name) region.depth++;
    if (regions.has('unseen')) return;
    if (!INLINE.has(name)) this.#add(' ');
    const { attributes } = tag;
    const { itemprop, role, content } = attributes;
    const enter = (region: Region): void => {
      if (!VOID.has(name) && !regions.has(region)) regions.set(region, { name, depth: 1 });
    };

    if (UNSEEN.has(name)) enter('unseen');
    if (name === 'script' && attributes.type?.toLowerCase() === 'application/ld+json') enter('data');
    if (name === 'video') enter('video');
    if (BOXES.has(name) && this.#isMargin(name, attributes)) enter('margin');
    if (BOXES.has(name) && RELATED_NAME.test(`${attributes.id ?? ''} ${attributes.class ?? ''}`)) enter('related');
    // A page may show the time of the build here.
    if (INLINE.has(name) && hasWord(itemprop, 'datemodified')) enter('margin');
    if (name === 'article') {
      this.#hasArticle = true;
      enter('article');
    }
    if (name === 'main' || role === 'main') {
      this.main ??= createPart();
      enter('main');
    }
    // What holds the main content is no margin, whatever it is called.
    if (name === 'main' || role === 'main' || name === 'article') regions.delete('margin');
    if (name === 'main' || role === 'main' || name === 'h1') regions.delete('related');
    // A header with the page's heading may well hold its opening words too.
    if (name === 'h1' && regions.get('chrome')?.name === 'header' && !regions.has('hero'))
      regions.set('hero', { name: 'header', depth: 1 });
    const frames = (name === 'header' || name === 'footer') && !regions.has('main') && !regions.has('article');
    if (frames || name === 'nav' || role === 'navigation') enter('chrome');
    if (hasWord(itemprop, 'review') || hasWord(itemprop, 'comment')) enter('review');
    // A heading that holds only a logo does not count.
    if (name === 'h1' && !this.h1) enter('h1');
    if (hasWord(itemprop, 'description') && !this.description && !regions.has('review')) {
      if (content === undefined) enter('description');
      else this.description = content.trim();
    }
    if (name === 'meta' && attributes.name?.toLowerCase() === 'description') this.metaDescription ??= content;
    if (!regions.has('review')) this.#readDate(attributes);
    this.microdata.open(name, this.#isAtEdge() ? {} : attributes);
    if (!regions.has('unseen')) this.passages?.open(name, attributes);
    this.#readAddresses(name, attributes);
  }

  close(name: string): void {
    if (!INLINE.has(name)) this.#add(' ');
    this.microdata.close(name);
    if (!this.#regions.has('unseen')) this.passages?.close(name);
    for (const [kind, region] of this.#regions) {
      if (region.name !== name || --region.depth > 0) continue;
      this.#regions.delete(kind);
      if (kind === 'data') this.#readData();
    }
  }

  text({ decoded }: Text): undefined {
    this.#add(decoded);
    const regions = this.#regions;
    if (!this.passages || regions.has('unseen')) return;
    const [isCore, isInMain] = [!this.#isAtEdge(), regions.has('main')];
    if (isCore) this.passages.text(decoded, isInMain);
    if (isCore ? !isInMain : regions.has('hero')) this.extras += decoded;
  }

  #add(text: string): void {
    const regions = this.#regions;
    if (regions.has('data')) this.#data += text;
    if (regions.has('unseen')) return;
    if (regions.has('h1')) this.h1 = append(this.h1, text);
    if (regions.has('description')) this.description = append(this.description, text);
    const isCore = !this.#isAtEdge();
    if (isCore) this.microdata.text(text);
    for (const part of this.#parts()) {
      part.text += text;
      if (isCore) part.core.text += text;
    }
  }

  #parts(): Part[] {
    if (this.#regions.has('chrome')) return [];
    return this.main && this.#regions.has('main') ? [this.whole, this.main] : [this.whole];
  }

  #cores(): Part['core'][] {
    return this.#isAtEdge() ? [] : this.#parts().map(({ core }) => core);
  }

  #isAtEdge(): boolean {
    return this.#regions.has('chrome') || this.#regions.has('margin') || this.#regions.has('related');
  }

  #isMargin(name: string, { role = '', id = '', class: classes = '' }: Attributes): boolean {
    if (this.#regions.has('article')) return false;
    const names = `${id} ${classes}`;
    if (MARGIN_ROLES.has(role) || MARGIN_NAME.test(names)) return true;
    const isAside = name === 'aside' || role === 'complementary';
    // Within `main`, an aside is as often a note, and a sidebar a product's details.
    if (this.#regions.has('main')) return isAside && this.#hasArticle && /sidebar/i.test(names);
    return isAside || hasWord(names, 'sidebar');
  }

  #readDate({ property, name, itemprop, content, datetime }: Attributes): void {
    const value = (content ?? datetime)?.trim();
    for (const key of value ? [property, name, itemprop] : []) {
      if (MODIFIED.has(key?.toLowerCase() ?? '')) this.dates.modified ??= value;
      else if (PUBLISHED.has(key?.toLowerCase() ?? '')) this.dates.published ??= value;
    }
  }

  /** Only the top nodes of JSON-LD are about the page; the dates further down belong to reviews and the like. */
  #readData(): void {
    for (const node of parseJsonLd(this.#data)) {
      this.jsonLd.push(node);
      if (hasType(node, /Review|Comment/)) continue;
      if (typeof node.dateModified === 'string') this.dates.modified ??= node.dateModified;
      if (typeof node.datePublished === 'string') this.dates.published ??= node.datePublished;
    }
    this.#data = '';
  }

  #readAddresses(name: string, attributes: Attributes): void {
    // Lazy loaders keep the real address in `data-src`.
    const source = (attributes['data-src'] ?? attributes.src ?? '').trim();
    if (name === 'a' || name === 'area') {
      const href = attributes.href?.trim();
      if (href) for (const core of this.#cores()) core.links.push(href);
      if (href) this.#tellAddress('links', href);
    } else if (name === 'img') {
      const url = source && resolveAddress(source, this.base)?.href;
      if (!url || /^[01]$/.test(attributes.width ?? '')) return;
      for (const part of this.#parts())
        part.images.push({ url, alt: collapseSpaces(attributes.alt ?? '') || undefined });
      for (const core of this.#cores()) core.images.push(url);
      this.#tellAddress('images', url);
    } else if (name === 'iframe' || name === 'lite-youtube') {
      const id = YOUTUBE.exec(source)?.[1] ?? /^[\w-]{11}$/.exec(attributes.videoid ?? '')?.[0];
      if (id) for (const { youtubeIds } of [...this.#parts(), ...this.#cores()]) youtubeIds.push(id);
      else if (!this.#isAtEdge()) this.extras += source;
    } else if (name === 'video') {
      this.#video = { attributes, sources: source ? [source] : [] };
      for (const core of this.#cores()) core.videos.push(this.#video);
    } else if (name === 'source' && source && this.#regions.has('video')) this.#video?.sources.push(source);
  }

  #tellAddress(kind: 'links' | 'images', reference: string): void {
    if (!this.#isAtEdge()) this.passages?.address(kind, reference, this.#regions.has('main'));
  }
}

function createPart(): Part {
  return {
    text: '',
    images: [],
    youtubeIds: [],
    core: { text: '', links: [], images: [], youtubeIds: [], videos: [] },
  };
}

/** It stays empty until there is more than white space. */
function append(start: string | undefined, text: string): string {
  return start ? start + text : text.trimStart();
}
