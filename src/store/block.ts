import type { W3cDate } from '../model/dates.js';
import { childOf, type Element } from '../model/element.js';
import type { Entry } from '../model/entry.js';
import { VALUES_END } from '../model/entry-values.js';
import type { ListedMedia } from '../model/listing.js';
import { findTemplateEnd } from '../model/template.js';
import { type Address, parseAddress, withComposedAccents } from '../model/url.js';
import { allocateFloats, allocateIntegers, NO_BYTES } from './cells.js';
import { Dictionary } from './dictionary.js';
import { dataView, hashBytes, hashInto } from './hash.js';

/** The offset of each field in a listing's row of 32-bit integers. A hash takes two. */
export const ROW = {
  hash: 0,
  looseHash: 2,
  line: 4,
  column: 5,
  flags: 6,
  template: 7,
  locale: 8,
  linksEnd: 9,
  size: 10,
};
/** The same for an alternate. */
export const LINK = { hash: 0, line: 2, column: 3, code: 4, origin: 5, size: 6 };
/** The same for a listing's stem: the start of its URL that is its template, without the closing `/*`. */
export const STEM = { hash: 0, start: 2, end: 3, size: 4 };
export const FLAG = { dateOnly: 1, news: 2 };
/** Above the flags, their cell holds two counts: the bit at which each starts, and the most that it can be. */
export const COUNT = { images: 2, videos: 16, most: 2 ** 14 - 1 };

const FOLDER_ENDING = /\/(?:index\.html?)?$/i;

/** The compact facts of the listings in one batch. */
export interface Block {
  /** The store fills the `template` cells, from `stems`. */
  rows: Int32Array;
  stems: Int32Array;
  /** `lastmod` and `priority` of each listing; NaN for none. */
  numbers: Float64Array;
  links: Int32Array;
  /** The URLs, one on each line. */
  hrefs: Uint8Array;
  linkHrefs: Uint8Array;
  /** `BlockExtras` as JSON, or nothing. */
  extras: Uint8Array;
  /** The packed `EntryValues` of each listing, where they are kept. */
  values: Uint8Array;
  /** What the `locale`, `code` and `origin` cells stand for. */
  codes: string[];
  origins: string[];
}

/** Values that few listings have, by row. `spellings` are URLs as written, where that is not their normal form. */
export interface BlockExtras {
  spellings?: Record<number, string>;
  media?: Record<number, ListedMedia[]>;
}

type Locate = (offset: number) => { line: number; column: number };

type Placed = Pick<Element, 'start' | 'damaged'>;

/** As much of an `Entry` as a block keeps. A run file has this much too. */
export interface Listed extends Record<'images' | 'videos' | 'news', { length: number }> {
  address: Address | undefined;
  loc: (Placed & { text: string }) | undefined;
  modified: Pick<W3cDate, 'start' | 'end'> | undefined;
  priority?: { text: string };
  alternates: { element: Placed; hreflang: string; address: Address | undefined }[];
}

/** `more` reads what is kept only for some checks. */
export function packBlock<One extends Listed>(
  entries: readonly One[],
  locate: Locate,
  more: { mediaOf?: (entry: One) => ListedMedia[]; valuesOf?: (entry: One) => string } = {},
): Block {
  const { mediaOf, valuesOf } = more;
  const rows = allocateIntegers(entries.length * ROW.size);
  const numbers = allocateFloats(entries.length * 2);
  const links = allocateIntegers(entries.reduce((sum, entry) => sum + entry.alternates.length, 0) * LINK.size);
  const addresses: Address[] = [];
  const linkHrefs: string[] = [];
  const values: string[] = [];
  const extras: BlockExtras = {};
  const [codes, origins] = [new Dictionary(), new Dictionary()];

  for (const entry of entries) {
    const { address, loc } = entry;
    if (!address || !loc || loc.damaged) continue;
    const index = addresses.push(address) - 1;
    const row = index * ROW.size;
    place(locate(loc.start), rows, row + ROW.line);
    rows[row + ROW.flags] = packFlags(entry);
    const locale = localeOf(entry);
    rows[row + ROW.locale] = locale === undefined ? -1 : codes.idOf(locale);
    numbers[index * 2] = entry.modified?.start ?? NaN;
    numbers[index * 2 + 1] = entry.priority?.text ? Number(entry.priority.text) : NaN;
    if (loc.text !== address.href) (extras.spellings ??= {})[index] = loc.text;
    if (mediaOf && entry.images.length + entry.videos.length > 0) (extras.media ??= {})[index] = mediaOf(entry);
    if (valuesOf) values.push(valuesOf(entry));

    for (const { address: target, element, hreflang } of entry.alternates) {
      if (!target || element.damaged) continue;
      const link = (linkHrefs.push(target.href) - 1) * LINK.size;

      place(locate(element.start), links, link + LINK.line);
      links[link + LINK.code] = codes.idOf(hreflang);
      links[link + LINK.origin] = origins.idOf(target.origin);
    }
    rows[row + ROW.linksEnd] = linkHrefs.length;
  }

  const { hrefs, stems } = hashListings(addresses, rows);
  return {
    hrefs,
    stems,
    rows: rows.subarray(0, addresses.length * ROW.size),
    numbers: numbers.subarray(0, addresses.length * 2),
    links: links.subarray(0, linkHrefs.length * LINK.size),
    linkHrefs: linkHrefs.length > 0 ? hashLinks(linkHrefs, links) : NO_BYTES,
    extras: (extras.spellings ?? extras.media) ? Buffer.from(JSON.stringify(extras)) : NO_BYTES,
    values: valuesOf ? Buffer.from(values.join(VALUES_END)) : NO_BYTES,
    codes: codes.words,
    origins: origins.words,
  };
}

