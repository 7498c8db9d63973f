import { existsSync, readdirSync, readFileSync, realpathSync } from 'node:fs';
import { isAbsolute, join, relative, resolve, sep } from 'node:path';
import { codeOf, messageOf, UsageError } from '../../model/errors.js';
import { liesIn } from '../../model/lies-in.js';
import { isFolder } from '../url-map.js';

/** A host's settings for one site. */
export interface Settings {
  /** The folder that it publishes, from the directory in which the config's name was looked up. */
  publish?: string;
}

/**
 * Settings that were found in `file`, in the directory `place`. `namesFolder` if they name the built folder outright.
 */
export type FoundConfig<T> = T & { file: string; place: string; namesFolder: boolean };

type Reader<T> = (file: string, place: string) => T[];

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
    return this.#search(names).map(({ file }) => file);
  }

  /** The nearest settings that are for this folder. `read` gives one for each site that a file describes. */
  findConfig<T extends Settings>(names: readonly string[], read: Reader<T>): FoundConfig<T> | undefined {
    return this.findConfigs(names, read)[0];
  }

  /** The same, where one file may describe several sites that publish the folder. */
  findConfigs<T extends Settings>(names: readonly string[], read: Reader<T>): FoundConfig<T>[] {
    for (const { file, place } of this.#search(names)) {
      const sites = read(file, place);
      const own = sites.filter(({ publish }) => publish !== undefined && this.isBuiltFolder(join(place, publish)));
      const isAround = this.places.includes(place);
      const found = own.length > 0 ? own : sites.filter(({ publish }) => isAround && publish === undefined);
      if (found.length > 0) return found.map((site) => ({ ...site, file, place, namesFolder: found === own }));
      const other = sites[0]?.publish;
      if (other !== undefined && isAround) this.configsOfOtherFolders.set(file, join(place, other));
    }
    return [];
  }

  /** Whether a path leads to the built folder, through links too. */
  isBuiltFolder(path: string): boolean {
    return existsSync(path) && realpathSync.native(path) === realpathSync.native(this.folder);
  }

  /** Whether the folder is this directory, or lies below it. */
  isWithin(directory: string): boolean {
    return liesIn(this.folder, directory) || this.isBuiltFolder(directory);
  }

  #search(names: readonly string[]): { file: string; place: string }[] {
    const places = this.places.some((place) => resolve(place) === this.cwd) ? this.places : [...this.places, this.cwd];
    return places
      .flatMap((place) => names.map((name) => ({ file: join(place, name), place })))
      .filter(({ file }) => existsSync(file));
  }
}

export function existing(path: string): string | undefined {
  return existsSync(path) ? path : undefined;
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

const SCRIPT = /(?<!\.d)\.[cm]?[jt]sx?$/;

/** The scripts, or the files that match `names`, down to `depth` below a directory. Paths have forward slashes. */
export function listScripts(directory: string, { depth = 20, names = SCRIPT } = {}): string[] {
  if (!isFolder(directory)) return [];
  return readdirSync(directory, { withFileTypes: true }).flatMap((entry) => {
    if (!entry.isDirectory()) return names.test(entry.name) ? entry.name : [];
    const below =
      depth > 0 && entry.name !== 'node_modules'
        ? listScripts(join(directory, entry.name), { depth: depth - 1, names })
        : [];
    return below.map((path) => `${entry.name}/${path}`);
  });
}
