import type { Changes } from '../model/changes.js';
import type { Result } from '../model/result.js';
import { clip, formatNumber } from '../model/wording.js';
import { CauseWording, describeFiles, describeLocales } from './causes.js';
import {
  describeEstimate,
  describeFinding,
  describeFolded,
  effectLines,
  exampleLine,
  findCheck,
  listRemedies,
  variedExamples,
} from './findings.js';
import { type FoldedFinding, listRootFindings } from './root-causes.js';
import { earlierLines, sinceLines, trendLines } from './since.js';
import {
  baselineLine,
  changesLine,
  checkedLines,
  describeDates,
  fixedLines,
  uncheckedLines,
  verdictLine,
} from './summary.js';
import { printable } from './terminal.js';

const VERDICT_MARKS = { pass: '✅', fail: '❌', incomplete: '⚠️' } as const;
const SEVERITY_MARKS = { error: '🔴', warning: '🟡', info: '🔵' } as const;
/** GitHub drops a job summary over 1 MiB, so this many examples are shared among the findings. */
const EXAMPLES = 500;
const CAUSES = 5;
const SECTIONS = 10;

const SYNTAX = /[\\`*_[\]|~#$!]|(?<=www)\.|:(?=\S)|^[-+=]|(?<=^\d+)[.)]$/gi;
const ENTITIES: Record<string, string> = { '&': '&amp;', '<': '&lt;', '>': '&gt;', '@': '@<!-- -->' };

export function render(result: Result): string {
  const causes = new CauseWording(result);
  const findings = listRootFindings(result.findings, result.settings);
  const { changes, baseline, since, trend = [] } = result;
  const overview = findings.map(({ finding }) => [
    `${SEVERITY_MARKS[finding.severity]} ${finding.severity}`,
    code(finding.check),
    text(findCheck(result, finding).title),
    describeFinding(finding),
  ]);
  const blocks = [
    `## ${VERDICT_MARKS[result.verdict]} ${text(verdictLine(result))}`,
    `${code(`sitemapctl ${result.command}`)} of ${result.targets.slice(0, 10).map(code).join(', ')}`,
    ...titled('Why the run is incomplete', list(result.incomplete)),
    table(['Level', 'Check', 'Problem', 'Extent'], '---|---|---|--:', overview),
    ...findings.flatMap((finding) => findingBlocks(result, finding, causes, Math.ceil(EXAMPLES / findings.length))),
    ...(changes ? changeBlocks(changes, causes) : []),
    ...(baseline ? titled('Baseline', text(baselineLine(baseline)), list(fixedLines(baseline))) : []),
    ...(since ? titled('Since last time', list([...sinceLines(since), ...trendLines(trend)])) : []),
    ...(since ? folded('Fixed', earlierLines(since, 'fixed', 3)) : []),
    ...(since ? folded('Unchecked', earlierLines(since, 'unchecked', 3)) : []),
    ...titled('Checked', list([...checkedLines(result), ...result.notes])),
    ...titled('Not checked', list(uncheckedLines(result))),
  ];
  return `${blocks.filter(Boolean).join('\n\n')}\n`;
}

function findingBlocks(result: Result, own: FoldedFinding, causes: CauseWording, limit: number): string[] {
  const { finding } = own;
  const { title } = findCheck(result, finding);
  const examples = variedExamples(finding).slice(0, limit).map(exampleLine);
  const more = finding.count - own.folded - examples.length;
  const reasons = finding.count > 1 ? causes.of(finding).slice(0, CAUSES) : [];
  const remedies = listRemedies(result, finding);
  const facts = [
    ...own.settings.map((setting) => ['Setting', setting.title]),
    ...reasons.map((sentence) => ['Cause', sentence]),
    ...effectLines(own).map((line) => ['Side effect', line]),
    ['Note', describeFolded(own)],
    ['Files', describeFiles(finding, 3)],
    ['Locales', describeLocales(finding, 8)],
    ['Share', describeEstimate(finding)],
    // A setting's remedy is long, and joined to another it would be cut off.
    ...(own.settings.length > 0 ? remedies : [remedies.join(' ')]).map((remedy) => ['Fix', remedy]),
  ];
  return [
    `### ${SEVERITY_MARKS[finding.severity]} ${text(title)} (${code(finding.check)})`,
    facts.flatMap(([label, fact]) => (fact ? [`- **${label}:** ${text(fact)}`] : [])).join('\n'),
    ...folded('Examples', more > 0 && examples.length > 0 ? [...examples, `and ${formatNumber(more)} more`] : examples),
  ];
}

function changeBlocks(changes: Changes, causes: CauseWording): string[] {
  const sections = changes.sections
    .slice(0, SECTIONS)
    .map(({ section, before, added, removed, modified }) => [
      code(causes.shorten(section)),
      ...[before, added, removed, modified].map(formatNumber),
    ]);
  const examples = changes.examples
    .slice(0, EXAMPLES)
    .map((change) => `${change.change}: ${change.url} ${describeDates(change)}`);
  return titled(
    'Changes',
    changesLine(changes),
    table(['Section', 'Before', 'Added', 'Removed', 'Modified'], '---|--:|--:|--:|--:', sections),
    ...folded('Changed URLs', examples),
  );
}

function titled(title: string, ...blocks: string[]): string[] {
  return blocks.some(Boolean) ? [`### ${title}`, ...blocks] : [];
}

function folded(summary: string, lines: string[]): string[] {
  return lines.length > 0 ? [`<details><summary>${summary}</summary>`, list(lines), '</details>'] : [];
}

function list(lines: string[]): string {
  return lines.map((line) => `- ${text(line)}`).join('\n');
}

function table(header: string[], alignment: string, rows: string[][]): string {
  const line = (cells: string[]): string => `| ${cells.join(' | ')} |`;
  return rows.length > 0 ? [line(header), `|${alignment}|`, ...rows.map(line)].join('\n') : '';
}

/** Prose that stays prose. Addresses go into code spans, where nothing links them or mentions anyone. */
function text(prose: string): string {
  return printable(clip(prose.trim(), 600)).replace(/\S+/g, (word) => {
    const [, lead = '', core = '', trail = ''] = /^(["(]*)(.*?)([")]*[.,:;]?)$/.exec(word) ?? [];
    return /\/.|\w\.\w{2}|@|^--\w/.test(core) ? lead + code(core) + trail : escape(word);
  });
}

function code(value: string): string {
  const safe = printable(value);
  return /[`|<>[\]]/.test(safe) || safe === '' ? escape(safe) : `\`${safe}\``;
}

function escape(word: string): string {
  return word.replace(SYNTAX, '\\$&').replace(/[&<>@]/g, (character) => ENTITIES[character] ?? '');
}
