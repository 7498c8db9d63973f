import { Chalk, type ChalkInstance } from 'chalk';
import { describeDataChanges } from '../model/changes.js';
import {
  describeSkipped,
  type GeneratedFile,
  type GenerateFinding,
  type GenerateResult,
} from '../model/generate-result.js';
import { counted, formatNumber } from '../model/wording.js';
import type { Display } from './format.js';
import { joinBlocks, labelled, printable, SEVERITY_COLORS } from './terminal.js';

const MAX_FILES = 40;
const LABEL_WIDTH = 13;
const ACTION_COLORS = { created: 'green', updated: 'yellow', removed: 'red', unchanged: 'dim' } as const;
const PLANNED = { created: 'create', updated: 'update', removed: 'remove', unchanged: 'keep' };

export function renderGenerated(result: GenerateResult, { color, columns }: Display): string {
  const paint = new Chalk({ level: color ? 1 : 0 });
  const verdict = printable(describeVerdict(result));
  return joinBlocks([
    result.verdict === 'pass' || result.dryRun ? fileLines(result, paint) : [],
    ...result.findings.map((finding) => findingLines(finding, paint)),
    summaryRows(result).flatMap(([label, texts]) => labelled({ paint, columns }, label, texts, LABEL_WIDTH)),
    [result.verdict === 'pass' ? paint.bold.green(`✔ ${verdict}`) : paint.bold.red(`✖ ${verdict}`)],
  ]);
}

function formatSize(bytes: number): string {
  return bytes < 999_500 ? `${(bytes / 1000).toFixed(bytes < 9950 ? 1 : 0)} kB` : `${(bytes / 1e6).toFixed(1)} MB`;
}

/** One line for a file and its gzip twin. A long list keeps to what changes, and to what is removed above all. */
function fileLines({ files, published, dryRun }: GenerateResult, paint: ChalkInstance): string[] {
  const byPath = new Map(files.map((file) => [file.path, file]));
  const isTwin = ({ path, action }: GeneratedFile): boolean =>
    path.endsWith('.gz') && byPath.get(path.slice(0, -3))?.action === action;
  const all = files.filter((file) => !isTwin(file));
  const rank = ({ action }: GeneratedFile): number => Number(action !== 'removed');
  const changed = all.filter(({ action }) => action !== 'unchanged');
  const shown =
    all.length <= MAX_FILES ? all : changed.sort((a, b) => rank(a) - rank(b)).slice(0, dryRun ? Infinity : MAX_FILES);
  const names = shown.map(({ path }) => {
    const twin = byPath.get(`${path}.gz`);
    return printable(path) + (twin && isTwin(twin) ? '[.gz]' : '');
  });
  const width = names.reduce((most, name) => Math.max(most, name.length), 0);
  const lines = shown.map(({ kind, action, entries, bytes }, index) => {
    const unit = kind === 'index' ? 'sitemap' : 'URL';
    const size = entries === undefined ? '' : `${formatSize(bytes ?? 0).padStart(8)}  ${counted(entries, unit)}`;
    const word = paint[ACTION_COLORS[action]]((published ? action : PLANNED[action]).padEnd(10));
    return `  ${word} ${(names[index] ?? '').padEnd(width)}  ${paint.dim(size)}`.trimEnd();
  });
  if (shown.length < all.length && shown.length > 0)
    lines.push(paint.dim(`  … and ${formatNumber(all.length - shown.length)} more (--format json lists them all)`));
  return lines;
}

function findingLines({ check, severity, count, examples }: GenerateFinding, paint: ChalkInstance): string[] {
  const lines = examples.flatMap(({ file, line, message, remedy }) => {
    const place = file === undefined ? '' : `${paint.cyan(printable(line === undefined ? file : `${file}:${line}`))}: `;
    return [`  ${place}${printable(message)}`, ...(remedy ? [`  ${paint.bold('fix:')} ${printable(remedy)}`] : [])];
  });
  if (count > examples.length)
    lines.push(paint.dim(`  … and ${formatNumber(count - examples.length)} more (--max-examples shows them)`));
  return [paint.bold[SEVERITY_COLORS[severity]](`${severity}[${check}]`), ...lines];
}

function summaryRows(result: GenerateResult): [string, string[]][] {
  const { totals, skipped, sites, changes, nextRunBy, notes, verdict } = result;
  const roots = sites.flatMap(({ sitemap, urls }) =>
    sitemap === undefined ? [] : `${sitemap} (${counted(urls, 'URL')})`,
  );
  return [
    ['Records', [`${formatNumber(totals.records)} read, ${formatNumber(totals.urls)} listed`]],
    ['Left out', totals.skipped > 0 ? [describeSkipped(skipped)] : []],
    ['Changes', changes ? [describeChanges(changes)] : []],
    [roots.length > 1 ? 'Sitemaps' : 'Sitemap', verdict === 'pass' ? roots : []],
    ['Run again', nextRunBy === undefined ? [] : [`by ${nextRunBy}, when the oldest news item expires`]],
    ['Note', notes],
  ];
}

function describeChanges(changes: NonNullable<GenerateResult['changes']>): string {
  const urls = `${counted(changes.added, 'URL')} added, ${formatNumber(changes.removed)} removed`;
  return [urls, ...describeDataChanges(changes)].join('; ');
}

function describeVerdict({ verdict, published, files, out }: GenerateResult): string {
  if (verdict === 'fail') return 'Nothing was published, and the previous sitemaps stay as they were.';
  const counts = Object.entries(PLANNED).flatMap(([action, planned]) => {
    const count = files.filter((file) => file.action === action).length;
    return count > 0 ? [{ count, words: published ? action : `to ${planned}` }] : [];
  });
  const tally = counts
    .map(({ count, words }, index) => `${index === 0 ? counted(count, 'file') : formatNumber(count)} ${words}`)
    .join(', ');
  return published ? `Published to ${out}: ${tally}.` : `Dry run for ${out}: ${tally}. Nothing was changed.`;
}
