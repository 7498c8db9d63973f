import type { Command, Config } from '@oclif/core';
import { Chalk, type ChalkInstance } from 'chalk';
import { CATALOG_HEADING } from '../options/groups.js';
import { terminalDisplay } from '../report/display.js';
import { joinBlocks, wrap } from '../report/terminal.js';
import { describeSyntax, groupFlags } from './flag-groups.js';

type Row = [term: string, meaning: string | undefined];

interface Page {
  paint: ChalkInstance;
  columns: number;
}

/** A longer term takes a line of its own, so that it does not narrow every meaning beside the others. */
const WIDEST_TERM = 23;

const FIRST_STEPS = [
  { description: "Check a project's sitemaps and pages: in its root, after its build", command: 'sitemapctl audit' },
  { description: 'Check a live site', command: 'sitemapctl audit https://www.shop.example' },
  { description: 'Check one file, offline', command: 'sitemapctl lint sitemap.xml' },
];

/** The help of a command, or without one of the whole program. */
export async function helpText(config: Config, command: Command.Cached | undefined, verbose: boolean): Promise<string> {
  const { color, columns } = await terminalDisplay(80);
  const page = { columns, paint: new Chalk({ level: color ? 1 : 0 }) };
  return joinBlocks(command ? commandHelp(page, command, verbose) : programHelp(page, config));
}

function programHelp(page: Page, { commands, pjson }: Config): string[][] {
  const rows = commands.map(({ id, summary }): Row => [id, summary]).sort(([a], [b]) => (a < b ? -1 : 1));
  return [
    wrap(`${String(pjson.description)}.`, page.columns),
    [page.paint.bold('Start here'), ...exampleLines(page, FIRST_STEPS)],
    table(page, 'Commands ("sitemapctl <command> --help" shows examples and flags)', rows),
  ];
}

function commandHelp(page: Page, command: Command.Cached, verbose: boolean): string[][] {
  const { id, summary = '', description, examples = [], strict } = command;
  const args = Object.values(command.args).map(({ name, required, description: meaning }, at, all): Row => {
    const term = `<${name}>${strict === false && at === all.length - 1 ? '...' : ''}`;
    return [required ? term : `[${term}]`, meaning];
  });
  const groups = groupFlags(command).map(({ heading, flags }) => {
    if (heading !== CATALOG_HEADING || verbose)
      return table(
        page,
        heading,
        flags.map((flag) => [describeSyntax(flag), flag.summary]),
      );
    const names = wrap(
      flags
        .map(({ name }) => `--${name}`)
        .sort()
        .join(' '),
      page.columns - 2,
    );
    return [
      `${page.paint.bold(heading)} ("sitemapctl ${id} --help --verbose" explains these)`,
      ...names.map((line) => `  ${line}`),
    ];
  });
  return [
    wrap(summary, page.columns),
    [page.paint.bold('Examples'), ...exampleLines(page, examples)],
    table(page, `Usage: sitemapctl ${[id, ...args.map(([term]) => term)].join(' ')} [flags]`, args),
    description ? wrap(description, page.columns) : [],
    ...groups,
  ];
}

/** A command is never wrapped, so that it can be copied. */
function exampleLines({ paint }: Page, examples: readonly Command.Example[]): string[] {
  return examples.flatMap((example) =>
    typeof example === 'string'
      ? `  ${example}`
      : [`  ${paint.dim(`# ${example.description}`)}`, `  ${example.command}`],
  );
}

function table({ paint, columns }: Page, heading: string, rows: readonly Row[]): string[] {
  const indent = Math.min(WIDEST_TERM, Math.max(0, ...rows.map(([term]) => term.length))) + 4;
  const lines = rows.flatMap(([term, meaning = '']) => {
    const [first = '', ...rest] = wrap(meaning, columns - indent).map((line) => ' '.repeat(indent) + line);
    if (term.length <= WIDEST_TERM) return [`  ${paint.cyan(term)}${first.slice(term.length + 2)}`, ...rest];
    // A long list of choices breaks after a bar.
    const parts = wrap(term.replaceAll('|', '| '), columns - 4).map((part) => part.replaceAll('| ', '|'));
    return [...parts.map((part, at) => (at === 0 ? '  ' : '    ') + paint.cyan(part)), first, ...rest];
  });
  return [paint.bold(heading), ...lines];
}
