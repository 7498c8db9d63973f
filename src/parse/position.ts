import type { Span } from '../model/element.js';
import type { Excerpt } from '../model/finding.js';

export interface Position {
  line: number;
  column: number;
}

const EXCERPT = { before: 40, marked: 100, after: 30 };

/** Turns offsets in a batch's text into positions in its file. */
export class Locator {
  readonly #lineStarts = [0];
  #line = 0;

  constructor(
    private readonly text: string,
    private readonly origin: Position,
  ) {
    for (let at = text.indexOf('\n'); at >= 0; at = text.indexOf('\n', at + 1)) this.#lineStarts.push(at + 1);
  }

  readonly locate = (offset: number): Position => {
    const column = offset - this.#seek(offset) + (this.#line === 0 ? this.origin.column : 1);
    return { line: this.origin.line + this.#line, column };
  };

  /** Sitemaps are often one long line, so only the neighbourhood of the span is kept. */
  excerpt({ start, end }: Span): Excerpt {
    const lineStart = this.#seek(start);
    const lineEnd = (this.#lineStarts[this.#line + 1] ?? this.text.length + 1) - 1;
    const from = Math.max(lineStart, start - EXCERPT.before);
    const markEnd = Math.min(end, lineEnd, start + EXCERPT.marked);
    const to = Math.min(lineEnd, markEnd + EXCERPT.after);
    const before = from > lineStart ? `…${this.text.slice(from, start)}` : this.text.slice(from, start).trimStart();
    const text = before + this.text.slice(start, to).replace(/\r$/, '') + (to < lineEnd ? '…' : '');
    return { text, start: before.length, length: Math.max(1, Math.min(markEnd - start, text.length - before.length)) };
  }

  /** Offsets come nearly in order, so stepping from the last line beats a search. */
  #seek(offset: number): number {
    const starts = this.#lineStarts;
    while ((starts[this.#line] ?? 0) > offset) this.#line--;
    while ((starts[this.#line + 1] ?? Infinity) <= offset) this.#line++;
    return starts[this.#line] ?? 0;
  }
}

/** The position just after `bytes`, which start at `from`. */
export function advance(from: Position, bytes: Buffer): Position {
  let { line } = from;
  let lineStart = 0;
  for (let at = bytes.indexOf(10); at >= 0; at = bytes.indexOf(10, lineStart)) {
    line++;
    lineStart = at + 1;
  }
  return { line, column: (lineStart === 0 ? from.column : 1) + bytes.toString('utf8', lineStart).length };
}
