import type { Element, Span } from '../../model/element.js';
import { isForeign } from './outline.js';
import type { SchemaSet } from './schema-set.js';

/** Entries as the file has them, cut before each start tag. Extensions that have no schema are left out. */
export class AsWritten {
  /** Each starts with the start tag of the element that has the same index. */
  readonly pieces: string[] = [];
  readonly elements: Element[] = [];

  constructor(
    private readonly text: string,
    private readonly schemas: SchemaSet,
  ) {}

  add(element: Element, isEntry = true): void {
    const { start, end, children } = element;
    this.elements.push(element);
    this.pieces.push(this.text.slice(start, children[0]?.start ?? end));
    for (const [index, child] of children.entries()) {
      if (!isEntry || !isForeign(child.namespace, this.schemas)) this.add(child, false);
      this.pieces.push((this.pieces.pop() ?? '') + this.text.slice(child.end, children[index + 1]?.start ?? end));
    }
  }

  /** With one element a line, as libxml2 names only lines. */
  toLines(): string {
    return this.pieces.map((piece) => piece.replace(/\r\n?|\n/g, ' ')).join('\n');
  }
}

/** The entries in which none of the spans starts. */
export function entriesWithout(spans: readonly Span[], entries: readonly Element[]): Element[] {
  const starts = spans.map(({ start }) => start).sort((a, b) => a - b);
  let next = 0;
  return entries.filter(({ start, end }) => {
    while ((starts[next] ?? Infinity) < start) next++;
    return (starts[next] ?? Infinity) >= end;
  });
}
