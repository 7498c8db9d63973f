// Follows a guide as a reader would: its blocks in order, from an empty folder.
//
//   ```sh             The commands are run, and must succeed.
//   ```console        Each "$ " line is run, and must print what is shown under it (see `expectShown`).
//   ```… exit=1       The block's commands end with this exit code. "$ echo $?" shows it to the reader.
//   ```csv file=a.csv The reader saves this file.
//   ```diff file=a    The reader makes this edit. A line "@@" separates two places.
//   ```sh skip        Not run. Other blocks are not run either.
import { execFile } from 'node:child_process';
import { chmodSync } from 'node:fs';
import { delimiter, dirname, join, relative } from 'node:path';
import { expect } from 'vitest';
import { built, ROOT, sandbox } from '../support/sandbox.js';
import { type Block, blocksOf, expectShown, sessionOf, textOf } from './blocks.js';

const quoted = (text: string): string => `'${text.replaceAll("'", "'\\''")}'`;

/** Stand-ins that contact no registry. Installing links this checkout into node_modules. */
const PROGRAMS = {
  npx: 'exec "node_modules/.bin/$@"',
  npm: `case "$1" in
  init) echo '{}' > package.json ;;
  install | ci) mkdir -p node_modules/.bin
    ln -sfn "$GUIDE_PACKAGE" node_modules/sitemapctl
    ln -sf "$GUIDE_TOOLS/sitemapctl" node_modules/.bin/sitemapctl ;;
  *) echo "The guide's test has no stand-in for: npm $*"; exit 127 ;;
esac`,
  sitemapctl: 'exec node "$GUIDE_PACKAGE/bin/run.js" "$@" $GUIDE_FLAGS',
};

/**
 * A reader's terminal in an empty folder. `sites` gives the loopback server of each public origin, and is read anew
 * for each command, as is `env`. `env.GUIDE_FLAGS` is added to every sitemapctl command, for `--now`.
 */
export function terminal(sites: Record<string, { url: string }> = {}) {
  const [box, tools] = [sandbox(), sandbox({ 'shell-state': '' })];
  for (const [name, script] of Object.entries(PROGRAMS))
    chmodSync(tools.write(name === 'sitemapctl' ? name : `bin/${name}`, `#!/bin/sh\n${script}\n`), 0o755);
  const env: Record<string, string> = {
    PATH: [tools.path('bin'), dirname(process.execPath), process.env.PATH].join(delimiter),
    HOME: tools.dir,
    NODE_OPTIONS: `--require "${join(ROOT, 'test/docs/loopback-hosts.cjs')}"`,
    GUIDE_PACKAGE: built(),
    GUIDE_TOOLS: tools.dir,
  };
  let [folder, lastCode] = [box.dir, 0];

  /** Runs commands until one fails. The folder, exported variables and `$?` carry over to the next call. */
  async function run(commands: string): Promise<{ code: number; output: string }> {
    const ports = Object.entries(sites).map(([site, { url }]) => [new URL(site).origin, new URL(url).port]);
    const variables = { ...env, GUIDE_SITES: JSON.stringify(Object.fromEntries(ports)) };
    const exports = Object.entries(variables).map(([name, value]) => `export ${name}=${quoted(value)}`);
    const script = `exec 2>&1 < /dev/null
      . ${quoted(tools.path('shell-state'))}
      ${exports.join('\n')}
      trap 'export -p > "$HOME/shell-state"; pwd -P > "$HOME/folder"' EXIT
      set -e; (exit ${lastCode}) && :
      ${commands}`;
    const result = await new Promise<{ code: number; output: string }>((resolve) =>
      execFile('/bin/sh', ['-c', script], { cwd: folder, env: {} }, (error, output) =>
        resolve({ code: error ? Number(error.code ?? -1) : 0, output }),
      ),
    );
    [folder, lastCode] = [tools.read('folder').trimEnd(), result.code];
    return result;
  }

  /** A name in the folder that the reader is in now, as `box` takes it. */
  const here = (name: string): string => relative(box.dir, join(folder, name));
  return { box, env, sites, run, here };
}

/** Opens a guide. `until(heading)` follows it up to that heading, and `finish()` to its end. */
export function guide(page: string, sites: Record<string, { url: string }> = {}) {
  const reader = terminal(sites);
  const { box, here, run } = reader;
  const blocks = blocksOf(page).filter(({ marks }) => !marks.skip);

  async function follow({ heading, language, marks, body }: Block): Promise<void> {
    const exitCode = Number(marks.exit ?? 0);
    if (typeof marks.file === 'string') {
      expect(textOf(page), 'The text must name the file, since its mark is hidden').toContain(`\`${marks.file}\``);
      const file = here(marks.file);
      box.write(file, language === 'diff' ? edited(box.read(file), body) : body);
    } else if (language === 'sh') {
      const { code, output } = await run(body);
      expect(code, `${page}, "${heading}":\n${body}${output}`).toBe(exitCode);
    } else if (language === 'console') {
      for (const { command, shown } of sessionOf(body)) {
        const { code, output } = await run(command);
        expectShown(output, shown, `${page}: ${command}`);
        expect(code, `The exit code of ${command}`).toBe(command === 'echo $?' ? 0 : exitCode);
      }
    }
  }

  async function followFirst(count: number): Promise<void> {
    for (const block of blocks.splice(0, count)) await follow(block);
  }

  async function until(heading: string): Promise<void> {
    const count = blocks.findIndex((block) => block.heading.includes(heading));
    if (count < 0) throw new Error(`${page} has no further block under a heading with "${heading}".`);
    await followFirst(count);
  }

  return { ...reader, until, finish: () => followFirst(blocks.length) };
}

function edited(text: string, diff: string): string {
  return diff.split(/^@@.*\n/m).reduce((result, place) => {
    const without = (sign: string) => place.replace(new RegExp(`^\\${sign}.*\n`, 'gm'), '').replace(/^./gm, '');
    expect(result, 'The lines that the guide edits').toContain(without('+'));
    return result.replace(without('+'), () => without('-'));
  }, text);
}
