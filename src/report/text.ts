import { Chalk, type ChalkInstance } from 'chalk';
import type { Example, Finding } from '../model/finding.js';
import type { Changes } from '../model/gate-result.js';
import type { Result } from '../model/result.js';
import { counted, formatNumber } from '../model/wording.js';
import { CauseWording, filesOf, localesOf } from './causes.js';
import { checkOf, estimateOf, extentOf, messageWithUrl, positionOf, ranked } from './findings.js';
import type { Display } from './format.js';
import {
  baselineLine,
  changesLine,
  checkedLines,
  datesOf,
  fixedLines,
  uncheckedLines,
  verdictLine,
} from './summary.js';
import { printable, wrap } from './terminal.js';
import { cellsOf, splitExcerpt } from './text-excerpt.js';

const EXCERPTS = 3;
const CAUSES = 5;
const SECTIONS = 10;
const SEVERITY_COLORS = { error: 'red', warning: 'yellow', info: 'cyan' } as const;
const VERDICT_STYLES = { pass: ['green', '✔'], fail: ['red', '✖'], incomplete: ['yellow', '?'] } as const;
const CHANGE_STYLES = { added: ['green', '+'], removed: ['red', '-'], modified: ['yellow', '~'] } as const;

interface Page {
  result: Result;
  paint: ChalkInstance;
  columns: number;
  causes: CauseWording;
}

export function render(result: Result, { color, columns }: Display): string {
  const page = { result, columns, paint: new Chalk({ level: color ? 1 : 0 }), causes: new CauseWording(result) };
  const [verdictColor, mark] = VERDICT_STYLES[result.verdict];
  const blocks = [
    result.changes && result.command === 'diff' ? changedUrls(page, result.changes) : [],
    ...ranked(result.findings).map((finding) => findingBlock(page, finding)),
    result.changes ? changedSections(page, result.changes) : [],
    summaryBlock(page),
    [page.paint.bold[verdictColor](`${mark} ${verdictLine(result)}`)],
  ];
  return blocks
    .filter((lines) => lines.length > 0)
    .map((lines) => `${lines.join('\n')}\n`)
    .join('\n');
}

function findingBlock(page: Page, finding: Finding): string[] {
  const { paint, result } = page;
  const { title, remedy } = checkOf(result, finding);
  const { check, severity, count, examples } = finding;
  const tint = paint.bold[SEVERITY_COLORS[severity]];
  const extent = count > 1 ? paint.dim(` (${extentOf(finding)})`) : '';
  const lines = [`${tint(`${severity}[${printable(check)}]`)} ${paint.bold(printable(title))}${extent}`];

  const framed = framedExamples(finding);
  for (const example of examples) lines.push(...exampleLines(page, example, framed.has(example) ? tint : undefined));
  if (count > examples.length && examples.length > 0) {
    lines.push(paint.dim(`  … and ${formatNumber(count - examples.length)} more`));
  }

  const causes = count > 1 ? page.causes.of(finding).map(({ sentence }) => sentence) : [];
  const rows: [string, (string | undefined)[]][] = [
    ['cause', causes.length > CAUSES ? [...causes.slice(0, CAUSES), 'and smaller groups'] : causes],
    ['files', [count > examples.length ? filesOf(finding, 3) : undefined]],
    ['locales', [count > examples.length ? localesOf(finding, 8) : undefined]],
    ['share', [estimateOf(finding)]],
    ['fix', [remedy]],
  ];
  return [...lines, ...rows.flatMap(([label, texts]) => labelled(page, `  ${label}:`, texts, 11))];
}

/** The examples that get an excerpt: all of a few, else the first of each kind of fault. */
function framedExamples({ examples, causes }: Finding): Set<Example> {
  if (examples.length <= EXCERPTS) return new Set(examples);
  const kinds = new Map(causes.toReversed().map(({ reason, example }) => [reason, positionOf(example)]));
  const positions = new Set(kinds.values());
  return new Set(examples.filter((example, at) => at === 0 || positions.has(positionOf(example))).slice(0, EXCERPTS));
}

function exampleLines({ paint, columns }: Page, example: Example, tint: ChalkInstance | undefined): string[] {
  const position = positionOf(example);
  const heading = (text: string): string =>
    `  ${position ? `${paint.cyan(printable(position))}${/:$/.test(position) ? '' : ':'} ` : ''}${printable(text)}`;
  if (!tint || !example.excerpt) return [heading(messageWithUrl(example))];

  const number = String(example.line ?? '').padStart(6);
  const [before, fault, after] = splitExcerpt(example.excerpt, columns - number.length - 4);
  const showsUrl = example.url !== undefined && (before + fault + after).includes(example.url);
  const carets = ' '.repeat(cellsOf(before)) + tint('^'.repeat(Math.max(1, cellsOf(fault))));
  return [
    heading(showsUrl ? example.message : messageWithUrl(example)),
    `${paint.dim(`${number} │`)} ${before}${fault}${after}`,
    `${paint.dim(`${' '.repeat(number.length)} │`)} ${carets}`,
  ];
}

function changedUrls({ paint }: Page, changes: Changes): string[] {
  const kinds = ['removed', 'added', 'modified'] as const;
  return kinds.flatMap((kind) => {
    const [color, sign] = CHANGE_STYLES[kind];
    const shown = changes.examples.filter(({ change }) => change === kind);
    const lines = shown.map((change) =>
      `${paint[color](`${sign} ${printable(change.url)}`)} ${paint.dim(printable(datesOf(change)))}`.trimEnd(),
    );
    const more = changes[kind] - shown.length;
    if (more > 0) lines.push(paint.dim(`  … and ${formatNumber(more)} more ${kind} (--format csv lists them all)`));
    return lines;
  });
}

function changedSections({ paint, causes }: Page, { sections }: Changes): string[] {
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

function summaryBlock(page: Page): string[] {
  const { result } = page;
  const { changes, baseline, findings } = result;
  const hidden = findings.reduce((sum, { count, examples }) => sum + count - examples.length, 0);
  const [worst] = ranked(findings);
  const rows: [string, (string | undefined)[]][] = [
    ['Changes', [changes && changesLine(changes)]],
    ['Baseline', [baseline && baselineLine(baseline)]],
    ['Fixed', baseline ? fixedLines(baseline) : []],
    ['Note', result.notes],
    [
      'More',
      [
        worst && `"sitemapctl explain ${worst.check}" says why a check matters`,
        hidden > 0 ? `--format csv=findings.csv lists the ${counted(hidden, 'finding')} not shown too` : undefined,
      ],
    ],
    ['Checked', checkedLines(result)],
    ['Not checked', uncheckedLines(result)],
    ['Incomplete', result.incomplete],
  ];
  return rows.flatMap(([label, texts]) => labelled(page, label, texts, 13));
}

/** Paragraphs beside a label, each on lines of its own. */
function labelled({ paint, columns }: Page, label: string, texts: (string | undefined)[], indent: number): string[] {
  const hanging = texts.length > 1 ? '  ' : '';
  return texts
    .flatMap((text) =>
      (text ? wrap(text, columns - indent - hanging.length) : []).map((line, at) => (at ? hanging : '') + line),
    )
    .map((line, at) => (at === 0 ? paint.bold(label.padEnd(indent)) : ' '.repeat(indent)) + line);
}
