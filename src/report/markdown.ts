import type { Changes } from '../model/changes.js';
import type { OldUrlSummary } from '../model/old-url.js';
import type { Result } from '../model/result.js';
import { counted, formatNumber } from '../model/wording.js';
import { CauseWording, describeFiles, describeLocales } from './causes.js';
import { dateProofLines } from './date-proofs.js';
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
import { code, folded, joinBlocks, list, SEVERITY_MARKS, table, text, titled } from './markdown-blocks.js';
import { news } from './markdown-news.js';
import { countVerdicts, describeOldUrl, describeVerdict, redirectsHint } from './old-urls.js';
import { type FoldedFinding, listRootFindings } from './root-causes.js';
import { rotationLine } from './rotation.js';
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

const VERDICT_MARKS = { pass: '✅', fail: '❌', incomplete: '⚠️' } as const;
/** GitHub drops a job summary over 1 MiB, so this many examples are shared among the findings. */
const EXAMPLES = 500;
const CAUSES = 5;
const SECTIONS = 10;
const SITEMAPS = 30;
/** A setting's remedy may list pages, and cannot be followed when it is cut off. */
const REMEDY_LENGTH = 3000;

/** A run of a history, or one that is compared with another, opens with its news, and the rest is folded away. */
export function render(result: Result): string {
  const causes = new CauseWording(result);
  const heading = `## ${VERDICT_MARKS[result.verdict]} ${text(verdictLine(result))}`;
  const source = `${code(`sitemapctl ${result.command}`)} of ${result.targets.slice(0, 10).map(code).join(', ')}`;
  const body = bodyBlocks(result, causes);
  const { since, trend, failOn } = result;
  if (!since && !trend && !failOn) return joinBlocks([heading, source, ...body]);
  const persisting = since ? since.persisting - since.accepted : 0;
  const summary = `The full report${persisting > 0 ? `, with ${counted(persisting, 'finding that persists', 'findings that persist')}` : ''}`;
  return joinBlocks([
    news(result, causes, heading),
    `<details><summary>${summary}</summary>`,
    source,
    ...body,
    '</details>',
  ]);
}

function bodyBlocks(result: Result, causes: CauseWording): string[] {
  const findings = listRootFindings(result.findings, result.settings);
  const { changes, oldUrls, dateProofs, rotation, baseline, since, trend = [] } = result;
  const overview = findings.map(({ finding }) => [
    `${SEVERITY_MARKS[finding.severity]} ${finding.severity}`,
    code(finding.check),
    text(findCheck(result, finding).title),
    describeFinding(finding),
  ]);
  return [
    ...titled('Why the run is incomplete', list(result.incomplete)),
    table(['Level', 'Check', 'Problem', 'Extent'], '---|---|---|--:', overview),
    ...findings.flatMap((finding) => findingBlocks(result, finding, causes, Math.ceil(EXAMPLES / findings.length))),
    ...(changes ? changeBlocks(changes, causes) : []),
    ...(oldUrls ? oldUrlBlocks(oldUrls) : []),
    ...titled('Dates', list(dateProofLines(dateProofs, causes, SITEMAPS))),
    ...(baseline ? titled('Baseline', text(baselineLine(baseline)), list(fixedLines(baseline))) : []),
    ...(since ? titled('Since last time', list([...sinceLines(since), ...trendLines(trend)])) : []),
    ...(since ? folded('Fixed', earlierLines(since, 'fixed', 3)) : []),
    ...(since ? folded('Unchecked', earlierLines(since, 'unchecked', 3)) : []),
    ...titled(
      'Checked',
      list([...checkedLines(result), ...(rotation ? [rotationLine(rotation)] : []), ...result.notes]),
    ),
    ...titled('Not checked', list(uncheckedLines(result))),
  ];
}

function findingBlocks(result: Result, own: FoldedFinding, causes: CauseWording, limit: number): string[] {
  const { finding } = own;
  const { title } = findCheck(result, finding);
  const examples = variedExamples(finding).slice(0, limit).map(exampleLine);
  const more = finding.count - own.folded - examples.length;
  const reasons = finding.count > 1 ? causes.of(finding).slice(0, CAUSES) : [];
  const facts = [
    ...own.settings.map((setting) => ['Setting', setting.title]),
    ...reasons.map((sentence) => ['Cause', sentence]),
    ...effectLines(own).map((line) => ['Side effect', line]),
    ['Note', describeFolded(own)],
    ['Files', describeFiles(finding, 3)],
    ['Locales', describeLocales(finding, 8)],
    ['Share', describeEstimate(finding)],
    ['Fix', listRemedies(result, finding).join(' ')],
  ];
  return [
    `### ${SEVERITY_MARKS[finding.severity]} ${text(title)} (${code(finding.check)})`,
    facts
      .flatMap(([label, fact]) =>
        fact ? [`- **${label}:** ${text(fact, label === 'Fix' ? REMEDY_LENGTH : undefined)}`] : [],
      )
      .join('\n'),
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

function oldUrlBlocks(summary: OldUrlSummary): string[] {
  const rows = countVerdicts(summary).map(({ verdict, count }) => [
    formatNumber(count),
    describeVerdict(verdict, count),
    code(verdict),
  ]);
  const examples = summary.examples.slice(0, EXAMPLES).map((old) => `${old.url} ${describeOldUrl(old)}`);
  return titled(
    'Old URLs',
    table(['URLs', 'What became of them', 'Verdict'], '--:|---|---', rows),
    text(redirectsHint(summary) ?? ''),
    ...folded('Some that need work', examples),
  );
}
