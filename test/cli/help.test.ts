import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { groupFlags } from '../../src/cli/flag-groups.js';
import { describeUnknownCommand } from '../../src/cli/unknown-command.js';
import { built, sandbox } from '../support/sandbox.js';

const { commands } = JSON.parse(readFileSync(built('oclif.manifest.json'), 'utf8'));
const help = async (...args) => (await sandbox().cli(args)).stdout;

test.each(Object.values(commands))('$id has examples, and each of its flags is in a group', ({ examples, flags }) => {
  const shown = Object.values(flags).filter(({ hidden }) => !hidden);
  expect(new Set(groupFlags({ flags }).flatMap((group) => group.flags))).toEqual(new Set(shown));
  expect(examples.length).toBeGreaterThan(0);
});

test('help starts with examples, names every flag, and explains those of catalogues on request', async () => {
  const short = await help('audit', '--help');
  expect(short.split('\n').slice(0, 8)).toEqual(
    expect.arrayContaining(['  sitemapctl audit', '  sitemapctl audit dist']),
  );
  for (const name of Object.keys(commands.audit.flags)) expect(short).toMatch(new RegExp(`--${name}[ ,\\n]`));
  expect(short.split('\n').filter((line) => line.length > 80 && !line.startsWith('  sitemapctl '))).toEqual([]);
  expect(short).not.toContain('MediaWiki');
  expect(await help('audit', '--help', '--verbose')).toContain('MediaWiki');
  expect(await help('generate', '--help')).toContain('MediaWiki');
});

test.each(['help lint', 'lint -h', '--help lint', 'lint absent.xml --help'])('%s is the help of lint', async (line) => {
  expect(await help(...line.split(' '))).toMatch(/^Check sitemap files and folders/);
});

test.each([[[]], [['help']], [['-h']]])('%j shows how to start, on one screen', async (args) => {
  const { code, stdout } = await sandbox().cli(args);
  expect([code, stdout]).toEqual([0, expect.stringMatching(/Start here[^]*sitemapctl audit\n[^]*generate +Write/)]);
  expect(stdout.split('\n').length).toBeLessThanOrEqual(24);
});

test.each([
  ['validate', '"sitemapctl lint" checks'],
  ['chekc', '"sitemapctl audit" also checks'],
  ['audti', 'Did you mean "audit"?'],
  ['build', 'Did you mean "generate"?'],
  ['https://www.shop.example', 'Name a command before the target'],
  ['zzzzzz', '"zzzzzz".\n'],
])('%s is no command', (word, advice) => {
  expect(describeUnknownCommand(word, Object.keys(commands))).toContain(advice);
});
