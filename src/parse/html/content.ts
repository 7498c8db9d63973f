import { createHash } from 'node:crypto';
import type { PageContent } from '../../model/page.js';
import { withoutSessionId } from '../../model/session-id.js';
import { resolveAddress } from '../../model/url.js';
import { VOID, words } from './syntax.js';
import { type Attributes, collapseSpaces, hasWord, scanTags, type Tag, type TagVisitor, type Text } from './tags.js';

type Region = 'unseen' | 'chrome' | 'main' | 'article' | 'h1' | 'description' | 'review' | 'data';
type Dates = Pick<PageContent, 'modified' | 'published'>;

const UNSEEN = words('script style template title svg');
const INLINE = words('a abbr b bdi code em font i mark q s small span strong sub sup time u');
const MODIFIED = words('article:modified_time og:updated_time datemodified last-modified dcterms.modified');
const PUBLISHED = words('article:published_time datepublished dcterms.issued');
const YOUTUBE =
  /^(?:https?:)?\/\/(?:www\.)?youtube(?:-nocookie)?\.com\/embed\/(?!videoseries|live_stream)([\w-]{11})(?![\w-])/;
const DATED = /<meta\s[^<>]*>|<script\s[^<>]*ld\+json[^]*?(?:<\/script>|$)/gi;

/** The text and media of one part of a page. */
interface Part extends Pick<PageContent, 'images' | 'youtubeIds'> {
  text: string;
}

/** Reads the whole page. `text` is that of `main` or, without one, of all but the menus, banner and footer. */
export function readContent(html: string, base: string, title = ''): { content: PageContent; text: string } {
  const reader = new ContentReader(base);
  scanTags(html, reader);
  const { main, whole, dates } = reader;
  const part = main ?? whole;
  const text = collapseSpaces(part.text);
  const images = [...new Map(part.images.map((image) => [image.url, image])).values()];
  const youtubeIds = [...new Set(part.youtubeIds)];
  // Paths only: a build may move its images to another host, or add a cache-busting query.
  const media = [...images.map(({ url }) => withoutSessionId(new URL(url).pathname)), ...youtubeIds];
  const content = {
    h1: collapseSpaces(reader.h1 ?? '') || undefined,
    itemDescription: collapseSpaces(reader.description ?? '') || undefined,
    metaDescription: collapseSpaces(reader.metaDescription ?? '') || undefined,
    ...dates,
    images,
    youtubeIds,
    digest: createHash('sha256')
      .update(JSON.stringify([title, text, media]))
      .digest('base64url')
      .slice(0, 22),
  };
  return { content, text };
}

/** The date of change in a page's meta tags or JSON-LD. Only those are parsed, which is far quicker than `readContent`. */
export function readModified(html: string): string | undefined {
  const reader = new ContentReader('');
  for (const [markup] of html.matchAll(DATED)) if (/modified|updated_time/i.test(markup)) scanTags(markup, reader);
  return reader.dates.modified;
}

class ContentReader implements TagVisitor {
  readonly whole: Part = { text: '', images: [], youtubeIds: [] };
  readonly dates: Dates = {};
  main: Part | undefined;
  h1: string | undefined;
  description: string | undefined;
  metaDescription: string | undefined;
  #data = '';
  /** For each region that is open, its element's name and how many of that name are open. */
  readonly #regions = new Map<Region, { name: string; depth: number }>();

  constructor(readonly base: string) {}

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
    if (name === 'article') enter('article');
    if (name === 'main' || role === 'main') {
      this.main ??= { text: '', images: [], youtubeIds: [] };
      enter('main');
    }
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
    this.#readMedia(name, attributes);
  }

  close(name: string): void {
    if (!INLINE.has(name)) this.#add(' ');
    for (const [kind, region] of this.#regions) {
      if (region.name !== name || --region.depth > 0) continue;
      this.#regions.delete(kind);
      if (kind === 'data') this.#readData();
    }
  }

  text({ decoded }: Text): undefined {
    this.#add(decoded);
  }

  #add(text: string): void {
    const regions = this.#regions;
    if (regions.has('data')) this.#data += text;
    if (regions.has('unseen')) return;
    if (regions.has('h1')) this.h1 = append(this.h1, text);
    if (regions.has('description')) this.description = append(this.description, text);
    for (const part of this.#parts()) part.text += text;
  }

  #parts(): Part[] {
    if (this.#regions.has('chrome')) return [];
    return this.main && this.#regions.has('main') ? [this.whole, this.main] : [this.whole];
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
    try {
      const top = [JSON.parse(this.#data)].flat() as { '@graph'?: unknown }[];
      for (const node of top.flatMap((item) => item['@graph'] ?? item) as Record<string, unknown>[]) {
        if (/Review|Comment/.test(String(node['@type']))) continue;
        if (typeof node.dateModified === 'string') this.dates.modified ??= node.dateModified;
        if (typeof node.datePublished === 'string') this.dates.published ??= node.datePublished;
      }
    } catch {
      // Broken structured data gives no date.
    }
    this.#data = '';
  }

  #readMedia(name: string, attributes: Attributes): void {
    // Lazy loaders keep the real address in `data-src`.
    const source = (attributes['data-src'] ?? attributes.src ?? '').trim();
    if (name === 'img') {
      const url = source && resolveAddress(source, this.base)?.href;
      if (!url || /^[01]$/.test(attributes.width ?? '')) return;
      for (const part of this.#parts())
        part.images.push({ url, alt: collapseSpaces(attributes.alt ?? '') || undefined });
    } else if (name === 'iframe' || name === 'lite-youtube') {
      const id = YOUTUBE.exec(source)?.[1] ?? /^[\w-]{11}$/.exec(attributes.videoid ?? '')?.[0];
      if (id) for (const part of this.#parts()) part.youtubeIds.push(id);
    }
  }
}

/** It stays empty until there is more than white space. */
function append(start: string | undefined, text: string): string {
  return start ? start + text : text.trimStart();
}
