import { relationshipIdOf, type XlsxPackage } from './xlsx-package.js';
import { parseColumn } from './xlsx-workbook.js';

interface LinkedRange {
  target: string;
  first: { column: number; line: number };
  last: { column: number; line: number };
}

/** The links that were inserted into the cells of one sheet. */
export class SheetLinks {
  /** Latest first, so that the next one to start is at the end. */
  readonly #ahead: LinkedRange[];
  #current: LinkedRange[] = [];

  private constructor(ranges: LinkedRange[]) {
    this.#ahead = ranges.sort((a, b) => b.first.line - a.first.line);
  }

  /** Links are listed after the rows, so a sheet that has any takes a pass of its own. */
  static async read(file: XlsxPackage, part: string): Promise<SheetLinks> {
    const outward = (await file.readRelationships(part)).filter(({ Type }) => Type?.endsWith('/hyperlink'));
    const targets = new Map(outward.map(({ Id, Target }) => [Id, Target]));
    const ranges = (targets.size > 0 ? await file.readTags(part, 'hyperlink') : []).flatMap((link) => {
      const target = targets.get(relationshipIdOf(link));
      const [first, last = first] = (link.ref ?? '').split(':').map(parseReference);
      return target && first && last ? [{ target, first, last }] : [];
    });
    return new SheetLinks(ranges);
  }

  /** Lines must be asked for in order. */
  targetAt(column: number, line: number): string | undefined {
    for (let next = this.#ahead.at(-1); next && next.first.line <= line; next = this.#ahead.at(-1)) {
      this.#current.push(next);
      this.#ahead.pop();
    }
    this.#current = this.#current.filter(({ last }) => last.line >= line);
    // Where ranges overlap, the one that starts further down wins: it was set later, on part of the other.
    return this.#current.findLast(({ first, last }) => first.column <= column && column <= last.column)?.target;
  }
}

function parseReference(reference: string): { column: number; line: number } {
  return { column: parseColumn(reference), line: Number(reference.replace(/^[A-Z]*/, '')) };
}
