// The project of one trial of try-generators.js: its packages, its files, its builds and its audits.
import { spawnSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import { cpSync, existsSync, mkdirSync, readdirSync, readFileSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { delimiter, dirname, join, resolve } from 'node:path';
import { fileURLToPath } from 'node:url';

export const SITE = 'https://www.shop.example';
export const SCRATCH = resolve(process.env.TRIALS_DIR ?? join(tmpdir(), 'sitemapctl-trials'));
const BIN = fileURLToPath(new URL('../bin/run.js', import.meta.url));
const INSTALLED = new Set(['node_modules', 'package.json', 'package-lock.json']);
const HOST_FILES = new Set(['vercel.json', 'firebase.json', 'wrangler.toml']);
const QUIET = {
  ASTRO_TELEMETRY_DISABLED: '1',
  ASTRO_DISABLE_UPDATE_CHECK: 'true',
  GATSBY_TELEMETRY_DISABLED: '1',
  NEXT_TELEMETRY_DISABLED: '1',
  NUXT_TELEMETRY_DISABLED: '1',
  NO_UPDATE_NOTIFIER: '1',
  DO_NOT_TRACK: '1',
  NO_COLOR: '1',
  CI: '1',
};

export function openProject(name, { packages = [], prepare, build, output }) {
  const cwd = join(SCRATCH, name);
  const env = { ...process.env, ...QUIET, PATH: join(cwd, 'node_modules/.bin') + delimiter + process.env.PATH };
  const spawn = (command) => spawnSync(command, { cwd, env, shell: true, encoding: 'utf8', timeout: 900_000 });
  const sources = new Map();
  const project = {
    cwd,
    /** `prepare` may change it, as to put a program on PATH. */
    env,
    run(command) {
      const { status, stdout, stderr } = spawn(command);
      if (status !== 0) throw new Error(`${command} failed:\n${stdout}${stderr}`);
      return stdout;
    },
    read: (file) => readFileSync(join(cwd, file), 'utf8'),
    write(files) {
      for (const [file, text] of Object.entries(files)) {
        mkdirSync(dirname(join(cwd, file)), { recursive: true });
        if (text === null) rmSync(join(cwd, file), { force: true });
        else writeFileSync(join(cwd, file), text);
        if (text === null) sources.delete(file);
        else sources.set(file, text);
      }
    },
    /** Replaces text in the printed file: on the printed line, if there is one. Throws if nothing changes. */
    edit({ file, line }, pattern, replacement) {
      const before = project.read(file);
      const parts = line ? before.split('\n') : [before];
      const after = parts.with((line ?? 1) - 1, parts[(line ?? 1) - 1].replace(pattern, replacement)).join('\n');
      if (after === before)
        throw new Error(`Replacing ${pattern} changes nothing in ${file}${line ? `:${line}` : ''}.`);
      project.write({ [file]: after });
    },
    reset(files) {
      for (const entry of readdirSync(cwd)) if (!INSTALLED.has(entry)) rmSync(join(cwd, entry), { recursive: true });
      sources.clear();
      project.write(files);
    },
    /** Sources that were built before are not built again. */
    build() {
      const key = JSON.stringify([
        project.versions,
        build,
        [...sources].filter(([file]) => !HOST_FILES.has(file)).sort(),
      ]);
      const kept = join(SCRATCH, 'builds', `${name}-${createHash('sha256').update(key).digest('hex').slice(0, 16)}`);
      const copy = { recursive: true, preserveTimestamps: true };
      rmSync(join(cwd, output), { recursive: true, force: true });
      if (existsSync(kept)) return cpSync(kept, join(cwd, output), copy);
      project.run(build);
      cpSync(join(cwd, output), `${kept}.part`, copy);
      renameSync(`${kept}.part`, kept);
    },
    audit(flags = '') {
      const command = `node ${JSON.stringify(BIN)} audit ${flags}`;
      const { status, stdout } = spawn(`${command} --format json`);
      return { status, result: stdout ? JSON.parse(stdout) : undefined, text: () => spawn(`${command} 2>&1`).stdout };
    },
  };

  mkdirSync(cwd, { recursive: true });
  const manifestOf = (spec) => join('node_modules', spec.replace(/(?<=.)@.*/, ''), 'package.json');
  if (packages.some((spec) => !existsSync(join(cwd, manifestOf(spec))))) {
    project.run(`npm install --prefix . --no-audit --no-fund --ignore-scripts ${packages.join(' ')}`);
  }
  const installed = packages.map((spec) => JSON.parse(project.read(manifestOf(spec))));
  const versions = [...installed.map(({ name, version }) => `${name} ${version}`), prepare?.(project)];
  project.versions = versions.filter(Boolean).join(', ');
  return project;
}
