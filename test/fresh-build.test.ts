import { execFile } from 'node:child_process';
import { existsSync, readdirSync, readFileSync, rmSync, utimesSync } from 'node:fs';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { expect, test } from 'vitest';
import { built, removeStaleBuild } from './support/fresh-build.js';
import { ROOT, sandbox } from './support/sandbox.js';

const FILES = ['src/a/b.ts', 'scripts/build.js', 'package.json', 'package-lock.json', 'tsconfig.json', 'dist/.built'];
const BUILD = `const fs = require('node:fs');
  fs.appendFileSync('builds', 'x');
  fs.mkdirSync('dist', { recursive: true });
  setTimeout(() => fs.writeFileSync('dist/.built', ''), 300);`;

test.each([
  ['nothing changed', true, () => {}],
  ['a source was edited', false, (box) => box.write('src/a/b.ts', 'edited')],
  ['a source was deleted', false, (box) => rmSync(box.path('src/a/b.ts'))],
  ['package.json was edited', false, (box) => box.write('package.json', '{}')],
  ['the build did not finish', false, (box) => rmSync(box.path('dist/.built'))],
])('when %s, dist/ is kept: %s', (_, isKept, change) => {
  const box = sandbox(Object.fromEntries(FILES.map((name) => [name, ''])));
  for (const name of readdirSync(box.dir, { recursive: true })) utimesSync(box.path(name), 1000, 1000);
  utimesSync(box.path('dist/.built'), 2000, 2000);
  change(box);
  removeStaleBuild(box.dir);
  expect(existsSync(box.path('dist'))).toBe(isKept);
});

test('workers that ask at the same time share one build, and each waits for its end', async () => {
  const box = sandbox({ 'scripts/build.js': BUILD, 'node_modules/.keep': '' });
  box.write('fresh-build.mjs', readFileSync(join(ROOT, 'test/support/fresh-build.ts')));
  box.write(
    'ask.mjs',
    `import { statSync } from 'node:fs';
    import { built } from './fresh-build.mjs';
    statSync(built('dist/.built', process.cwd()));`,
  );
  await Promise.all([1, 2, 3].map(() => promisify(execFile)(process.execPath, ['ask.mjs'], { cwd: box.dir })));
  expect(box.read('builds')).toBe('x');
});

test('a build that fails says why, and does not block the next one', () => {
  const box = sandbox({ 'scripts/build.js': 'throw new Error("No such import")', 'node_modules/.keep': '' });
  expect(() => built('dist', box.dir)).toThrow('No such import');
  box.write('scripts/build.js', BUILD);
  expect(existsSync(built('dist', box.dir))).toBe(true);
});
