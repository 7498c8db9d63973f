import { relationshipIdOf, type XlsxPackage } from './xlsx-package.js';
import { parseColumn } from './xlsx-workbook.js';

/** The target of the link that was inserted into a cell. Lines must be asked for in order. */
export type LinkFinder = (column: number, line: number) => string | undefined;

/** Links are listed after the rows, so a sheet that has any takes a pass of its own. */
export async function readLinks(file: XlsxPackage, part: string): Promise<LinkFinder> {
  const outward = (await file.readRelationships(part)).filter(({ Type }) => Type?.endsWith('/hyperlink'));
  const targets = new Map(outward.map(({ Id, Target }) => [Id, Target]));
  const ahead = (targets.size > 0 ? await file.readTags(part, 'hyperlink') : []).flatMap((link) => {
    const target = targets.get(relationshipIdOf(link));
    const [first, last = first] = (link.ref ?? '').split(':').map(parseReference);
    return target && first && last ? [{ target, first, last }] : [];
  });
  // Latest first, so that the next range to start is at the end.
  ahead.sort((a, b) => b.first.line - a.first.line);
  let current: typeof ahead = [];

  return (column, line) => {
    for (let next = ahead.at(-1); next && next.first.line <= line; next = ahead.at(-1)) {
      current.push(next);
      ahead.pop();
    }
    current = current.filter(({ last }) => last.line >= line);
    // Where ranges overlap, the one that starts further down wins: it was set later, on part of the other.
    return current.findLast(({ first, last }) => first.column <= column && column <= last.column)?.target;
  };
}

function parseReference(reference: string): { column: number; line: number } {
  return { column: parseColumn(reference), line: Number(reference.replace(/^[A-Z]*/, '')) };
}
