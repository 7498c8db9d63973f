import { Chalk, type ChalkInstance } from 'chalk';
import type { Changes } from '../model/changes.js';
import type { Example, Excerpt, Finding } from '../model/finding.js';
import type { Result } from '../model/result.js';
import { formatNumber } from '../model/wording.js';
import { CauseWording, describeFiles, describeLocales } from './causes.js';
import {
  describeEstimate,
  describeExtent,
  describeFolded,
  describeStakes,
  effectLines,
  findCheck,
  formatPosition,
  listRemedies,
  unnamedUrl,
  variedExamples,
} from './findings.js';
import { fixLines } from './fixes.js';
import type { Display } from './format.js';
import { type FoldedFinding, listRootFindings } from './root-causes.js';
import { earlierLines, markOf, sinceLines, trendLines } from './since.js';
import {
  baselineLine,
  changesLine,
  checkedLines,
  describeDates,
  fixedLines,
  uncheckedLines,
  verdictLine,
} from './summary.js';
import { joinBlocks, labelled, printable, SEVERITY_COLORS, wrap } from './terminal.js';
import { countCells, splitExcerpt } from './text-excerpt.js';

const EXCERPTS = 3;
const CAUSES = 5;
const SECTIONS = 10;
const VERDICT_STYLES = { pass: ['green', '✔'], fail: ['red', '✖'], incomplete: ['yellow', '?'] } as const;
const CHANGE_STYLES = { added: ['green', '+'], removed: ['red', '-'], modified: ['yellow', '~'] } as const;

interface Context {
  result: Result;
  paint: ChalkInstance;
  columns: number;
  causes: CauseWording;
}

export function render(result: Result, { color, columns }: Display): string {
  const context = { result, columns, paint: new Chalk({ level: color ? 1 : 0 }), causes: new CauseWording(result) };
  const [verdictColor, mark] = VERDICT_STYLES[result.verdict];
  return joinBlocks([
    result.fixes ? fixLines(result.fixes, context.paint) : [],
    result.changes && result.command === 'diff' ? changedUrls(context, result.changes) : [],
    ...listRootFindings(result.findings).map((one) => findingBlock(context, one)),
    result.changes ? changedSections(context, result.changes) : [],
    summaryBlock(context),
    [context.paint.bold[verdictColor](`${mark} ${printable(verdictLine(result))}`)],
  ]);
}

function findingBlock(context: Context, folded: FoldedFinding): string[] {
  const { paint, result } = context;
  const { finding } = folded;
  const { title } = findCheck(result, finding);
  const { check, severity, examples } = finding;
  const count = finding.count - folded.folded;
  const tint = paint.bold[SEVERITY_COLORS[severity]];
  const facts = [...(finding.count > 1 ? [describeExtent(finding)] : []), ...describeStakes(finding)];
  const extent = facts.length > 0 ? paint.dim(` (${facts.join('; ')})`) : '';
  const lines = [`${tint(`${severity}[${printable(check)}]`)} ${paint.bold(printable(title))}${extent}`];

  lines.push(...exampleList(context, finding, tint));
  if (count > examples.length && examples.length > 0) {
    lines.push(paint.dim(`  … and ${formatNumber(count - examples.length)} more`));
  }

  // A few examples, all shown, speak for themselves.
  const causes = count > Math.min(examples.length, EXCERPTS) ? context.causes.of(finding) : [];
  const rows: [string, (string | undefined)[]][] = [
    ['cause', causes.length > CAUSES ? [...causes.slice(0, CAUSES), 'and other causes'] : causes],
    ['effect', effectLines(folded)],
    ['note', [describeFolded(folded)]],
    ['files', [count > examples.length ? describeFiles(finding, 3) : undefined]],
    ['locales', [count > examples.length ? describeLocales(finding, 8) : undefined]],
    ['share', [describeEstimate(finding)]],
    ['fix', listRemedies(result, finding)],
  ];
  return [...lines, ...rows.flatMap(([label, texts]) => labelled(context, `  ${label}:`, texts, 11))];
}

/** The first example of each kind is told in full. Repeats of it only say where they are. */
function exampleList(context: Context, finding: Finding, tint: ChalkInstance): string[] {
  let previous: string | undefined;
  let excerpts = 0;
  return variedExamples(finding).flatMap((example) => {
    const { message, url, subject, excerpt } = example;
    // The heading says it when all are new, or none.
    const mark = example.since === 'new' && finding.since?.persisting ? tint(markOf(example)) : '';
    const position = (mark + positionLabel(context, example)).trimEnd();
    const kind = message.replace(/https?:\/\/\S+/g, '');
    const isRepeat = kind === previous && (url !== undefined || kind === message);
    previous = kind;
    if (isRepeat) {
      const other = subject !== url && subject?.startsWith('http') ? `→ ${subject}` : undefined;
      return [`  ${[position, ...[url, other].map((text) => text && printable(text))].filter(Boolean).join(' ')}`];
    }
    const source = excerpt && excerpts++ < EXCERPTS ? sourceLines(context, example.line, excerpt, tint) : [];
    const shownUrl = url !== undefined && source[0]?.includes(`${url}<`) ? undefined : unnamedUrl(example);
    return [...messageLines(context, position, shownUrl, message), ...source];
  });
}

/** The position, without the origin of a remote sitemap when the run has only one. */
function positionLabel({ paint, causes }: Context, example: Example): string {
  const position = formatPosition(example);
  const short = causes.shorten(position);
  return position && paint.cyan(printable(`${short === position ? position : short.slice(1)}:`));
}

function messageLines({ columns }: Context, position: string, url: string | undefined, message: string): string[] {
  const start = ['  ', position && `${position} `, url && printable(url)].filter(Boolean).join('');
  if (!url) return [start + printable(message)];
  return [start, ...wrap(message, columns - 4).map((line) => `    ${line}`)];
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

function changedUrls({ paint }: Context, changes: Changes): string[] {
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

function changedSections({ paint, causes }: Context, { sections }: Changes): string[] {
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

function summaryBlock(context: Context): string[] {
  const { result } = context;
  const { changes, baseline, findings, since, trend = [] } = result;
  const isCut = findings.some(({ count, examples }) => count > examples.length);
  const worst = listRootFindings(findings)[0]?.finding;
  const rows: [string, (string | undefined)[]][] = [
    ['Changes', [changes && changesLine(changes)]],
    ['Baseline', [baseline && baselineLine(baseline)]],
    ['Fixed', baseline ? fixedLines(baseline) : []],
    ['Since', since ? sinceLines(since) : []],
    ['Now fixed', since ? earlierLines(since, 'fixed', 2) : []],
    ['Unchecked', since ? earlierLines(since, 'unchecked', 1) : []],
    ['Trend', trendLines(trend)],
    ['Note', result.notes],
    [
      'More',
      [
        worst && `"sitemapctl explain ${worst.check}" says why a check matters`,
        isCut ? '--format csv=findings.csv lists every occurrence' : undefined,
      ],
    ],
    ['Checked', checkedLines(result)],
    ['Not checked', uncheckedLines(result)],
    ['Incomplete', result.incomplete],
  ];
  return rows.flatMap(([label, texts]) => labelled(context, label, texts, 13));
}
