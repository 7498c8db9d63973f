import { crc32 } from 'node:zlib';
import {
  type ContentPart,
  type ContentParts,
  HASH_LIMIT,
  type PartKind,
  sumHashes,
} from '../../model/content-parts.js';
import { isObject } from '../../model/fields.js';
import type { HtmlContent } from '../../parse/html/content.js';
import type { Passage } from '../../parse/html/passages.js';
import { hasType, listOf, MAX_DATA_DEPTH } from '../../parse/html/structured-data.js';
import { words } from '../../parse/html/syntax.js';
import { findPrices, spellAmount } from './prices.js';
import { type PagePlace, steadyLink, steadyMedium } from './steady-address.js';
import { DAY_IN_TEXT, steadyText, TIME_IN_TEXT } from './steady-text.js';

/** An article of 1,200 words has about as many. They take under 1 KB. */
const MAX_PARTS = 80;
/** A page with more is a price list, and no one of them is its own. */
const MAX_PRICES = 4;
const MAX_TITLE_PIECES = 8;
/** In bytes of UTF-8, which is fair to languages such as Chinese that need fewer characters. */
const LENGTH = { note: 40, sentence: 40, paragraph: 160 };

const SENTENCE_END = /(?<=[.!?…]) |(?<=[。！？])/;
const TITLE_SEPARATOR = / [-–—|·•:»]+ /;
/** Letters and figures that take turns, as they do in a request's id. */
const TOKEN = String.raw`(?=[\da-z]{8,64}\b)[a-z]*\d+[a-z]+\d[\da-z]*`;
/** Dates, times and tokens. */
const FLEETING = new RegExp(
  String.raw`\b(?:${DAY_IN_TEXT}|${TIME_IN_TEXT}|20[2-9]\d|(?:mon|tues|wednes|thurs|fri|satur|sun|to|yester)day|tomorrow|(?:jan|febr)uary|march|april|may|june|july|august|(?:septem|octo|novem|decem)ber|${TOKEN})\b`,
  'g',
);
/** A measure or a version is typed by someone. Any other number on a short line may be a counter. */
const NUMBER = /(\d{1,9}(?:[.,]\d{1,9})? ?(?:[mck]?m|[mk]?g|ml|[kmgt]b|k?w|atm)\b|\d{1,9}\.\d\d?\.\d\d?\b)|\d+/g;
const NO_WORD = /[^\p{L}\p{M}\p{N}]+/gu;
/** The sizes and formats in which a CMS offers one picture. */
const RENDITION = /(?:-\d+x\d+|-scaled|@\dx)?(?:\.\w{3,4}){1,2}$/;

/** Structured data that is about other things, or that counts. */
const NOT_OWN_DATA = words(
  '@type @context review reviews comment aggregateRating interactionStatistic itemListElement isRelatedTo isSimilarTo hasPart blogPost author publisher breadcrumb potentialAction shippingDetails keywords articleSection',
);
const NOT_OWN_NODE = /Review|Comment|List$|WebSite|Organization|Person|ImageObject|SiteNavigation|^WP/;

type PartsOfText = Pick<ContentParts, 'parts' | 'keptBelow' | 'sum' | 'proseSum' | 'wording'>;

/** What a page says, cut into parts. They are the only evidence of an edit, so whatever may be incidental is left out. */
export function listParts(
  title: string | undefined,
  content: HtmlContent,
  passages: readonly Passage[],
  place: PagePlace,
): PartsOfText {
  const names = [...(title?.split(TITLE_SEPARATOR, MAX_TITLE_PIECES) ?? []), content.h1 ?? ''];
  const list = new PartList(names);
  for (const piece of names) list.addText(piece, false, 'title');
  for (const { text, isPrice, links, images } of passages) {
    list.addText(text, isPrice);
    // A link with a query may hold a token that changes with each visit.
    for (const link of links.map((one) => steadyLink(one, place))) if (!link.includes('?')) list.add('link', link);
    for (const image of images) list.add('image', steadyMedium(image, place).split('/').at(-1)?.replace(RENDITION, ''));
  }
  const products = content.data.filter((node) => hasType(node, /Product$/));
  for (const node of content.data) if (products.length < 2 || !products.includes(node)) list.addData(node, '', 0);
  return list.finish();
}

export function hashPart(text: string): number {
  return crc32(text) % HASH_LIMIT;
}

class PartList {
  readonly #parts = new Map<number, ContentPart>();
  /** What the page is called, the longest first, and the longer words of that. */
  readonly #names: string[];
  readonly #nameWords: Set<string>;
  #hasPriceTag = false;
  #wording = 0;

