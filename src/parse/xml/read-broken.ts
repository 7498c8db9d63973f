import type { Span } from '../../model/element.js';
import { GUARDS } from '../../model/limits.js';
import { formatNumber } from '../../model/wording.js';
import type { Fault } from '../fault.js';
import type { BatchRoot, BatchSettings, XmlContent } from './batch-root.js';
import { DAMAGE, neutralise, REASONS, STAND_IN } from './neutralise.js';
import { checkEpilog, JOINED_REMEDY, malformed } from './outside-root.js';
import { readWithSax } from './sax-reader.js';
import { scan } from './scan.js';
import { hasCrowdedTag, squeezeBlanks } from './syntax.js';
import { TooDeep, TreeBuilder } from './tree-builder.js';

/** Reads a batch that libxml2 refuses, entry by entry, so that one fault hides no other. */
export function readBroken(root: BatchRoot, original: string, start: number, batch: BatchSettings): XmlContent {
  const found: Fault[] = [];
  const readable = batch.badBytes ? original.replaceAll('\ufffd', STAND_IN.damage) : original;
  const text = neutralise(readable, found, root.head.hasDoctype);
  const endTag = root.findEndTag(text, start, batch);
  const pieces = splitEntries(root, text, { start, end: endTag?.start ?? text.length });
  const lastPiece = pieces.at(-1);
  const cutOff = !endTag && lastPiece && !isWellFormed(root, text, lastPiece) ? pieces.pop() : undefined;
  const body = { start, end: pieces.at(-1)?.end ?? start };
  // Half a tag at the end is reported as truncation, not as a fault of its own.
  const judgedEnd = endTag ? body.end : Math.min(body.end, original.lastIndexOf('>'));
  for (const fault of found) if (fault.start >= start && fault.start < judgedEnd) root.faults.push(fault);

  const builder = new TreeBuilder(root.scope, true);
  // A merge conflict breaks the markup around it, which needs no second finding.
  const explained = found.some(({ reason }) => reason === REASONS.conflict);
  const allIntact = isWellFormed(root, text, body);
  let lossy = !endTag;
  for (const piece of pieces) lossy = !readPiece(root, text, piece, builder, { allIntact, explained }) || lossy;
  if (cutOff) readPiece(root, text, cutOff, builder, { allIntact: false, explained: true });

  if (endTag && batch.last && !explained) checkEpilog(original, endTag.end, root.head, root.libxml, root.faults);
  if (!endTag && !batch.cutShort) {
    const at = Math.max(0, original.trimEnd().length - 1);
    const message = `The file is truncated: it ends before </${root.container}>.`;
    const remedy = 'Write it again, and find what cut it short, such as a time limit, a crash or a full disk.';
    root.faults.push({ ...malformed(message, at, at + 1), remedy });
  }
  const elements = builder.elements.filter(
    // What a truncation leaves of an entry counts only if its first child, the address, is whole.
    (element) => !cutOff || element.start < cutOff.start || element.children[0]?.damaged === false,
  );
  return { elements, unproven: elements, strayText: builder.strayText, namespaces: root.scope.used, lossy };
}

/** False when something may have been lost. */
function readPiece(
  root: BatchRoot,
  text: string,
  piece: Span,
  builder: TreeBuilder,
  known: { allIntact: boolean; explained: boolean },
): boolean {
  const { start } = piece;
  const refuse = (message: string): false => {
    root.faults.push({ check: 'limits/markup', message, start, end: start + 1 });
    return false;
  };
  const xml = known.allIntact ? '' : root.wrap(squeezeBlanks(text.slice(start, piece.end)));
  if (xml.length > GUARDS.entryLength) {
    return refuse(`This entry is over ${formatNumber(GUARDS.entryLength)} characters long, and was not read.`);
  }
  if (hasCrowdedTag(xml)) {
    return refuse(`A tag has over ${formatNumber(GUARDS.attributes)} attributes, so this entry was not read.`);
  }
  const problem = known.allIntact ? undefined : root.libxml.problemIn(xml);
  try {
    if (!problem) {
      scan(text, piece, builder);
      return true;
    }
    const fromSax = readWithSax(text, piece, builder);
    if (known.explained || DAMAGE.test(xml)) return false;
    const endsEarly = fromSax && text.startsWith(`</${root.container}>`, fromSax.offset);
    const message = endsEarly
      ? 'The sitemap ends here, but more follows. Were two files joined?'
      : (fromSax ?? problem).message;
    const at = fromSax?.offset ?? Math.min(piece.end - 1, start + Math.max(0, problem.offset - root.startTag.length));
    const remedy = endsEarly ? JOINED_REMEDY : undefined;
    root.faults.push({ ...malformed(message, at, at + 1), reason: 'have broken markup', remedy });
    return false;
  } catch (error) {
    if (!(error instanceof TooDeep)) throw error;
    builder.damageOpenElements();
    while (builder.depth > 0) builder.close(piece.end);
    return refuse(`Elements are nested more than ${GUARDS.elementDepth} deep. The rest of this entry was not read.`);
  }
}

/** Each piece runs from the start of one entry to the start of the next. */
function splitEntries(root: BatchRoot, text: string, body: Span): Span[] {
  const pieces: Span[] = [];
  const token = new RegExp(`<!\\[CDATA\\[[^]*?]]>|<\\?[^]*?\\?>|(<${root.head.entryPattern}[\\s/>])`, 'g');
  let start = (token.lastIndex = body.start);
  for (let match = token.exec(text); match && match.index < body.end; match = token.exec(text)) {
    if (pieces.length === GUARDS.faultsInARow) break;
    if (!match[1] || match.index === start) continue;
    pieces.push({ start, end: match.index });
    start = match.index;
  }
  return [...pieces, { start, end: body.end }];
}

function isWellFormed(root: BatchRoot, text: string, span: Span): boolean {
  const xml = root.wrap(squeezeBlanks(text.slice(span.start, span.end)));
  return xml.length <= GUARDS.entryLength && !root.libxml.problemIn(xml);
}
