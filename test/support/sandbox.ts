import { execFile } from 'node:child_process';
import { mkdirSync, mkdtempSync, readFileSync, realpathSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { onTestFinished } from 'vitest';
import { built } from './fresh-build.js';

export { built, ROOT } from './fresh-build.js';

/** A scratch folder with these files, removed when the test ends. */
export function sandbox(files = {}) {
  const dir = realpathSync(mkdtempSync(join(tmpdir(), 'sitemapctl-test-')));
  onTestFinished(() => rmSync(dir, { recursive: true, force: true }));
  const path = (name = '') => join(dir, name);
  const write = (name, content) => {
    mkdirSync(dirname(path(name)), { recursive: true });
    writeFileSync(path(name), content);
    return path(name);
  };
  for (const [name, content] of Object.entries(files)) write(name, content);

  /** Runs the built command line in the folder. */
  const cli = (args, { stdin = '', env = {} } = {}) =>
    new Promise((resolve) => {
      const options = { cwd: dir, env: { ...process.env, ...env }, maxBuffer: 2 ** 28 };
      const child = execFile(process.execPath, [built('bin/run.js'), ...args], options, (error, stdout, stderr) =>
        resolve({ code: error?.code ?? error?.signal ?? 0, stdout, stderr }),
      );
      child.stdin.on('error', () => {}).end(stdin);
    });
  return { dir, path, write, read: (name) => readFileSync(path(name), 'utf8'), cli };
}
