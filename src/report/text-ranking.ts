import { sum } from '../model/counter.js';
import { compareCauses, SEVERITIES, type Severity } from '../model/finding.js';
import { capitalize, clip, counted } from '../model/wording.js';
import { describeExtent, findCheck } from './findings.js';
import { predicateOf } from './predicate.js';
import type { FoldedFinding, RootFault } from './root-causes.js';
import { printable, SEVERITY_COLORS, wrap } from './terminal.js';
import type { Context } from './text-context.js';

const INDENT = '  warning '.length;
const AT_LEAST = 3;

interface Entry {
  severity: Severity;
  text: string;
  /** The check, by which the reader finds the block above. */
  id: string;
}

/** The causes, gravest and largest first, in as much detail as fits into `rows` lines. */
export function rankedCauses(context: Context, findings: readonly FoldedFinding[], rows: number): string[] {
  const faults = findings.flatMap(({ roots }) => roots).sort(compareFaults);
  const byFault = faults.map((fault) => entryOfFault(context, fault));
  const byFinding = findings.map((one) => entryOfFinding(context, one));
  const short = byFinding.map((entry) => clipped(context, entry));
  const room = Math.max(AT_LEAST + 1, rows - 1);
  const rest = `  … and ${counted(short.length - room + 1, 'more cause')}, above`;
  const lines = [
    ...(findings.every(({ roots }) => roots.length > 0) ? [byFault.flatMap((entry) => wrapped(context, entry))] : []),
    byFinding.flatMap((entry) => wrapped(context, entry)),
    short,
  ].find(({ length }) => length <= room) ?? [...short.slice(0, room - 1), context.paint.dim(rest)];
  return lines.length > 0 ? [context.paint.bold('Causes, worst first'), ...lines] : [];
}

function compareFaults(a: RootFault, b: RootFault): number {
  const rank = ({ finding }: RootFault): number => SEVERITIES.indexOf(finding.severity);
  return rank(a) - rank(b) || compareCauses(a.cause, b.cause);
}

function entryOfFault({ result, causes }: Context, { finding, cause }: RootFault): Entry {
  const { reason, urls, count, example } = cause;
  const { title } = findCheck(result, finding);
  const entry = (text: string): Entry => ({ severity: finding.severity, id: finding.check, text });
  if (urls === 1 && example.url !== undefined) {
    const url = causes.shorten(example.url);
    return entry(reason ? `${url} ${predicateOf(reason, 1)}` : `${title}: ${url}`);
  }
  if (urls === 0 || !reason) return entry(count > 1 ? `${title} (${describeExtent(cause)})` : title);
  return entry(capitalize([causes.headline(finding, cause), causes.spread(finding, cause)].filter(Boolean).join(': ')));
}

function entryOfFinding(context: Context, { finding, roots, folded }: FoldedFinding): Entry {
  const [only, second] = roots;
  if (only && !second) return entryOfFault(context, only);
  const urls = folded > 0 ? sum(roots, ({ cause }) => cause.urls) : finding.urls;
  const extent = describeExtent({ count: finding.count - folded, urls });
  return {
    severity: finding.severity,
    id: finding.check,
    text: `${findCheck(context.result, finding).title} (${extent})`,
  };
}

function wrapped(context: Context, { severity, text, id }: Entry): string[] {
  const width = context.columns - INDENT;
  // A URL may be wider than the screen.
  const words = printable(text)
    .split(' ')
    .map((word) => clip(word, width));
  return wrap(`${words.join(' ')} [${id}]`, width).map(
    (line, at) => (at === 0 ? labelOf(context, severity) : ' '.repeat(INDENT)) + line,
  );
}

function clipped(context: Context, { severity, text, id }: Entry): string {
  const tag = printable(` [${id}]`);
  return labelOf(context, severity) + clip(printable(text), Math.max(10, context.columns - INDENT - tag.length)) + tag;
}

function labelOf({ paint }: Context, severity: Severity): string {
  return paint[SEVERITY_COLORS[severity]](`  ${severity}`.padEnd(INDENT));
}
