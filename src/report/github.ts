import { type Finding, SEVERITIES, type Severity } from '../model/finding.js';
import type { Result } from '../model/result.js';
import { hasHttpScheme } from '../model/url.js';
import { CauseWording } from './causes.js';
import { type Annotation, listAnnotations } from './edit-places.js';
import {
  describeInFull,
  effectLines,
  exampleLine,
  failsRun,
  findCheck,
  listRemedies,
  messageWithUrl,
} from './findings.js';
import { repositoryPath } from './repository-path.js';
import { type FoldedFinding, listRootFindings, remedyOfSetting } from './root-causes.js';
import { comparisonLines } from './since.js';
import { verdictLine } from './summary.js';
import { printable } from './terminal.js';

const COMMANDS = { error: 'error', warning: 'warning', info: 'notice' } as const;

export function render(result: Result): string {
  const causes = new CauseWording(result);
  const byFinding = listRootFindings(result.findings, result.settings).map((one) => annotate(result, one, causes));
  // GitHub shows only the first few annotations of a step. So errors come before the rest, and among those of one
  // level every finding gets one before any gets a second.
  const annotations = SEVERITIES.flatMap((level) => {
    const same = byFinding.map((all) => all.flatMap((one) => (one.level === level ? one.line : [])));
    return [...same.flatMap((all) => all.slice(0, 1)), ...same.flatMap((all) => all.slice(1))];
  });
  const blockers = result.incomplete.map((reason) =>
    command('error', { title: 'sitemapctl: incomplete run' }, [reason]),
  );
  const closing = [...(result.since ? comparisonLines(result.since) : []), verdictLine(result)].map(printable);
  return [...blockers, ...annotations, ...closing, ''].join('\n');
}

/** The first of a finding's annotations also tells of the whole. */
function annotate(result: Result, folded: FoldedFinding, causes: CauseWording): { level: Severity; line: string }[] {
  const { finding } = folded;
  const reasons = causes.of(finding).map((sentence) => `Cause: ${sentence}.`);
  const whole = [
    ...(finding.count > 1 ? [`In all: ${describeInFull(folded)}.`, ...reasons.slice(0, 3)] : []),
    ...effectLines(folded).map((line) => `Side effect: ${line}.`),
    ...listRemedies(result, finding).map((remedy) => `Fix: ${remedy}`),
  ];
  const effects = folded.roots.flatMap((root) => root.effects.map((effect) => effect.finding));
  const fails = [finding, ...effects].some((one) => failsRun(result, one));
  return listAnnotations(result, folded).map((one, at) => {
    // With --fail-on new, an old error is shown as a warning. The first annotation also stands for the side effects.
    const isTolerated = result.failOn && (at === 0 ? !fails : one.example.since === 'persisting');
    const level = finding.severity === 'error' && isTolerated ? 'warning' : finding.severity;
    const more = at === 0 ? whole : one.setting ? [`Fix: ${remedyOfSetting(one.setting)}`] : [];
    return { level, line: annotation(result, finding, level, one, more) };
  });
}

function annotation(
  result: Result,
  finding: Finding,
  level: Severity,
  { example, place, setting }: Annotation,
  more: string[],
): string {
  const { file: path, line, column } = place ?? { ...example, file: example.sitemap };
  const file = path === undefined || hasHttpScheme(path) ? undefined : repositoryPath(path);
  const title = `${finding.check}: ${findCheck(result, finding).title}`;
  const properties = file ? { file, line, col: column, title } : { title };
  return command(COMMANDS[level], properties, [
    ...(setting ? [`${setting.title}. For example:`] : []),
    file ? messageWithUrl(example) : exampleLine(example),
    ...more,
  ]);
}

function command(name: string, properties: Record<string, string | number | undefined>, lines: string[]): string {
  const escape = (text: string, special: RegExp): string => printable(text).replace(special, encodeURIComponent);
  const pairs = Object.entries(properties).flatMap(([key, value]) =>
    value === undefined ? [] : [`${key}=${escape(String(value), /[%:,]/g)}`],
  );
  return `::${name} ${pairs.join(',')}::${lines.map((line) => escape(line, /%/g)).join('%0A')}`;
}
