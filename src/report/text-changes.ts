import type { Changes } from '../model/changes.js';
import { formatNumber } from '../model/wording.js';
import { describeDates } from './summary.js';
import { printable } from './terminal.js';
import type { Context } from './text-context.js';

const SECTIONS = 10;
const CHANGE_STYLES = { added: ['green', '+'], removed: ['red', '-'], modified: ['yellow', '~'] } as const;

export function changedUrls({ paint }: Context, changes: Changes): string[] {
  const kinds = ['removed', 'added', 'modified'] as const;
  return kinds.flatMap((kind) => {
    const [color, sign] = CHANGE_STYLES[kind];
    const shown = changes.examples.filter(({ change }) => change === kind);
    const lines = shown.map((change) =>
      `${paint[color](`${sign} ${printable(change.url)}`)} ${paint.dim(printable(describeDates(change)))}`.trimEnd(),
    );
    const more = changes[kind] - shown.length;
    if (more > 0) lines.push(paint.dim(`  … and ${formatNumber(more)} more ${kind} (--format csv lists them all)`));
    return lines;
  });
}

export function changedSections({ paint, causes }: Context, { sections }: Changes): string[] {
  if (sections.length === 0) return [];
  const row = (cells: string[], name: string): string => `${cells.map((cell) => cell.padStart(10)).join('')}  ${name}`;
  const lines = sections
    .slice(0, SECTIONS)
    .map(({ section, before, added, removed, modified }) =>
      row([before, added, removed, modified].map(formatNumber), printable(causes.shorten(section))),
    );
  if (sections.length > SECTIONS) lines.push(paint.dim(row(['', '', '', ''], '… and other sections')));
  return [paint.bold(row(['Before', 'Added', 'Removed', 'Modified'], 'Section')), ...lines];
}
