import { existsSync } from 'node:fs';
import { dirname, isAbsolute, join, resolve } from 'node:path';
import type { Generator } from './generator.js';
import { readPackageJson } from './package-json.js';
import type { SiteProject } from './site-project.js';

const LOCK_FILES = {
  'pnpm-lock.yaml': 'pnpm',
  'pnpm-workspace.yaml': 'pnpm',
  'yarn.lock': 'yarn',
  'bun.lock': 'bun',
  'bun.lockb': 'bun',
  'package-lock.json': 'npm',
};
const RUNS_PACKAGE: Record<string, string> = { npm: 'npx', pnpm: 'pnpm exec', yarn: 'yarn', bun: 'bunx' };
const OUTPUT_FLAG = /\s(?:--out-?dir|--output|--destination|--site-dir|-d)[ =]+["']?([\w./-]+)["']?(?:\s|$)/i;
const NEVER_ENDS = /\s(--)?(serve|server|watch|dev)(\s|$)/;

/** The script of a package.json that runs the generator's build, or the `build` that calls that script. */
export function findBuildScript(root: string, generator: Generator): string | undefined {
  const names = listBuilds(root, generator).map(({ name }) => name);
  const called = readPackageJson(root).scripts.build?.split(/[\s"']+|\bnpm:/) ?? [];
  const isCalled = (name: string): boolean => called.includes(name) || called.includes(name.replace(/:.*/, ':*'));
  if (names.some((name) => name === 'build' || isCalled(name))) return 'build';
  return names.find((name) => name.includes('build')) ?? names[0];
}

/** Where a project's build may be, the likeliest first. A flag in a build script beats the generator's config. */
export function listBuildFolders({ root, generator, files }: SiteProject): string[] {
  const flagged = listBuilds(root, generator).flatMap(({ command }) => OUTPUT_FLAG.exec(command)?.[1] ?? []);
  const folders = [...flagged, ...(generator.build?.folders(files) ?? [])];
  return folders.map((folder) => (isAbsolute(folder) ? folder : join(root, folder, '.')));
}

/** The commands in the scripts of package.json that run the generator's build, each with its script's name. */
function listBuilds(root: string, { build }: Generator): { name: string; command: string }[] {
  const [program = '', verb = ''] = (build?.command ?? '').replace(/^bundle exec /, '').split(' ');
  const { scripts } = readPackageJson(root);
  const runsIt = (command: string): boolean => {
    const words = command.replace(/\bnuxi\b/, 'nuxt').split(/[\s/"']+/);
    const at = words.indexOf(program);
    return at >= 0 && (!/^[a-z]+$/.test(verb) || words.includes(verb, at)) && !NEVER_ENDS.test(command);
  };
  return Object.entries(scripts).flatMap(([name, script]) =>
    script
      .split(/&&|;/)
      .filter(runsIt)
      .map((command) => ({ name, command })),
  );
}

/** The command that builds the site when it is run in `root`. Without a known generator, it is the `build` script. */
export function findBuildCommand(root: string, project?: SiteProject): string | undefined {
  if (!project?.generator.build) return commandOfScript(root, 'build');
  const { generator, files } = project;
  const script = findBuildScript(root, generator);
  if (script !== undefined) return commandOfScript(root, script);
  const command = project.generator.build.commandFor?.(files) ?? project.generator.build.command;
  return generator.packages ? commandOfPackage(root, command) : command;
}

/** How to run a server command. A script counts only if it is exactly that command, since flags may change the port. */
export function findStartCommand(root: string, command: string): string {
  const [name = ''] = Object.entries(readPackageJson(root).scripts).find(([, script]) => script === command) ?? [];
  return commandOfScript(root, name) ?? commandOfPackage(root, command);
}

/** Undefined where the package.json has no such script. */
export function commandOfScript(root: string, name: string): string | undefined {
  return Object.hasOwn(readPackageJson(root).scripts, name) ? `${findPackageManager(root)} run ${name}` : undefined;
}

/** Puts `npx` or the like before a command, since the programs of a project's packages are not on the shell's path. */
function commandOfPackage(root: string, command: string): string {
  const runner = RUNS_PACKAGE[findPackageManager(root)] ?? 'npx';
  return command
    .split(' && ')
    .map((one) => `${runner} ${one}`)
    .join(' && ');
}

/** Looks upwards too, since only the top of a workspace has the lock file. */
function findPackageManager(root: string): string {
  for (let place = resolve(root); ; place = dirname(place)) {
    const [, byLock] = Object.entries(LOCK_FILES).find(([name]) => existsSync(join(place, name))) ?? [];
    const manager = readPackageJson(place).packageManager ?? byLock;
    if (manager !== undefined) return manager;
    if (dirname(place) === place || existsSync(join(place, '.git'))) return 'npm';
  }
}

/** The command as it is typed in the working directory. */
export function inDirectory(root: string, command: string): string {
  if (resolve(root) === resolve()) return command;
  return `cd ${asShellWord(root)} && ${command}`;
}

export function asShellWord(path: string): string {
  return /^[\p{L}\d_./\\:@+-]+$/u.test(path) ? path : `"${path.replace(/["$`]/g, '\\$&')}"`;
}
