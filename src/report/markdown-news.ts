import type { Example, Finding } from '../model/finding.js';
import type { Result } from '../model/result.js';
import { capitalize, counted, firstOf, formatNumber } from '../model/wording.js';
import type { CauseWording } from './causes.js';
import { briefDateProofLines } from './date-proofs.js';
import { describeExtent, findCheck, listRemedies, unnamedUrl } from './findings.js';
import { code, joinBlocks, SEVERITY_MARKS, text, titled } from './markdown-blocks.js';
import { oldUrlsLine } from './old-urls.js';
import { foldFindings } from './root-causes.js';
import { rotationLine } from './rotation.js';
import { countNew, sinceLine } from './since.js';
import { changesLine } from './summary.js';

/** Discord takes 2,000 characters, the fewest of the common chat services. Some are left for a link to the report. */
const LENGTH = 1800;

/** How much is told. `line` is the length at which a line is cut. */
interface Extent {
  findings: number;
  examples: number;
  remedies: number;
  line: number;
}

/** From the fullest to the shortest. Every kind of problem is named before any is told at length. */
const EXTENTS: Extent[] = [
  { findings: 12, examples: 3, remedies: 12, line: 400 },
  { findings: 12, examples: 2, remedies: 2, line: 300 },
  { findings: 12, examples: 1, remedies: 1, line: 240 },
  { findings: 12, examples: 1, remedies: 0, line: 160 },
  { findings: 5, examples: 1, remedies: 0, line: 160 },
  { findings: 3, examples: 0, remedies: 0, line: 100 },
  { findings: 1, examples: 0, remedies: 0, line: 50 },
];

/** A finding that the earlier run lacked, wholly or in part. Its examples are the new ones. */
type Fresh = Pick<Finding, 'examples'> & { finding: Finding };

/**
 * What is new, short enough for a chat message. It has only headings, lists and code spans, which also read well where
 * a chat shows them as they are typed. The recipes of docs/watching.md look for its headings.
 */
export function news(result: Result, causes: CauseWording, heading: string): string {
  const fresh = listFresh(result);
  let message = '';
  for (const extent of EXTENTS) {
    const bullets = (lines: string[]): string => lines.map((line) => `- ${text(line, extent.line)}`).join('\n');
    const [faults, notices] = [false, true].map((isNotice) =>
      fresh.filter(({ finding }) => (finding.severity === 'info') === isNotice),
    );
    message = joinBlocks([
      heading,
      text(firstOf(result.targets, 1, 'target').join(' '), extent.line),
      ...titled('The run could not finish', bullets(firstOf(result.incomplete, extent.examples || 1, 'reason'))),
      ...titled('New problems', freshList(result, faults ?? [], extent)),
      ...titled('New notices', freshList(result, notices ?? [], { ...extent, remedies: 0 })),
      ...titled('In short', bullets(summaryLines(result, causes))),
    ]);
    if (message.length <= LENGTH) break;
  }
  return message.trimEnd();
}

/** A side effect is left to its cause only when that is new too, since otherwise nothing would explain the verdict. */
function listFresh({ findings, settings }: Result): Fresh[] {
  const isFresh = (check: string): boolean => findings.some((one) => one.check === check && countNew(one) > 0);
  const newOf = (examples: Example[] = []): Example[] => examples.filter(({ since }) => since !== 'persisting');
  return foldFindings(findings, settings).flatMap(({ finding, folded, foldedUnder }) => {
    if (countNew(finding) === 0 || (folded === finding.count && foldedUnder.every(isFresh))) return [];
    const own = newOf(finding.examples);
    const whole = findings.find(({ check, severity }) => check === finding.check && severity === finding.severity);
    return { finding, examples: own.length > 0 ? own : newOf(whole?.examples) };
  });
}

function freshList(result: Result, fresh: readonly Fresh[], extent: Extent): string {
  const lines = fresh.slice(0, extent.findings).flatMap(({ finding, examples }, at) => {
    const count = finding.since ? `${formatNumber(finding.since.new)} new` : describeExtent(finding);
    const title = text(findCheck(result, finding).title.replace(/\.$/, ''), extent.line);
    const [remedy] = at < extent.remedies ? listRemedies(result, { ...finding, causes: [], examples }) : [];
    const details = [...examples.slice(0, extent.examples).map(describeExample), remedy && `Fix: ${remedy}`];
    return [
      `- ${SEVERITY_MARKS[finding.severity]} ${title} (${code(finding.check)}, ${count})`,
      ...details.flatMap((line) => (line ? `  - ${text(line, extent.line)}` : [])),
    ];
  });
  const more = fresh.length - extent.findings;
  return [...lines, ...(more > 0 ? [`- and ${counted(more, 'more kind')}, in the full report`] : [])].join('\n');
}

/** Without its line in the sitemap, which a reader of a chat cannot open. */
function describeExample(example: Example): string {
  const { url, sitemap, message } = example;
  return [unnamedUrl({ message, url: url ?? sitemap }), message].filter(Boolean).join(': ');
}

function summaryLines({ since, changes, oldUrls, dateProofs, rotation }: Result, causes: CauseWording): string[] {
  const hasChanged = changes && changes.added + changes.removed + changes.modified > 0;
  const old = oldUrls && oldUrlsLine(oldUrls);
  return [
    since ? `Findings: ${sinceLine(since)}` : 'There is no earlier run to compare with, so every finding is new',
    hasChanged && `URLs: ${changesLine(changes)}`,
    old && `Old URLs: ${old}`,
    ...briefDateProofLines(dateProofs, causes).map((line) => `Dates of ${line}`),
    rotation && capitalize(rotationLine(rotation)),
  ].flatMap((line) => line || []);
}
