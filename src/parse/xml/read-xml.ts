import type { Element, Span } from '../../model/element.js';
import { GUARDS } from '../../model/limits.js';
import { NAMESPACES } from '../../model/namespaces.js';
import { formatNumber } from '../../model/wording.js';
import { escapeXml } from '../../model/xml-text.js';
import type { SitemapBatch } from '../batches.js';
import type { Fault } from '../fault.js';
import type { XmlHead } from '../head.js';
import type { XmlDocument } from '../xsd/engine.js';
import type { Libxml } from '../xsd/libxml.js';
import { DAMAGE, neutralise, REASONS, STAND_IN } from './neutralise.js';
import { checkEpilog, checkProlog, checkRoot, JOINED_REMEDY, malformed } from './outside-root.js';
import { readWithSax } from './sax-reader.js';
import { scan } from './scan.js';
import { NamespaceScope } from './scope.js';
import type { Shapes, ShapesByRoot } from './shapes.js';
import { hasCrowdedTag, squeezeBlanks } from './syntax.js';
import { TooDeep, TreeBuilder } from './tree-builder.js';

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

/** Files that start with the same text share one `XmlHead` object, so it is checked only once. */
const SOUND_HEADS = new WeakSet<XmlHead>();
const ROOT_KEYS = new WeakMap<XmlHead, string>();

/** A comment, a CDATA section, or an end tag that may be the root's. */
const ROOT_END = /<!--[^]*?(?:-->|$)|<!\[CDATA\[[^]*?(?:]]>|$)|<\/([^\s<>]*(?:urlset|index|channel|rss|feed))\s*>/g;

type BatchSettings = Pick<SitemapBatch, 'first' | 'last' | 'cutShort'> & { badBytes: boolean; shapes?: ShapesByRoot };

/**
 * libxml2 decides what is well-formed. What it accepts is scanned, or read by its shape. In what it refuses, the bad
 * characters are replaced, and what is still broken is read entry by entry with sax, so that one fault hides no other.
 */
export function readXml(
  text: string,
  head: XmlHead,
  batch: BatchSettings,
  libxml: Libxml,
  faults: Fault[],
): XmlContent {
  const scope = NamespaceScope.ofRoot(head, faults);
  if (batch.first && !SOUND_HEADS.has(head) && !(batch.cutShort && head.bodyStart >= text.length)) {
    checkProlog(text, head, libxml, faults);
    checkRoot(head, scope, faults);
    if (faults.length === 0) SOUND_HEADS.add(head);
  }
  const start = batch.first ? Math.min(head.bodyStart, text.length) : 0;
  if (head.selfClosed) {
    checkEpilog(text, start, head, libxml, faults);
    return { elements: [], unproven: [], strayText: [], namespaces: scope.used, lossy: false };
  }
  if (!ROOT_KEYS.has(head)) ROOT_KEYS.set(head, JSON.stringify([head.wrappers, ...scope.bindings]));
  const shapes = batch.shapes?.for(ROOT_KEYS.get(head) ?? '');
  if (shapes) {
    // An attempt that fails must leave no trace.
    const found: Fault[] = [];
    const content = new BodyReader(head, NamespaceScope.ofRoot(head, found), libxml, found).readIntact(
      text,
      start,
      batch,
      shapes,
    );
    for (const fault of content ? found : []) faults.push(fault);
    if (content) return content;
  }
  const reader = new BodyReader(head, scope, libxml, faults);
  return reader.readIntact(text, start, batch) ?? reader.readBroken(text, start, batch);
}

/** All elements, in order. Undefined if they are too deep, or if what seemed an entry lies inside a comment or an element. */
function scanGaps(text: string, parts: readonly (Element | Span)[], builder: TreeBuilder): Element[] | undefined {
  const elements: Element[] = [];
  try {
    for (const part of parts) {
      if ('name' in part) {
        elements.push(part);
        continue;
      }
      const before = builder.elements.length;
      if (scan(text, part, builder) > part.end || builder.depth > 0) return undefined;
      for (const element of builder.elements.slice(before)) elements.push(element);
    }
  } catch (error) {
    if (error instanceof TooDeep) return undefined;
    throw error;
  }
  return elements;
}

