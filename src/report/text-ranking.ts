import { sum } from '../model/counter.js';
import { compareCauses, type Severity } from '../model/finding.js';
import type { SettingFix } from '../model/setting.js';
import { capitalize, clip, counted } from '../model/wording.js';
import { describeExtent, findCheck } from './findings.js';
import { predicateOf } from './predicate.js';
import { compareGravity, type FoldedFinding, placeOfSetting, remedyOfSetting, type RootFault } from './root-causes.js';
import { printable, SEVERITY_COLORS, wrap } from './terminal.js';
import type { Context } from './text-context.js';

const INDENT = '  warning '.length;
const AT_LEAST = 4;

/** One cause of the list. */
interface Entry {
  severity: Severity;
  /** By which the reader finds the block above. */
  check: string;
  /** Its start says the most, because its end may be cut off. */
  text: string;
  /** What follows where there is room. */
  detail?: string;
  fix?: string;
}

/** The causes, gravest and largest first, in as much detail as fits into `rows` lines. */
export function rankedCauses(context: Context, findings: readonly FoldedFinding[], rows: number): string[] {
  if (findings.length === 0) return [];
  const room = Math.max(AT_LEAST, rows - 1);
  const faults = findings.flatMap(({ roots }) => roots).sort(compareFaults);
  const each = entriesOfFaults(context, faults).flatMap((entry) => inFull(context, entry));
  const isWhole = each.length <= room && findings.every(({ roots }) => roots.length > 0);
  const entries = findings.flatMap((one) => entriesOfFinding(context, one));
  return [context.paint.bold('Causes, worst first'), ...(isWhole ? each : shortened(context, entries, room))];
}

/** Every cause gets a line before any gets a second, and the worst get theirs first. */
function shortened(context: Context, entries: readonly Entry[], room: number): string[] {
  let spare = room - entries.length;
  if (spare < 0) {
    const rest = context.paint.dim(`  … and ${counted(1 - spare, 'more cause')}, above`);
    return [...entries.slice(0, room - 1).map((entry) => onOneLine(context, entry)), rest];
  }
  return entries.flatMap((entry) => {
    const lines = inFull(context, { ...entry, detail: undefined });
    if (lines.length - 1 > spare) return onOneLine(context, entry);
    spare -= lines.length - 1;
    return lines;
  });
}

function compareFaults(a: RootFault, b: RootFault): number {
  return compareGravity(a, b) || compareCauses(a.cause, b.cause);
}

/** The faults that one setting explains are one cause. */
function entriesOfFaults(context: Context, faults: readonly RootFault[]): Entry[] {
  return faults.flatMap((fault) => {
    const { setting } = fault;
    if (!setting) return entryOfFault(context, fault);
    const same = faults.filter((other) => other.setting === setting);
    return same[0] === fault ? entryOfSetting(setting, fault, same) : [];
  });
}

function entryOfSetting(setting: SettingFix, { finding }: RootFault, faults: readonly RootFault[]): Entry {
  const extent = addUp(faults);
  const text = setting.title.replace(/\.$/, '') + (extent.count > 1 ? ` (${describeExtent(extent)})` : '');
  const place = placeOfSetting(setting);
  const { severity, check } = finding;
  return {
    severity,
    check,
    text: place ? `${place}: ${text}` : text,
    fix: place ? setting.remedy : remedyOfSetting(setting),
  };
}

function entryOfFault({ result, causes }: Context, { finding, cause }: RootFault): Entry {
  const { reason, urls, count, example } = cause;
  const { severity, check } = finding;
  const { title } = findCheck(result, finding);
  if (urls === 1 && example.url !== undefined) {
    const path = causes.shorten(example.url);
    const url = path === '/' ? example.url : path;
    const text = reason ? `${url} ${predicateOf(reason, 1)}` : `${title}: ${url}`;
    return { severity, check, text: text + describeClicks(cause.clicks) };
  }
  if (urls === 0 || !reason)
    return { severity, check, text: count > 1 ? `${title} (${describeExtent(cause)})` : title };
  return { severity, check, text: capitalize(causes.headline(finding, cause)), detail: causes.spread(finding, cause) };
}

/** Its settings, and one entry for the rest of it. */
function entriesOfFinding(context: Context, { finding, roots, folded }: FoldedFinding): Entry[] {
  const [explained, rest] = [roots.filter(({ setting }) => setting), roots.filter(({ setting }) => !setting)];
  if (roots.length > 0 && rest.length < 2) return entriesOfFaults(context, roots);
  const extent = describeExtent(folded === 0 && explained.length === 0 ? finding : addUp(rest));
  const clicks = rest.length === roots.length && folded === 0 ? finding.clicks : undefined;
  const text = `${capitalize(extent)}${describeClicks(clicks)}: ${findCheck(context.result, finding).title}`;
  return [...entriesOfFaults(context, explained), { severity: finding.severity, check: finding.check, text }];
}

function describeClicks(clicks = 0): string {
  return clicks > 0 ? ` (${counted(clicks, 'click')})` : '';
}

/** A URL may have several of the faults, so the sum of URLs is not above that of their finding. */
function addUp(faults: readonly RootFault[]): { count: number; urls: number } {
  const urls = Math.min(
    sum(faults, ({ cause }) => cause.urls),
    faults[0]?.finding.urls ?? 0,
  );
  return { count: sum(faults, ({ cause }) => cause.count), urls };
}

function inFull(context: Context, { severity, check, text, detail, fix }: Entry): string[] {
  const width = context.columns - INDENT;
  // A URL may be wider than the screen.
  const lines = [`${text}${detail ? `: ${detail}` : ''} [${check}]`, ...(fix ? [`fix: ${fix}`] : [])].flatMap((part) =>
    wrap(part, width).map((line) => clip(line, width)),
  );
  return lines.map((line, at) => (at === 0 ? labelOf(context, severity) : ' '.repeat(INDENT)) + line);
}

function onOneLine(context: Context, { severity, check, text }: Entry): string {
  const tag = printable(` [${check}]`);
  return labelOf(context, severity) + clip(printable(text), Math.max(10, context.columns - INDENT - tag.length)) + tag;
}

function labelOf({ paint }: Context, severity: Severity): string {
  return paint[SEVERITY_COLORS[severity]](`  ${severity}`.padEnd(INDENT));
}