  constructor(names: string[]) {
    const spelt = names.map((name) => name.toLowerCase().replace(NO_WORD, ' ').trim());
    this.#names = spelt.filter((name) => name.length > 3).sort((a, b) => b.length - a.length);
    this.#nameWords = new Set(spelt.flatMap((name) => name.split(' ')).filter((word) => word.length > 3));
  }

  add(kind: PartKind, text: string | undefined, size = 0, pattern?: string): void {
    if (!text) return;
    const hash = hashPart(text);
    const known = this.#parts.get(hash);
    if (!known) this.#parts.set(hash, { kind, hash, size, pattern: pattern ? hashPart(pattern) : undefined });
    else if (kind === 'price') known.kind = kind;
    else if (known.kind === kind) known.size += size;
  }

  addText(written: string, isPrice: boolean, kind?: PartKind): void {
    const steady = steadyText(written).toLowerCase();
    const prices = findPrices(steady, isPrice);
    const isOwnPrice = prices?.isTag && !this.#hasPriceTag;
    for (const amount of prices?.amounts ?? []) this.add(isOwnPrice ? 'price' : 'amount', `¤${amount}`);
    this.#hasPriceTag ||= prices?.isTag ?? false;
    if (prices?.isTag) return;

    const text = prices?.rest ?? steady;
    const length = Buffer.byteLength(text);
    const keepsNumbers = length >= LENGTH.paragraph || kind === 'title';
    for (const sentence of text.split(SENTENCE_END)) {
      const dateless = sentence.replace(FLEETING, ' ');
      if (!kind) this.#wording = crc32(dateless.replace(NO_WORD, ''), this.#wording);
      const kept = keepsNumbers ? dateless : dateless.replace(NUMBER, '$1');
      // In a few words around a date or a number, those words may change with it, as "1 day" does to "2 weeks".
      if (length <= LENGTH.note && kept !== sentence && kind !== 'title') continue;
      const said = kept.replace(NO_WORD, ' ').trim();
      const isProse = length >= LENGTH.paragraph || (said.length >= LENGTH.sentence && /[.!?。]$/.test(sentence));
      this.add(kind ?? (isProse ? 'prose' : 'label'), said, Buffer.byteLength(said), this.#patternOf(said));
    }
  }

  addData(values: unknown, key: string, depth: number): void {
    if (NOT_OWN_DATA.has(key) || depth > MAX_DATA_DEPTH) return;
    for (const value of listOf(values)) {
      if (isObject(value)) {
        if (hasType(value, NOT_OWN_NODE)) continue;
        for (const [name, inner] of Object.entries(value)) this.addData(inner, name, depth + 1);
      } else if (typeof value === 'string' || typeof value === 'number') this.#addValue(String(value).trim(), key);
    }
  }

  finish(): PartsOfText {
    const all = [...this.#parts.values()].sort((a, b) => a.hash - b.hash);
    const prices = all.filter(({ kind }) => kind === 'price');
    const money = all.filter(({ kind }) => kind === 'price' || kind === 'amount');
    if (prices.length > MAX_PRICES) for (const part of money) part.kind = 'amount';
    const keptBelow = all[MAX_PARTS]?.hash ?? HASH_LIMIT;
    return {
      parts: all.filter(({ kind, hash }) => hash < keptBelow || kind === 'price'),
      keptBelow,
      sum: sumHashes(all),
      wording: this.#wording % HASH_LIMIT,
      proseSum: sumHashes(all.filter(({ kind }) => kind === 'prose')),
    };
  }

  /** What is left of a sentence without what a template may have filled in. Undefined when there is no such thing. */
  #patternOf(said: string): string | undefined {
    const name = this.#names.find((one) => said.includes(one));
    const all = (name ? said.replaceAll(name, '') : said).split(' ');
    const kept = all.filter((word) => word && !/\d/.test(word) && (name !== undefined || !this.#nameWords.has(word)));
    return kept.length > 1 && (name !== undefined || kept.length < all.length) ? kept.join(' ') : undefined;
  }

  #addValue(text: string, key: string): void {
    if (/^(?:low|high)?price$/i.test(key)) this.add('price', /\d/.test(text) ? `¤${spellAmount(text)}` : undefined);
    // Microdata repeats the visible text, along with whatever is incidental in it.
    else if (key !== 'articleBody' && key !== 'text' && !/^(?:https?:|[/#_])/.test(text))
      this.addText(text, false, 'data');
  }
}
