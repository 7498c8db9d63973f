import type { Finding } from '../model/finding.js';
import { capitalize, clip, formatNumber } from '../model/wording.js';
import { describeFiles, describeLocales } from './causes.js';
import {
  describeEstimate,
  describeExtent,
  describeFolded,
  describeStakes,
  effectLines,
  findCheck,
  listRemedies,
  variedExamples,
} from './findings.js';
import type { FoldedFinding } from './root-causes.js';
import { describeAge } from './since.js';
import { labelled, printable, SEVERITY_COLORS } from './terminal.js';
import type { Context } from './text-context.js';
import { exampleList } from './text-examples.js';

const CAUSES = 5;
/** So few occurrences speak for themselves. */
const FEW = 3;

type Rows = [label: string, texts: (string | undefined)[]][];

export function rowLines(context: Context, rows: Rows): string[] {
  return rows.flatMap(([label, texts]) => labelled(context, `  ${label}:`, texts, 11));
}

/** The cause, some examples, and the remedy. */
export function findingBlock(context: Context, folded: FoldedFinding): string[] {
  const { paint, result } = context;
  const { finding } = folded;
  const count = finding.count - folded.folded;
  const examples = variedExamples(finding, context.examples);
  const more = count - examples.length;
  const causes = more > 0 || count > FEW ? context.causes.of(finding) : [];
  const [only, second] = finding.reasons;
  const lead = causes.length > 0 && only?.reason && !second && folded.folded === 0 ? only : undefined;
  const heading = lead
    ? headingLines(context, finding, capitalize(context.causes.headline(finding, lead)), [describeAge(finding)])
    : headingLines(context, finding, findCheck(result, finding).title, listFacts(finding));
  return [
    ...heading,
    ...rowLines(context, [
      lead
        ? ['where', [context.causes.spread(finding, lead)]]
        : ['cause', causes.length > CAUSES ? [...causes.slice(0, CAUSES), 'and other causes'] : causes],
    ]),
    ...exampleList(context, finding, examples, paint.bold[SEVERITY_COLORS[finding.severity]]),
    ...(more > 0 && examples.length > 0 ? [paint.dim(`  … and ${formatNumber(more)} more`)] : []),
    ...rowLines(context, [
      ['effect', effectLines(folded)],
      ['note', [describeFolded(folded)]],
      ['files', [more > 0 ? describeFiles(finding, 3) : undefined]],
      ['locales', [more > 0 ? describeLocales(finding, 8) : undefined]],
      ['share', [describeEstimate(finding)]],
      ['fix', listRemedies(result, finding)],
    ]),
  ];
}

/** A finding on one line of the screen. */
export function findingLine(context: Context, { finding }: FoldedFinding): string {
  const { paint, result, columns } = context;
  const facts = listFacts(finding).join('; ');
  const extent = facts && ` (${facts})`;
  const room = Math.max(20, columns - tagOf(finding).length - extent.length - 1);
  const title = clip(printable(findCheck(result, finding).title), room);
  return `${paint.bold[SEVERITY_COLORS[finding.severity]](tagOf(finding))} ${title}${paint.dim(extent)}`;
}

function headingLines({ paint }: Context, finding: Finding, title: string, facts: (string | undefined)[]): string[] {
  const known = facts.filter(Boolean).join('; ');
  const tag = paint.bold[SEVERITY_COLORS[finding.severity]](tagOf(finding));
  return [`${tag} ${paint.bold(printable(title))}${known && paint.dim(` (${known})`)}`];
}

function tagOf({ severity, check }: Finding): string {
  return `${severity}[${printable(check)}]`;
}

function listFacts(finding: Finding): string[] {
  return [...(finding.count > 1 ? [describeExtent(finding)] : []), ...describeStakes(finding)];
}
