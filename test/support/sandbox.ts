import { execFile } from 'node:child_process';
import { mkdirSync, mkdtempSync, readFileSync, realpathSync, writeFileSync } from 'node:fs';
import { rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { dirname, join, sep } from 'node:path';
import { onTestFinished } from 'vitest';
import { built } from './fresh-build.js';

export { built, ROOT } from './fresh-build.js';

/** A scratch folder with these files, removed when the test ends. */
export function sandbox(files = {}) {
  // macOS reaches its temporary folder by a link, and Windows by a short name.
  const dir = realpathSync.native(mkdtempSync(join(tmpdir(), 'sitemapctl-test-')));
  // Windows cannot delete a folder until a server or a process that is just ending has closed its files.
  onTestFinished(() => rm(dir, { recursive: true, force: true, maxRetries: 5 }));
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
  return {
    dir,
    path,
    write,
    read: (name) => readFileSync(path(name), 'utf8'),
    cli,
    shorten: (text) => shorten(text, dir),
  };
}

/** Gives each path in a text, or in JSON, from the folder and with forward slashes. */
function shorten(text, dir) {
  if (sep === '/') return text.replaceAll(`${dir}/`, '');
  const folder = dir.replace(/\W/g, (sign) => (sign === sep ? '\\\\+' : `\\${sign}`));
  const paths = new RegExp(String.raw`${folder}[\\/]+((?:[^\s"\\]|\\\\|\\(?!"))*)`, 'g');
  return text.replace(paths, (_, path) => path.replace(/\\+/g, '/'));
}
