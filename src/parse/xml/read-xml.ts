import type { Element, Span } from '../../model/element.js';
import { GUARDS } from '../../model/limits.js';
import type { Fault } from '../fault.js';
import type { XmlHead } from '../head.js';
import type { Libxml } from '../xsd/libxml.js';
import { BatchRoot, type BatchSettings, type XmlContent } from './batch-root.js';
import { checkEpilog, checkProlog, checkRoot } from './outside-root.js';
import { readBroken } from './read-broken.js';
import { scan } from './scan.js';
import { NamespaceScope } from './scope.js';
import type { Shapes } from './shapes.js';
import { TooDeep, TreeBuilder } from './tree-builder.js';

/** Files that start with the same text share one `XmlHead` object, so it is checked only once. */
const SOUND_HEADS = new WeakSet<XmlHead>();
const ROOT_KEYS = new WeakMap<XmlHead, string>();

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
    const trial = new BatchRoot(head, NamespaceScope.ofRoot(head, found), libxml, found);
    const content = readIntact(trial, text, start, batch, shapes);
    for (const fault of content ? found : []) faults.push(fault);
    if (content) return content;
  }
  const root = new BatchRoot(head, scope, libxml, faults);
  return readIntact(root, text, start, batch) ?? readBroken(root, text, start, batch);
}

/** Undefined unless libxml2 accepts the entries. */
function readIntact(
  root: BatchRoot,
  text: string,
  start: number,
  batch: BatchSettings,
  shapes?: Shapes,
): XmlContent | undefined {
  const endTag = root.findEndTag(text, start, batch);
  if (!endTag || batch.badBytes || endTag.start - start > GUARDS.entryLength) return undefined;
  const body = { start, end: endTag.start };
  const { parts, gaps } = shapes ? shapes.readAll(text, body, root.head.entryName) : { parts: [body], gaps: [body] };
  const wrap = (entries: string): string => root.wrap(entries);
  const document =
    gaps.length > 0 ? root.libxml.parse(wrap(gaps.map((gap) => text.slice(gap.start, gap.end)).join(''))) : undefined;
  if (gaps.length > 0 && !document) return undefined;

  const faultsBefore = root.faults.length;
  const builder = new TreeBuilder(root.scope, false);
  const elements = scanGaps(text, parts, builder);
  if (!elements) {
    document?.dispose();
    return undefined;
  }
  // After a namespace fault there is no `source`: libxml2 would refuse each element again for that one fault.
  const learnShapes = (entries: readonly Element[]): void => shapes?.learn(text, entries);
  const source = root.faults.length === faultsBefore ? { text, wrap, learnShapes } : undefined;
  if (batch.last) checkEpilog(text, endTag.end, root.head, root.libxml, root.faults);
  const { elements: unproven, strayText } = builder;
  return { elements, unproven, strayText, namespaces: root.scope.used, lossy: false, document, source };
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
