import { execFile } from 'node:child_process';
import { cpSync, existsSync, mkdirSync, readdirSync, symlinkSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { promisify } from 'node:util';
import { Parser } from '@oclif/core';
import { describe, expect, test } from 'vitest';
import { validateConfig } from '../../src/options/schema.js';
import { built, ROOT, sandbox } from '../support/sandbox.js';
import { blocksOf, expectShown, sessionOf, textOf } from './blocks.js';

const pages = [
  'README.md',
  ...readdirSync(join(ROOT, 'docs'))
    .filter((name) => name.endsWith('.md'))
    .map((name) => `docs/${name}`),
];
/** Each of these is followed from start to end by a test of its own. */
const GUIDES = ['getting-started', 'ci', 'watching', 'migrations', 'generating', 'symptoms'].map(
  (name) => `docs/${name}.md`,
);
const blocks = (language) =>
  pages.flatMap(blocksOf).filter((block) => block.language === language && !block.marks.file);
const wordsOf = (line) =>
  [...line.replace(/ (#|\||>|&&) .*/, '').matchAll(/'([^']*)'|"([^"]*)"|(\S+)/g)].map(
    (match) => match[1] ?? match[2] ?? match[3],
  );
const node = (args, options) => promisify(execFile)(process.execPath, args, options);

/** A project that has sitemapctl installed, the demo site in dist/ and the example shop's catalogue. */
function project() {
  const box = sandbox();
  cpSync(join(ROOT, 'examples/demo/site'), box.path('dist'), { recursive: true });
  cpSync(join(ROOT, 'examples'), box.path('examples'), { recursive: true });
  mkdirSync(box.path('node_modules'));
  symlinkSync(built(), box.path('node_modules/sitemapctl'), 'junction');
  return box;
}

const commandLines = blocks('sh').flatMap(({ page, body }) =>
  body
    .replaceAll('\\\n', ' ')
    .split('\n')
    .filter((line) => /^(npx )?sitemapctl /.test(line))
    .map((line) => ({ page, line })),
);

test.each(commandLines)('$page: $line is a valid command', async ({ line }) => {
  const [id, ...args] = wordsOf(line.replace(/^(npx )?sitemapctl /, ''));
  const { default: command } = await import(`../../src/commands/${id}.ts`);
  const { strict = true } = command;
  await expect(
    Parser.parse(args, { args: command.args, flags: { ...command.baseFlags, ...command.flags }, strict }),
  ).resolves.toBeDefined();
});

const sessions = blocks('console').filter(({ page }) => !GUIDES.includes(page));

test.each(sessions)('$page: the output shown is real', async ({ body }) => {
  const box = project();
  for (const { command, shown } of sessionOf(body)) {
    const { stdout } = await box.cli(wordsOf(command.replace(/^(npx )?sitemapctl /, '')));
    expectShown(stdout, shown, command);
  }
});

test.each(blocks('json').filter(({ body }) => !body.includes('"version"')))('$page: config %# is valid', ({ body }) => {
  expect(validateConfig(JSON.parse(body), 'the example')).toEqual(JSON.parse(body));
});

test.each(blocks('js'))('$page: program %# runs', async ({ body }) => {
  const box = project();
  if (body.includes('export default')) {
    box.write('sitemapctl.config.mjs', body);
    expect(await box.cli(['lint', 'dist'])).toMatchObject({ code: 1, stderr: '' });
  } else {
    const printed = [...body.matchAll(/console\.log.*\/\/ (.*)/g)].map(([, output]) => `${output}\n`).join('');
    expect((await node([box.write('example.mjs', body)], { cwd: box.dir })).stdout).toBe(printed);
  }
});

describe.each(pages)('%s', (page) => {
  test('links only to what exists', () => {
    const headings = (text) =>
      [...text.matchAll(/^#+ (.*)/gm)].map(([, title]) =>
        title
          .toLowerCase()
          .replace(/[^\w -]/g, '')
          .replaceAll(' ', '-'),
      );
    const broken = [...textOf(page).matchAll(/]\((?!https?:)([^)#]*)(?:#([^)]*))?\)/g)].filter(([, file, anchor]) => {
      const target = file ? join(dirname(page), file) : page;
      return !existsSync(join(ROOT, target)) || (anchor && !headings(textOf(target)).includes(anchor));
    });
    expect(broken.map(([link]) => link)).toEqual([]);
  });
});

test('the demo finds its planted faults and generates the shop', async () => {
  const { stdout } = await node([built('examples/demo/run.js')], {
    env: { ...process.env, TMPDIR: sandbox().dir },
  });
  expect(stdout).toMatch(/Failed: 6 errors\. 8 of 8 pages[^]*Published to/);
});