/** URLs in normal form are ASCII, so they are hashed where they lie in the bytes that the block keeps. */
function hashListings(addresses: readonly Address[], rows: Int32Array): Pick<Block, 'hrefs' | 'stems'> {
  const text = addresses.map(({ href }) => href).join('\n');
  const hrefs = Buffer.from(text, 'latin1');
  const [asListed, inLowerCase] = [dataView(hrefs), dataView(Buffer.from(text.toLowerCase(), 'latin1'))];
  const stems = allocateIntegers(addresses.length * STEM.size);
  let start = 0;
  addresses.forEach((address, index) => {
    const { href, origin, path, query, plain } = address;
    const [row, stem, end] = [index * ROW.size, index * STEM.size, start + href.length];
    hashBytes(asListed, start, end, rows, row + ROW.hash);

    // The loose hash is shared by URLs that differ only by a folder's ending, letter case or Unicode form.
    const ending = FOLDER_ENDING.exec(path)?.[0].length ?? 0;
    if (query === '' && (plain || withComposedAccents(href) === href)) {
      hashBytes(inLowerCase, start, end - ending, rows, row + ROW.looseHash);
    } else {
      const loose = withComposedAccents(origin + path.slice(0, path.length - ending) + query);
      hashInto(loose.toLowerCase(), rows, row + ROW.looseHash);
    }

    const stemEnd = start + findTemplateEnd(address);
    hashBytes(asListed, start, stemEnd, stems, stem + STEM.hash);
    stems[stem + STEM.start] = start;
    stems[stem + STEM.end] = stemEnd;
    start = end + 1;
  });
  return { hrefs, stems };
}

function hashLinks(hrefs: readonly string[], links: Int32Array): Buffer {
  const bytes = Buffer.from(hrefs.join('\n'), 'latin1');
  const view = dataView(bytes);
  let start = 0;
  hrefs.forEach(({ length }, index) => {
    hashBytes(view, start, start + length, links, index * LINK.size + LINK.hash);
    start += length + 1;
  });
  return bytes;
}

function place({ line, column }: ReturnType<Locate>, cells: Int32Array, at: number): void {
  cells[at] = line;
  cells[at + 1] = column;
}

/** The code under which an entry lists itself. */
export function localeOf({ alternates, address }: Listed): string | undefined {
  return alternates.find((link) => link.address?.href === address?.href && link.hreflang !== 'x-default')?.hreflang;
}

function packFlags({ modified, images, videos, news }: Listed): number {
  return (
    (modified && modified.end > modified.start ? FLAG.dateOnly : 0) |
    (Math.min(images.length, COUNT.most) << COUNT.images) |
    (Math.min(videos.length, COUNT.most) << COUNT.videos) |
    (news.length > 0 ? FLAG.news : 0)
  );
}

export function listMedia({ images, videos }: Entry): ListedMedia[] {
  const named = (kind: ListedMedia['kind'], parent: Element, name: string): ListedMedia[] => {
    const address = parseAddress(childOf(parent, name)?.text ?? '');
    return address ? [{ kind, href: address.href }] : [];
  };
  return [
    ...images.flatMap((image) => named('image', image, 'loc')),
    ...videos.flatMap((video) => [
      ...named('thumbnail', video, 'thumbnail_loc'),
      ...named('video', video, 'content_loc'),
      ...named('player', video, 'player_loc'),
    ]),
  ];
}
