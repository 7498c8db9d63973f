// The reference pages are written from the definitions. `npm run docs` rewrites them.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { format, resolveConfig } from 'prettier';
import { expect, test } from 'vitest';
import { describeResult } from '../../scripts/result-schema.js';
import { allChecks, knownChecks } from '../../src/checks/registry.js';
import { describeSyntax, groupFlags } from '../../src/cli/flag-groups.js';
import { Levels } from '../../src/findings/levels.js';
import { configSchema } from '../../src/options/schema.js';
import { built, ROOT } from '../support/sandbox.js';

const commands = Object.values(JSON.parse(readFileSync(built('oclif.manifest.json'), 'utf8')).commands).sort((a, b) =>
  a.id < b.id ? -1 : 1,
);
const NOTICE = '<!-- Written from the definitions by `npm run docs`. -->';
const SOURCES = { protocol: 'the protocol', google: 'Google', house: 'house rule' };

const prose = (text = '') => text.replace(/[<*_|\\[]/g, '\\$&');
const code = (text) => `\`${text.replaceAll('|', '\\|')}\``;
const table = (heads, rows) =>
  [heads, heads.map(() => '---'), ...rows].map((cells) => `| ${cells.join(' | ')} |`).join('\n');

async function expectPage(name, blocks) {
  const path = join(ROOT, 'docs', name);
  const page = await format([blocks[0], NOTICE, ...blocks.slice(1)].join('\n\n'), {
    ...(await resolveConfig(path)),
    filepath: path,
  });
  await expect(page).toMatchFileSnapshot(path);
}

test('result.schema.json is current', async () => {
  const path = join(ROOT, 'result.schema.json');
  const text = await format(JSON.stringify(describeResult()), { ...(await resolveConfig(path)), filepath: path });
  await expect(text).toMatchFileSnapshot(path);
});

test('docs/checks.md is current', () => {
  const protocol = new Levels(allChecks, { preset: 'protocol' });
  const anchor = (id) => `[\`${id}\`](#${id.replace('/', '')})`;
  const checks = knownChecks.toSorted((a, b) => a.id.split('/')[0].localeCompare(b.id.split('/')[0]));
  return expectPage('checks.md', [
    '# Checks',
    'An **error** is something that a search engine rejects or ignores, or that breaks a house rule. House rules are those of this tool, which no engine demands. `sitemapctl explain <check>` adds a failing and a passing example to what is here. [Configuration](configuration.md#check-levels) tells how to change a level.',
    'Only `generate` reports `record/*` and `suite/*`, apart from `suite/mass-removal`. They have no examples, and neither a preset nor `--check` changes their levels.',
    table(
      ['Check', 'Default', 'In `protocol`', 'Fires when'],
      checks.map(({ id, severity, title }) => [
        anchor(id),
        severity,
        protocol.isOn(id) || !protocol.find(id) ? 'yes' : '',
        prose(title),
      ]),
    ),
    ...checks.flatMap(({ id, title, why, remedy, requiredBy, link }) => [
      `## ${id}`,
      `**${prose(title)}.** ${prose(why)}`,
      `What to do: ${prose(remedy)} Source: ${link ? `[${SOURCES[requiredBy]}](${link})` : SOURCES[requiredBy]}.`,
    ]),
  ]);
});

test('docs/commands.md is current', () => {
  return expectPage('commands.md', [
    '# Commands',
    'Reports go to stdout and progress to stderr. Every flag has a [config key](configuration.md).',
    table(
      ['Exit code', 'Meaning'],
      [
        ['0', 'Pass'],
        ['1', 'Findings at error level, or more warnings than `--max-warnings`'],
        [
          '2',
          'Wrong usage, a crash, or no verdict. An incomplete run that found errors exits 1, unless it has `--fail-on new`',
        ],
        ['130', 'Interrupted, after writing a partial report'],
      ],
    ),
    ...commands.flatMap(({ id, summary, description, args, flags, examples = [] }) => [
      `## ${id}`,
      prose([summary, description].filter(Boolean).join(' ')),
      examples.length > 0
        ? `\`\`\`sh\n${examples.map((example) => (example.command ? `# ${example.description}\n${example.command}` : example)).join('\n')}\n\`\`\``
        : '',
      table(
        ['Argument or flag', 'Meaning'],
        [
          ...Object.values(args).map(({ name, required, description: meaning }) => [
            code(required ? `<${name}>` : `[${name}]`),
            prose(meaning),
          ]),
          ...groupFlags({ flags }).flatMap((group) => [
            [`**${group.heading}**`, ''],
            ...group.flags.map((flag) => [code(describeSyntax(flag)), prose(flag.summary)]),
          ]),
        ],
      ),
    ]),
  ]);
});

test('docs/config-keys.md is current', () => {
  const keys = Object.entries(configSchema.shape).sort(([a], [b]) => (a < b ? -1 : 1));
  return expectPage('config-keys.md', [
    '# Config keys',
    'Each command reads the keys that concern it. [Configuration](configuration.md) has the file formats and examples.',
    table(
      ['Key', 'Meaning'],
      keys.map(([key, schema]) => [code(key), prose(schema.unwrap().description)]),
    ),
  ]);
});

test('every flag has a config key', () => {
  const PLURALS = { check: 'checks', header: 'headers', 'not-found-phrase': 'notFoundPhrases' };
  const keyOf = (flag) => PLURALS[flag] ?? flag.replace(/-(.)/g, (_, letter) => letter.toUpperCase());
  // init writes the config, so it cannot read one.
  const flags = commands.filter(({ id }) => id !== 'init').flatMap((command) => Object.keys(command.flags));
  expect([...new Set(flags)].filter((flag) => flag !== 'config' && !(keyOf(flag) in configSchema.shape))).toEqual([]);
});
