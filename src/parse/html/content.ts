import type { PageContent } from '../../model/page.js';
import { resolveAddress } from '../../model/url.js';
import { isYoutubeId, YOUTUBE_EMBED } from '../../model/youtube.js';
import { MicrodataReader } from './microdata.js';
import { INLINE, type PassageReader } from './passages.js';
import { isMain, Regions } from './regions.js';
import { readDataDates, readTagDate, type StatedDates } from './stated-dates.js';
import { type DataNode, parseJsonLd } from './structured-data.js';
import { type Attributes, collapseSpaces, hasWord, scanTags, type Tag, type TagVisitor, type Text } from './tags.js';

const DATED = /<meta\s[^<>]*>|<script\s[^<>]*ld\+json[^]*?(?:<\/script>|$)/gi;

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
export interface HtmlContent
  extends Part, StatedDates, Pick<PageContent, 'h1' | 'itemDescription' | 'metaDescription'> {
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
  readonly dates: StatedDates = {};
  readonly jsonLd: DataNode[] = [];
  readonly microdata = new MicrodataReader();
  main: Part | undefined;
  h1: string | undefined;
  description: string | undefined;
  metaDescription: string | undefined;
  extras = '';
  #data = '';
  /** The latest one. */
  #video: VideoElement | undefined;
  readonly #regions = new Regions();

  constructor(
    readonly base: string,
    private readonly passages?: PassageReader,
  ) {}

  open(name: string, tag: Tag): undefined {
    const regions = this.#regions;
    regions.descend(name);
    if (regions.has('unseen')) return;
    if (!INLINE.has(name)) this.#add(' ');
    const { attributes } = tag;
    const { itemprop, content } = attributes;
    regions.enterAll(name, attributes);
    if (isMain(name, attributes)) this.main ??= createPart();
    // A heading that holds only a logo does not count.
    if (name === 'h1' && !this.h1) regions.enter('h1', name);
    if (hasWord(itemprop, 'description') && !this.description && !regions.has('review')) {
      if (content === undefined) regions.enter('description', name);
      else this.description = content.trim();
    }
    if (name === 'meta' && attributes.name?.toLowerCase() === 'description') this.metaDescription ??= content;
    if (!regions.has('review')) readTagDate(this.dates, attributes);
    this.microdata.open(name, this.#regions.isAtEdge() ? {} : attributes);
    if (!regions.has('unseen')) this.passages?.open(name, attributes);
    this.#readAddresses(name, attributes);
  }

  close(name: string): void {
    if (!INLINE.has(name)) this.#add(' ');
    this.microdata.close(name);
    if (!this.#regions.has('unseen')) this.passages?.close(name);
    this.#regions.close(name);
    if (this.#data !== '' && !this.#regions.has('data')) this.#readData();
  }

  text({ decoded }: Text): undefined {
    this.#add(decoded);
    const regions = this.#regions;
    if (!this.passages || regions.has('unseen')) return;
    const [isCore, isInMain] = [!this.#regions.isAtEdge(), regions.has('main')];
    if (isCore) this.passages.text(decoded, isInMain);
    if (isCore ? !isInMain : regions.has('hero')) this.extras += decoded;
  }

  #add(text: string): void {
    const regions = this.#regions;
    if (regions.has('data')) this.#data += text;
    if (regions.has('unseen')) return;
    if (regions.has('h1')) this.h1 = append(this.h1, text);
    if (regions.has('description')) this.description = append(this.description, text);
    const isCore = !this.#regions.isAtEdge();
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
    return this.#regions.isAtEdge() ? [] : this.#parts().map(({ core }) => core);
  }

  #readData(): void {
    for (const node of parseJsonLd(this.#data)) {
      this.jsonLd.push(node);
      readDataDates(this.dates, node);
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
      const id = [YOUTUBE_EMBED.exec(source)?.[1], attributes.videoid].find(isYoutubeId);
      if (id) for (const { youtubeIds } of [...this.#parts(), ...this.#cores()]) youtubeIds.push(id);
      else if (!this.#regions.isAtEdge()) this.extras += source;
    } else if (name === 'video') {
      this.#video = { attributes, sources: source ? [source] : [] };
      for (const core of this.#cores()) core.videos.push(this.#video);
    } else if (name === 'source' && source && this.#regions.has('video')) this.#video?.sources.push(source);
  }

  #tellAddress(kind: 'links' | 'images', reference: string): void {
    if (!this.#regions.isAtEdge()) this.passages?.address(kind, reference, this.#regions.has('main'));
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
