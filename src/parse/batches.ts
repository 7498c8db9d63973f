import { type Head, readHead, type Refusal, withoutBom, type XmlHead } from './head.js';
import { refuseLookalike } from './lookalikes.js';
import { advance, type Position } from './position.js';
import { joinChunks, type Unpacked } from './unpack.js';

/**
 * Large enough to outweigh the cost of a call. Small enough for its text to stay among V8's ordinary objects, which
 * end at 128 KiB, and to pass to another process in one write.
 */
const BATCH_BYTES = 120 * 1024;
/** An unclosed entry must not keep the rest of the file in one batch. */
const UNBALANCED_BATCHES = 16;
/** What can hide an end tag or change its meaning: comments, instructions and namespace declarations. */
const HAZARDS = ['!--', '<?', 'xmlns'];
const CLOSERS: Record<string, string> = { '-': '-->', '[': ']]>', '?': '?>' };

/** A run of whole entries that can be read without the rest of its file. */
export interface SitemapBatch {
  head: Head;
  bytes: Uint8Array;
  start: Position;
  first: boolean;
  last: boolean;
  /** The bytes end early for a reason that is reported elsewhere. */
  cutShort: boolean;
}

/**
 * Cuts a sitemap into batches. The cuts depend on the content alone, not on how it arrives, so the result is the
 * same however the batches are shared out. A refusal comes in place of the first batch, and nothing may be added after it.
 */
export class BatchCutter {
  #head: Head | undefined;
  #start: Position = { line: 1, column: 1 };
  #first = true;
  #atStart = true;
  #pending: Buffer[] = [];
  #pendingBytes = 0;
  #wanted: number;

  constructor(
    private readonly name: string,
    private readonly batchBytes = BATCH_BYTES,
  ) {
    this.#wanted = 2 * batchBytes;
  }

  /** The batches that the chunk completes. */
  add(chunk: Buffer): SitemapBatch[] | Refusal {
    this.#pending.push(chunk);
    return (this.#pendingBytes += chunk.length) < this.#wanted ? [] : this.#cut(undefined);
  }

  /** The remaining batches, once `source` has no more. */
  end(source: Unpacked): SitemapBatch[] | Refusal {
    return this.#cut(source);
  }

  #cut(ended: Unpacked | undefined): SitemapBatch[] | Refusal {
    const { batchBytes } = this;
    let bytes = joinChunks(this.#pending);
    if (this.#atStart) bytes = withoutBom(bytes);
    this.#atStart = false;
    const head = this.#head ?? readUsableHead(bytes, this.name, ended !== undefined);
    if (head?.kind === 'unknown') return head;
    const batches: SitemapBatch[] = [];
    if ((this.#head = head)) {
      let from = 0;
      for (const cut of findCuts(bytes, head, batchBytes, this.#first)) {
        const batch = bytes.subarray(from, cut);
        batches.push({ head, bytes: batch, start: this.#start, first: this.#first, last: false, cutShort: false });
        [this.#start, this.#first, from] = [advance(this.#start, batch), false, cut];
      }
      if (from > 0) bytes = bytes.subarray(from);
      if (ended) {
        const cutShort = ended.capped || ended.gzipError !== undefined;
        const rest = ended.capped ? bytes.subarray(0, batchBytes) : bytes;
        batches.push({ head, bytes: rest, start: this.#start, first: this.#first, last: true, cutShort });
      }
    }
    this.#pending = [bytes];
    this.#pendingBytes = bytes.length;
    // Doubling keeps the rescanning linear when no cut turns up.
    this.#wanted = 2 * Math.max(batchBytes, bytes.length);
    return batches;
  }
}

/** The batches of a whole sitemap, or its refusal. */
export async function* cutIntoBatches(
  source: Unpacked,
  name: string,
  batchBytes?: number,
): AsyncGenerator<SitemapBatch | Refusal> {
  const cutter = new BatchCutter(name, batchBytes);
  for await (const chunk of source) {
    const batches = cutter.add(chunk);
    yield* [batches].flat();
    if ('check' in batches) return;
  }
  yield* [cutter.end(source)].flat();
}

function readUsableHead(bytes: Buffer, name: string, atEnd: boolean): Head | Refusal | undefined {
  const head = readHead(bytes, name, atEnd);
  return head && (refuseLookalike(bytes, name, head) ?? head);
}

function findCuts(bytes: Buffer, head: Head, batchBytes: number, first: boolean): Iterable<number> {
  if (bytes.length <= batchBytes) return [];
  return head.kind === 'text' ? lineCuts(bytes, batchBytes) : entryCuts(bytes, head, batchBytes, first);
}

function* lineCuts(bytes: Buffer, batchBytes: number): Generator<number> {
  for (let at = bytes.indexOf(10, batchBytes); at >= 0; at = bytes.indexOf(10, at + 1 + batchBytes)) yield at + 1;
}

/** Offsets just after an entry's end tag, outside any comment, CDATA section or other entry. */
function* entryCuts(bytes: Buffer, head: XmlHead, batchBytes: number, first: boolean): Generator<number> {
  // A UTF-16 code unit is at most three bytes, so a cut past this is past the root's start tag.
  let earliest = Math.max(batchBytes, first ? 3 * head.bodyStart : 0);
  for (let from = 0; earliest < bytes.length; earliest = from + batchBytes) {
    const cut = quickCut(bytes, from, earliest, head) ?? carefulCut(bytes, from, earliest, head, batchBytes);
    if (cut === undefined) return;
    yield (from = cut);
  }
}

/** The next end tag ends an entry, unless a comment, CDATA or a namespace declaration is near. Then this gives up. */
function quickCut(bytes: Buffer, from: number, earliest: number, { entryName }: XmlHead): number | undefined {
  const endTag = `</${entryName}>`;
  const found = bytes.indexOf(endTag, earliest - endTag.length);
  const stretch = bytes.subarray(from, found);
  if (found < 0 || HAZARDS.some((hazard) => stretch.includes(hazard))) return undefined;
  const cdata = stretch.includes('![') ? stretch.lastIndexOf('<![CDATA[') : -1;
  return cdata >= 0 && !stretch.includes(']]>', cdata) ? undefined : found + endTag.length;
}

function carefulCut(
  bytes: Buffer,
  from: number,
  earliest: number,
  head: XmlHead,
  batchBytes: number,
): number | undefined {
  // One character a byte, so that offsets agree. Markup is ASCII.
  const text = bytes.toString('latin1', from);
  const tag = head.entryPattern;
  const attributes = `(?:\\s(?:[^<>"']|"[^<"]*"|'[^<']*'){0,1000})?`;
  const token = new RegExp(`<(?:${tag}${attributes}>|/${tag}\\s*>|!--|!\\[CDATA\\[|\\?)`, 'gi');
  let depth = 0;
  while (token.test(text)) {
    const end = token.lastIndex;
    const closer = CLOSERS[text.charAt(end - 1)];
    if (closer) {
      const close = text.indexOf(closer, end);
      if (close < 0) return undefined;
      token.lastIndex = close + closer.length;
    } else if (text.charAt(text.lastIndexOf('<', end - 1) + 1) !== '/') {
      if (text.charAt(end - 2) !== '/') depth++;
    } else if (--depth <= 0 || from + end >= earliest + UNBALANCED_BATCHES * batchBytes) {
      depth = 0;
      if (from + end >= earliest) return from + end;
    }
  }
  return undefined;
}
