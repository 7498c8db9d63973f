import type { Finding } from '../model/finding.js';
import type { SettingFix } from '../model/setting.js';
import { capitalize, clip, formatNumber } from '../model/wording.js';
import { describeFiles, describeLocales } from './causes.js';
import {
  describeEstimate,
  describeExtent,
  describeFolded,
  describeStakes,
  effectLines,
  findCheck,
  formatPosition,
  listRemedies,
  variedExamples,
} from './findings.js';
import { type FoldedFinding, placeOfSetting } from './root-causes.js';
import { describeAge } from './since.js';
import { labelled, printable, SEVERITY_COLORS } from './terminal.js';
import type { Context } from './text-context.js';
import { exampleList } from './text-examples.js';

const CAUSES = 5;
/** So few occurrences speak for themselves. */
const FEW = 3;

type Rows = [label: string, texts: (string | undefined)[]][];

function rowLines(context: Context, rows: Rows): string[] {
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
  const setting = findOnlySetting(folded);
  const [only, second] = finding.reasons;
  const lead = !setting && causes.length > 0 && only?.reason && !second && folded.folded === 0 ? only : undefined;
  const heading = lead
    ? headingLine(context, finding, capitalize(context.causes.headline(finding, lead)), [describeAge(finding)])
    : headingLine(context, finding, titleOf(context, folded), listFacts(finding));
  const others = setting ? [] : folded.settings.map(({ title }) => title);
  return [
    heading,
    ...rowLines(context, [
      lead
        ? ['where', [context.causes.spread(finding, lead)]]
        : ['cause', causes.length > CAUSES ? [...causes.slice(0, CAUSES), 'and other causes'] : causes],
      ['setting', others],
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
export function findingLine(context: Context, folded: FoldedFinding): string {
  const { paint, columns, causes } = context;
  const { finding } = folded;
  const setting = findOnlySetting(folded);
  const [example] = finding.count === 1 ? finding.examples : [];
  const place = setting ? placeOfSetting(setting) : example && (example.url ?? formatPosition(example));
  const facts = [...listFacts(finding), place && clip(printable(causes.shorten(place)), 30)].filter(Boolean).join('; ');
  const extent = facts && ` (${facts})`;
  const room = Math.max(20, columns - tagOf(finding).length - extent.length - 1);
  const title = clip(printable(titleOf(context, folded)), room);
  return `${paint.bold[SEVERITY_COLORS[finding.severity]](tagOf(finding))} ${title}${paint.dim(extent)}`;
}

/** The setting that explains the whole of a finding. */
function findOnlySetting({ roots, settings: [first] }: FoldedFinding): SettingFix | undefined {
  return roots.every(({ setting }) => setting === first) ? first : undefined;
}

function titleOf({ result }: Context, folded: FoldedFinding): string {
  return (findOnlySetting(folded) ?? findCheck(result, folded.finding)).title.replace(/\.$/, '');
}

function headingLine({ paint }: Context, finding: Finding, title: string, facts: (string | undefined)[]): string {
  const known = facts.filter(Boolean).join('; ');
  const tag = paint.bold[SEVERITY_COLORS[finding.severity]](tagOf(finding));
  return `${tag} ${paint.bold(printable(title))}${known && paint.dim(` (${known})`)}`;
}

function tagOf({ severity, check }: Finding): string {
  return `${severity}[${printable(check)}]`;
}

function listFacts(finding: Finding): string[] {
  return [...(finding.count > 1 ? [describeExtent(finding)] : []), ...describeStakes(finding)];
}
