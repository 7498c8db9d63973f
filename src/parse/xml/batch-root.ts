import type { Element, Span } from '../../model/element.js';
import { NAMESPACES } from '../../model/namespaces.js';
import { escapeXml } from '../../model/xml-text.js';
import type { SitemapBatch } from '../batches.js';
import type { Fault } from '../fault.js';
import type { XmlHead } from '../head.js';
import type { XmlDocument } from '../xsd/engine.js';
import type { Libxml } from '../xsd/libxml.js';
import type { NamespaceScope } from './scope.js';
import type { ShapesByRoot } from './shapes.js';

/** What one batch of an XML file holds. */
export interface XmlContent {
  /** The children of the root, entries or not. */
  elements: Element[];
  /** Those of them that match no learned shape, and so must be validated. */
  unproven: Element[];
  strayText: Span[];
  /** The namespaces that the unproven elements use. */
  namespaces: ReadonlySet<string>;
  /** Part of it was too broken to read, so entries may be missing. */
  lossy: boolean;
  /** libxml2's tree of the elements without a shape, when they are well-formed. The caller disposes of it. */
  document?: XmlDocument;
  /** For a batch in whose entries the reader found no fault. */
  source?: BodySource;
}

/** What it takes to give libxml2 some entries of a batch as the file has them. */
export interface BodySource {
  text: string;
  /** Puts entries inside the root, with its namespace declarations. */
  wrap: (entries: string) => string;
  /** Call it with the entries that have no fault. Others of the same shape are then read without libxml2. */
  learnShapes: (entries: readonly Element[]) => void;
}

export type BatchSettings = Pick<SitemapBatch, 'first' | 'last' | 'cutShort'> & {
  badBytes: boolean;
  shapes?: ShapesByRoot;
};

/** A comment, a CDATA section, or an end tag that may be the root's. */
const ROOT_END = /<!--[^]*?(?:-->|$)|<!\[CDATA\[[^]*?(?:]]>|$)|<\/([^\s<>]*(?:urlset|index|channel|rss|feed))\s*>/g;

/** What both ways of reading a batch need: the root around its entries, and where their faults go. */
export class BatchRoot {
  /** The name of the element that holds the entries. */
  readonly container: string;
  #knownStartTag: string | undefined;

  constructor(
    readonly head: XmlHead,
    readonly scope: NamespaceScope,
    readonly libxml: Libxml,
    readonly faults: Fault[],
  ) {
    this.container = head.wrappers.at(-1) ?? '';
  }

  /** Namespace faults are the scope's to report, so libxml2 gets the declarations that were meant. */
  get startTag(): string {
    if (this.#knownStartTag) return this.#knownStartTag;
    const declared = new Map<string, string>([['', NAMESPACES.sitemap], ...Object.entries(NAMESPACES)]);
    for (const [prefix, { meant }] of this.scope.bindings) {
      if (meant && /^(?!xml)([A-Za-z_][\w.-]*)?$/.test(prefix)) declared.set(prefix, meant);
    }
    const declarations = [...declared].map(([prefix, uri]) => ` xmlns${prefix && ':'}${prefix}="${escapeXml(uri)}"`);
    return (this.#knownStartTag = `<${this.container}${declarations.join('')}>`);
  }

  /** A batch from the middle of a file has none, so an empty span at its end stands in. */
  findEndTag(text: string, from: number, batch: BatchSettings): Span | undefined {
    if (!batch.last) return { start: text.length, end: text.length };
    let last: Span | undefined;
    ROOT_END.lastIndex = from;
    for (let match = ROOT_END.exec(text); match; match = ROOT_END.exec(text)) {
      if (match[1] === this.container) last = { start: match.index, end: ROOT_END.lastIndex };
    }
    return last;
  }

  wrap(body: string): string {
    return `${this.startTag}${body}</${this.container}>`;
  }
}