class BodyReader {
  readonly #container: string;
  #knownStartTag: string | undefined;

  constructor(
    private readonly head: XmlHead,
    private readonly scope: NamespaceScope,
    private readonly libxml: Libxml,
    private readonly faults: Fault[],
  ) {
    this.#container = head.wrappers.at(-1) ?? '';
  }

  /** Namespace faults are the scope's to report, so libxml2 gets the declarations that were meant. */
  get #startTag(): string {
    if (this.#knownStartTag) return this.#knownStartTag;
    const declared = new Map<string, string>([['', NAMESPACES.sitemap], ...Object.entries(NAMESPACES)]);
    for (const [prefix, { meant }] of this.scope.bindings) {
      if (meant && /^(?!xml)([A-Za-z_][\w.-]*)?$/.test(prefix)) declared.set(prefix, meant);
    }
    const declarations = [...declared].map(([prefix, uri]) => ` xmlns${prefix && ':'}${prefix}="${escapeXml(uri)}"`);
    return (this.#knownStartTag = `<${this.#container}${declarations.join('')}>`);
  }

  readIntact(text: string, start: number, batch: BatchSettings, shapes?: Shapes): XmlContent | undefined {
    const endTag = this.#findEndTag(text, start, batch);
    if (!endTag || batch.badBytes || endTag.start - start > GUARDS.entryLength) return undefined;
    const body = { start, end: endTag.start };
    const { parts, gaps } = shapes ? shapes.readAll(text, body, this.head.entryName) : { parts: [body], gaps: [body] };
    const wrap = (entries: string): string => this.#wrap(entries);
    const document =
      gaps.length > 0 ? this.libxml.parse(wrap(gaps.map((gap) => text.slice(gap.start, gap.end)).join(''))) : undefined;
    if (gaps.length > 0 && !document) return undefined;

    const faultsBefore = this.faults.length;
    const builder = new TreeBuilder(this.scope, false);
    const elements = scanGaps(text, parts, builder);
    if (!elements) {
      document?.dispose();
      return undefined;
    }
    // After a namespace fault there is no `source`: libxml2 would refuse each element again for that one fault.
    const learnShapes = (entries: readonly Element[]): void => shapes?.learn(text, entries);
    const source = this.faults.length === faultsBefore ? { text, wrap, learnShapes } : undefined;
    if (batch.last) checkEpilog(text, endTag.end, this.head, this.libxml, this.faults);
    const { elements: unproven, strayText } = builder;
    return { elements, unproven, strayText, namespaces: this.scope.used, lossy: false, document, source };
  }

  readBroken(original: string, start: number, batch: BatchSettings): XmlContent {
    const found: Fault[] = [];
    const readable = batch.badBytes ? original.replaceAll('\ufffd', STAND_IN.damage) : original;
    const text = neutralise(readable, found, this.head.hasDoctype);
    const endTag = this.#findEndTag(text, start, batch);
    const pieces = this.#splitEntries(text, { start, end: endTag?.start ?? text.length });
    const lastPiece = pieces.at(-1);
    const cutOff = !endTag && lastPiece && !this.#isWellFormed(text, lastPiece) ? pieces.pop() : undefined;
    const body = { start, end: pieces.at(-1)?.end ?? start };
    // Half a tag at the end is reported as truncation, not as a fault of its own.
    const judgedEnd = endTag ? body.end : Math.min(body.end, original.lastIndexOf('>'));
    for (const fault of found) if (fault.start >= start && fault.start < judgedEnd) this.faults.push(fault);

    const builder = new TreeBuilder(this.scope, true);
    // A merge conflict breaks the markup around it, which needs no second finding.
    const explained = found.some(({ reason }) => reason === REASONS.conflict);
    const allIntact = this.#isWellFormed(text, body);
    let lossy = !endTag;
    for (const piece of pieces) lossy = !this.#readPiece(text, piece, builder, { allIntact, explained }) || lossy;
    if (cutOff) this.#readPiece(text, cutOff, builder, { allIntact: false, explained: true });

    if (endTag && batch.last && !explained) checkEpilog(original, endTag.end, this.head, this.libxml, this.faults);
    if (!endTag && !batch.cutShort) {
      const at = Math.max(0, original.trimEnd().length - 1);
      const message = `The file is truncated: it ends before </${this.#container}>.`;
      const remedy = 'Write it again, and find what cut it short, such as a time limit, a crash or a full disk.';
      this.faults.push({ ...malformed(message, at, at + 1), remedy });
    }
    const elements = builder.elements.filter(
      // What a truncation leaves of an entry counts only if its first child, the address, is whole.
      (element) => !cutOff || element.start < cutOff.start || element.children[0]?.damaged === false,
    );
    return { elements, unproven: elements, strayText: builder.strayText, namespaces: this.scope.used, lossy };
  }

  /** False when something may have been lost. */
  #readPiece(
    text: string,
    piece: Span,
    builder: TreeBuilder,
    known: { allIntact: boolean; explained: boolean },
  ): boolean {
    const { start } = piece;
    const refuse = (message: string): false => {
      this.faults.push({ check: 'limits/markup', message, start, end: start + 1 });
      return false;
    };
    const xml = known.allIntact ? '' : this.#wrap(squeezeBlanks(text.slice(start, piece.end)));
    if (xml.length > GUARDS.entryLength) {
      return refuse(`This entry is over ${formatNumber(GUARDS.entryLength)} characters long, and was not read.`);
    }
    if (hasCrowdedTag(xml)) {
      return refuse(`A tag has over ${formatNumber(GUARDS.attributes)} attributes, so this entry was not read.`);
    }
    const problem = known.allIntact ? undefined : this.libxml.problemIn(xml);
    try {
      if (!problem) {
        scan(text, piece, builder);
        return true;
      }
      const fromSax = readWithSax(text, piece, builder);
      if (known.explained || DAMAGE.test(xml)) return false;
      const endsEarly = fromSax && text.startsWith(`</${this.#container}>`, fromSax.offset);
      const message = endsEarly
        ? 'The sitemap ends here, but more follows. Were two files joined?'
        : (fromSax ?? problem).message;
      const at =
        fromSax?.offset ?? Math.min(piece.end - 1, start + Math.max(0, problem.offset - this.#startTag.length));
      const remedy = endsEarly ? JOINED_REMEDY : undefined;
      this.faults.push({ ...malformed(message, at, at + 1), reason: 'have broken markup', remedy });
      return false;
    } catch (error) {
      if (!(error instanceof TooDeep)) throw error;
      builder.damageOpenElements();
      while (builder.depth > 0) builder.close(piece.end);
      return refuse(`Elements are nested more than ${GUARDS.elementDepth} deep. The rest of this entry was not read.`);
    }
  }

  /** Each piece runs from the start of one entry to the start of the next. */
  #splitEntries(text: string, body: Span): Span[] {
    const pieces: Span[] = [];
    const token = new RegExp(`<!\\[CDATA\\[[^]*?]]>|<\\?[^]*?\\?>|(<${this.head.entryPattern}[\\s/>])`, 'g');
    let start = (token.lastIndex = body.start);
    for (let match = token.exec(text); match && match.index < body.end; match = token.exec(text)) {
      if (pieces.length === GUARDS.faultsInARow) break;
      if (!match[1] || match.index === start) continue;
      pieces.push({ start, end: match.index });
      start = match.index;
    }
    return [...pieces, { start, end: body.end }];
  }

  /** A batch from the middle of a file has none, so an empty span at its end stands in. */
  #findEndTag(text: string, from: number, batch: BatchSettings): Span | undefined {
    if (!batch.last) return { start: text.length, end: text.length };
    let last: Span | undefined;
    ROOT_END.lastIndex = from;
    for (let match = ROOT_END.exec(text); match; match = ROOT_END.exec(text)) {
      if (match[1] === this.#container) last = { start: match.index, end: ROOT_END.lastIndex };
    }
    return last;
  }

  #isWellFormed(text: string, span: Span): boolean {
    const xml = this.#wrap(squeezeBlanks(text.slice(span.start, span.end)));
    return xml.length <= GUARDS.entryLength && !this.libxml.problemIn(xml);
  }

  #wrap(body: string): string {
    return `${this.#startTag}${body}</${this.#container}>`;
  }
}
