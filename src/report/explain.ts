import type { BuiltInCheck } from '../checks/check.js';
import type { CheckExample, ExampleFile } from '../checks/example.js';
import type { GenerateCheck } from '../checks/generate-checks.js';
import { knownChecks } from '../checks/registry.js';
import { UsageError } from '../model/errors.js';
import { didYouMean } from '../model/wording.js';
import { REQUIRED_BY } from './findings.js';
import { wrap } from './terminal.js';

type KnownCheck = BuiltInCheck | GenerateCheck;

const WIDTH = 100;

/** All checks, those of a group (`url` or `url/*`), or one. */
export function checksNamed(name: string | undefined): readonly KnownCheck[] {
  if (name === undefined) return knownChecks;
  const wanted = name.toLowerCase();
  const found = knownChecks.filter(({ id }) => id === wanted || id.startsWith(`${wanted.replace(/\/\*?$/, '')}/`));
  if (found.length > 0) return found;
  if (wanted.startsWith('setting/')) {
    throw new UsageError(
      `"${name}" is no check. Its line names a setting of your site's generator, and has the checks that it explains in parentheses. Explain one of those.`,
    );
  }
  const hint = didYouMean(
    name,
    knownChecks.map(({ id }) => id),
  );
  throw new UsageError(`There is no check "${name}".${hint} Run "sitemapctl explain" for the list.`);
}

export function listChecks(checks: readonly KnownCheck[]): string {
  const width = Math.max(...checks.map(({ id }) => id.length));
  const rows = checks.map(({ id, severity, title }) => `${id.padEnd(width)}  ${severity.padEnd(7)}  ${title}`);
  return `${rows.join('\n')}\n\nRun "sitemapctl explain <check>" for the reason, the remedy and examples.\n`;
}

export function explainCheck(check: KnownCheck): string {
  const { id, title, severity, requiredBy, link, why, remedy } = check;
  const indent = (lines: readonly string[]): string => lines.map((line) => `  ${line}`).join('\n');
  const blocks = [
    `${id}: ${title}`,
    indent([`Default: ${severity}. Required by ${REQUIRED_BY[requiredBy]}.`, ...(link ? [link] : [])]),
    `Why it matters\n${indent(wrap(why, WIDTH))}`,
    `What to do\n${indent(wrap(remedy, WIDTH))}`,
    ...('failing' in check
      ? [
          `Fails\n${indent(exampleLines(check.failing))}`,
          `Passes\n${indent(exampleLines(check.passing))}`,
          `To change its level: --check ${id}=<off|info|warning|error>`,
        ]
      : ['Only "sitemapctl generate" reports it, and --check does not change its level.']),
  ];
  return `${blocks.join('\n\n')}\n`;
}

/** The parts of a check that programs may rely on. */
export function checksAsJson(checks: readonly KnownCheck[]): string {
  const keys = ['version', 'checks', 'id', 'severity', 'title', 'why', 'remedy', 'requiredBy', 'link'];
  return `${JSON.stringify({ version: 1, checks }, keys, 2)}\n`;
}

function exampleLines({ files, options }: CheckExample): string[] {
  const lines = Object.entries(files).flatMap(([name, file]) => fileLines(name, file));
  return options ? [...lines, `with the config ${JSON.stringify(options)}`] : lines;
}

function fileLines(name: string, file: ExampleFile): string[] {
  const body = (text = ''): string[] => (text ? text.trimEnd().split('\n') : []).map((line) => `  ${line}`);
  if (typeof file === 'string') return [`${name}:`, ...body(file)];
  if ('make' in file) return [`${name}: ${file.description}`];
  const headers = Object.entries(file.headers ?? {}).map(([header, value]) => `, ${header}: ${value}`);
  const first = file.atFirst ? `${file.atFirst}, then ` : '';
  return [`/${name} answers ${first}${file.status}${headers.join('')}`, ...body(file.body)];
}
