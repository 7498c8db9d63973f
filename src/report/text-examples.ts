import type { ChalkInstance } from 'chalk';
import type { Example, Excerpt, Finding } from '../model/finding.js';
import { formatPosition, leadsWithUrl, unnamedUrl } from './findings.js';
import { markOf } from './since.js';
import { printable, wrap } from './terminal.js';
import type { Context } from './text-context.js';
import { countCells, splitExcerpt } from './text-excerpt.js';

const EXCERPTS = 3;

/** The first example of each kind is told in full. Repeats of it only say which URL they are about, and where. */
export function exampleList(
  context: Context,
  { since }: Finding,
  examples: readonly Example[],
  tint: ChalkInstance,
): string[] {
  let previous: string | undefined;
  let excerpts = 0;
  return examples.flatMap((example) => {
    const { message, url, subject, excerpt } = example;
    // The heading says it when all are new, or none.
    const mark = example.since === 'new' && since?.persisting ? tint(markOf(example)) : '';
    const kind = message.replace(/https?:\/\/\S+/g, '');
    const isRepeat = kind === previous && url !== undefined;
    previous = kind;
    if (isRepeat) {
      const other = subject !== url && subject?.startsWith('http') ? ` → ${subject}` : '';
      return [`  ${mark}${placeOf(context, example, url + other)}`];
    }
    const source = excerpt && excerpts++ < EXCERPTS ? sourceLines(context, example.line, excerpt, tint) : [];
    const isInSource = url !== undefined && source[0]?.includes(`${url}<`);
    const shownUrl = leadsWithUrl(example) ? url : isInSource ? undefined : unnamedUrl(example);
    const place = placeOf(context, example, shownUrl);
    const isOneLine = !shownUrl && formatPosition(example).length + message.length + 4 <= context.columns;
    if (isOneLine || !place) return [`  ${mark}${place && `${place} `}${printable(message)}`, ...source];
    return [`  ${mark}${place}`, ...wrap(message, context.columns - 4).map((line) => `    ${line}`), ...source];
  });
}

/** The position and the URL. A remote sitemap goes without its origin when the run has only one. */
function placeOf({ paint, causes }: Context, example: Example, url = ''): string {
  const position = formatPosition(example);
  const short = causes.shorten(position);
  const label = printable(short === position ? position : short.slice(1));
  if (leadsWithUrl(example)) return `${printable(url)} ${paint.dim(`(${label})`)}`;
  return [label && paint.cyan(`${label}:`), printable(url)].filter(Boolean).join(' ');
}

function sourceLines(
  { paint, columns }: Context,
  line: number | undefined,
  excerpt: Excerpt,
  tint: ChalkInstance,
): string[] {
  const number = String(line ?? '').padStart(6);
  const [before, fault, after] = splitExcerpt(excerpt, columns - number.length - 4);
  const carets = ' '.repeat(countCells(before)) + tint('^'.repeat(Math.max(1, countCells(fault))));
  return [
    `${paint.dim(`${number} │`)} ${before}${fault}${after}`,
    `${paint.dim(`${' '.repeat(number.length)} │`)} ${carets}`,
  ];
}
