import { existsSync, readdirSync, readFileSync, realpathSync } from 'node:fs';
import { dirname, isAbsolute, join, relative, resolve, sep } from 'node:path';
import { codeOf, messageOf, UsageError } from '../../model/errors.js';

/** A host's settings for one site. */
export interface Settings {
  /** The folder that it publishes, relative to the config's folder. */
  publish?: string;
}

export type FoundConfig<T> = T & { file: string; namesFolder: boolean };

/** A built folder and the directories around it, in which its host's files may be. */
export class Project {
  /** The folder, then each directory above it up to the working directory. */
  readonly places: string[];
  /** Configs that were found and are for another folder, each with that folder. */
  readonly configsOfOtherFolders = new Map<string, string>();

  constructor(
    readonly folder: string,
    private readonly cwd = process.cwd(),
  ) {
    const down = relative(cwd, resolve(folder));
    const steps = down.split(sep).filter(Boolean);
    const depth = steps[0] === '..' || isAbsolute(down) ? 0 : steps.length;
    this.places = Array.from({ length: depth + 1 }, (_, up) => join(folder, '../'.repeat(up), '.'));
  }

  inFolder(name: string): string | undefined {
    return existing(join(this.folder, name));
  }

  /** The files of these names, nearest first. The working directory counts too for a folder that lies outside it. */
  findAll(names: readonly string[]): string[] {
    const places = this.places.some((place) => resolve(place) === this.cwd) ? this.places : [...this.places, this.cwd];
    return places.flatMap((place) => names.flatMap((name) => existing(join(place, name)) ?? []));
  }

  /** The nearest settings that are for this folder. `read` gives one for each site that a file describes. */
  findConfig<T extends Settings>(names: readonly string[], read: (file: string) => T[]): FoundConfig<T> | undefined {
    for (const file of this.findAll(names)) {
      const sites = read(file);
      const isOwn = ({ publish }: T): boolean =>
        publish !== undefined && isSameFolder(join(dirname(file), publish), this.folder);
      const own = sites.find(isOwn);
      const isAround = this.places.includes(dirname(file));
      const found = own ?? (isAround ? sites.find(({ publish }) => publish === undefined) : undefined);
      if (found) return { ...found, file, namesFolder: found === own };
      const other = sites[0]?.publish;
      if (other !== undefined && isAround) this.configsOfOtherFolders.set(file, join(dirname(file), other));
    }
    return undefined;
  }
}

export function existing(path: string): string | undefined {
  return existsSync(path) ? path : undefined;
}

function isSameFolder(a: string, b: string): boolean {
  return existsSync(a) && realpathSync.native(a) === realpathSync.native(b);
}

/** Without its rules every answer could be wrong, so the run ends here. `place` is a file, or a file and a line. */
export function unreadable(place: string, problem: string): UsageError {
  return new UsageError(
    `${place} cannot be read: ${problem.replace(/\.$/, '')}. Mend it, or name the host that the site is on with --hosting.`,
  );
}

export function readHostFile(file: string): string {
  let text: string;
  try {
    text = new TextDecoder().decode(readFileSync(file));
  } catch (error) {
    throw unreadable(file, codeOf(error) ?? messageOf(error));
  }
  if (text.includes('\0')) throw unreadable(file, 'it is not UTF-8 text, which is all that hosts read');
  return text;
}

/** The lines of a `_redirects` or `_headers` file that are neither empty nor comments, trimmed. */
export function* readRuleLines(file: string | undefined): Generator<{ file: string; line: number; text: string }> {
  if (file === undefined) return;
  for (const [at, raw] of readHostFile(file).split('\n').entries()) {
    const text = raw.trim();
    if (text !== '' && !text.startsWith('#')) yield { file, line: at + 1, text };
  }
}

/** The JavaScript and TypeScript files down to `depth` below a directory, as paths from it with forward slashes. */
export function listScripts(directory: string, depth = 20): string[] {
  if (!existsSync(`${directory}/`)) return [];
  return readdirSync(directory, { withFileTypes: true }).flatMap((entry) => {
    if (!entry.isDirectory()) return /(?<!\.d)\.[cm]?[jt]sx?$/.test(entry.name) ? entry.name : [];
    const below = depth > 0 && entry.name !== 'node_modules' ? listScripts(join(directory, entry.name), depth - 1) : [];
    return below.map((path) => `${entry.name}/${path}`);
  });
}

/** The strings that a function's `config` export gives for a key. The code is not run, so only literals are seen. */
export function readDeclared(code: string, key: string): string[] {
  const config = /\bexport\s+const\s+config\b[^=\n]*=\s*\{[^]*/.exec(code)?.[0] ?? '';
  const string = /"(?:[^"\\\n]|\\.)*"|'(?:[^'\\\n]|\\.)*'|`[^`]*`/g;
  const value = new RegExp(`\\b${key}["']?\\s*:\\s*(\\[(?:\\s|,|${string.source})*]|${string.source})`).exec(config);
  return value?.[1]?.match(string)?.map((literal) => literal.slice(1, -1).replace(/\\(.)/g, '$1')) ?? [];
}
