import { stripVTControlCharacters } from 'node:util';
import { Chalk } from 'chalk';
import { sum } from '../model/counter.js';
import type { Result } from '../model/result.js';
import { CauseWording } from './causes.js';
import { briefDateProofLines, dateProofLines } from './date-proofs.js';
import { fixLines } from './fixes.js';
import type { Display } from './format.js';
import { oldUrlsLine, redirectsHint } from './old-urls.js';
import { type FoldedFinding, listRootFindings } from './root-causes.js';
import { rotationLine } from './rotation.js';
import { earlierLines, sinceLines, trendLines } from './since.js';
import {
  baselineLine,
  briefCheckedLines,
  changesLine,
  checkedLines,
  fixedLines,
  uncheckedLines,
  verdictLine,
} from './summary.js';
import { joinBlocks, labelled, printable } from './terminal.js';
import { changedSections, changedUrls } from './text-changes.js';
import type { Context } from './text-context.js';
import { findingBlock, findingLine } from './text-finding.js';
import { rankedCauses } from './text-ranking.js';

const EXAMPLES = 3;
const LABEL_WIDTH = 13;
/** The smallest common terminal, less a row for the prompt. A pipe often ends in one too, so this holds for any output. */
const SCREEN = { columns: 80, rows: 23 };
const VERDICT_STYLES = { pass: ['green', '✔'], fail: ['red', '✖'], incomplete: ['yellow', '?'] } as const;

export function render(result: Result, display: Display): string {
  const { color, columns, verbose = false, quiet = false, maxExamples = verbose ? Infinity : EXAMPLES } = display;
  const paint = new Chalk({ level: color ? 1 : 0 });
  const context = { result, columns, paint, verbose, examples: maxExamples, causes: new CauseWording(result) };
  const findings = listRootFindings(
    result.findings.filter(({ severity }) => !quiet || severity === 'error'),
    result.settings,
  );
  const isNotice = ({ finding }: FoldedFinding): boolean => finding.severity === 'info';
  const faults = findings.filter((one) => !isNotice(one));
  const notices = findings.filter(isNotice);
  const changes = quiet ? undefined : result.changes;
  const body = [
    result.fixes ? fixLines(result.fixes, paint) : [],
    changes && result.command === 'diff' ? changedUrls(context, changes) : [],
    ...(verbose ? findings : faults).map((one) => findingBlock(context, one)),
    verbose ? [] : notices.map((one) => findingLine(context, one)),
    changes ? changedSections(context, changes) : [],
  ];
  const summary = quiet ? [] : summaryBlock(context, faults);
  const incomplete = labelled(context, 'Incomplete', result.incomplete, LABEL_WIDTH);
  const [verdictColor, mark] = VERDICT_STYLES[result.verdict];
  // With faults, the summary has this hint.
  const hint = notices.length > 0 && faults.length === 0 && !verbose ? paint.dim(' --verbose tells more.') : '';
  const verdict = [paint.bold[verdictColor](`${mark} ${printable(verdictLine(result))}`) + hint];

  const narrow = { ...context, columns: Math.min(columns, SCREEN.columns) };
  const rowsOf = (blocks: string[][]): number => countRows(joinBlocks(blocks), narrow.columns);
  const told = [...summary, ...incomplete];
  if (rowsOf([...body, told, verdict]) <= SCREEN.rows) return joinBlocks([...body, told, verdict]);
  // The first blocks scroll away, so the last screen repeats their causes. What decided the verdict comes last.
  const [before, after] = result.verdict === 'fail' ? [told, []] : [[], told];
  const causes = rankedCauses(narrow, faults, SCREEN.rows - rowsOf([after, verdict]) - 1);
  return joinBlocks([...body, before, causes, after, verdict]);
}

/** The rows that a text takes on a screen, which breaks each line that is too long for it. */
function countRows(text: string, columns: number): number {
  const lines = (text.includes('\x1b') ? stripVTControlCharacters(text) : text).trimEnd().split('\n');
  return sum(lines, (line) => Math.max(1, Math.ceil(line.length / columns)));
}

function summaryBlock(context: Context, faults: readonly FoldedFinding[]): string[] {
  const { result, verbose, causes } = context;
  const { changes, oldUrls, dateProofs, rotation, baseline, since, trend = [] } = result;
  const rows: [string, (string | undefined)[]][] = [
    ['More', listHints(context, faults)],
    ['Changes', [changes && changesLine(changes)]],
    ['Old URLs', oldUrls ? [oldUrlsLine(oldUrls, { brief: !verbose }), redirectsHint(oldUrls)] : []],
    ['Dates', verbose ? dateProofLines(dateProofs, causes, Infinity) : briefDateProofLines(dateProofs, causes)],
    ['Baseline', [baseline && baselineLine(baseline)]],
    ['Fixed', baseline ? fixedLines(baseline) : []],
    ['Since', since ? sinceLines(since, { namesFile: verbose }) : []],
    ['Now fixed', since ? earlierLines(since, 'fixed', 2) : []],
    ['Unchecked', since ? earlierLines(since, 'unchecked', 1) : []],
    ['Trend', trendLines(trend)],
    ['Rotation', [rotation && rotationLine(rotation)]],
    ['Note', result.notes],
    ['Checked', verbose ? checkedLines(result) : briefCheckedLines(result)],
    ['Not checked', uncheckedLines(result, { brief: !verbose })],
  ];
  return rows.flatMap(([label, texts]) => labelled(context, label, texts, LABEL_WIDTH));
}

function listHints({ result, verbose, examples }: Context, faults: readonly FoldedFinding[]): string[] {
  const [worst] = faults;
  if (!worst) return [];
  const isCut = result.findings.some((one) => one.count > Math.min(one.examples.length, examples));
  const hasNotices = !verbose && result.totals.infos > 0;
  const ways = [
    ...(hasNotices || (isCut && !verbose) ? ['--verbose tells more'] : []),
    ...(isCut ? ['--format csv lists every occurrence'] : []),
  ];
  return [`"sitemapctl explain ${worst.finding.check}" says why a check matters`, ways.join('; ')].filter(Boolean);
}
