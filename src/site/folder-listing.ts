import { type Dirent, readdirSync, realpathSync, statSync } from 'node:fs';
import { join, resolve, sep } from 'node:path';
import { codeOf } from '../model/errors.js';
import { memoize } from '../model/memoize.js';
import type { Files } from './hosting/host.js';

/** Enough for a large site to be listed once, and few enough that a million folders do not fill the memory. */
const DIRECTORIES_KEPT = 50_000;

type Kind = 'file' | 'directory' | 'linked-directory';

/** A file of a folder. */
export interface ListedFile {
  /** From the folder, escaped as in a URL. */
  path: string;
  file: string;
}

/**
 * What a folder holds. Names are looked up in listings, so that `/About/` misses `about/` as it does on a host, even
 * where the disk ignores case. Links that lead out of the folder are not followed.
 */
export class FolderListing {
  readonly #listings = new Map<string, Map<string, Kind>>();
  readonly #spellingsIn = memoize(
    (directory) => new Map([...this.#list(directory).keys()].map((name) => [name.toLowerCase(), name])),
  );

  readonly #top: string;

  constructor(readonly folder: string) {
    this.#top = join(folder);
  }

  /** The files as a host sees them that publishes the folder at the URL path `root`. */
  at(root: string): Files {
    const locate = (path: string, isAnyCase = false): [string, Kind] | undefined =>
      `${path}/`.startsWith(root) ? this.#locate(splitPath(path.slice(root.length)), isAnyCase) : undefined;
    const find = (path: string, isAnyCase = false): string | undefined => {
      const [file, kind] = (!path.endsWith('/') && locate(path, isAnyCase)) || [];
      return kind === 'file' ? file : undefined;
    };
    return {
      root,
      find: (path) => find(path),
      findInAnyCase: (path) => find(path) ?? find(path, true),
      list: (path) => {
        const [directory, kind] = locate(path) ?? [];
        return directory === undefined || kind === 'file' ? undefined : [...this.#list(directory).keys()];
      },
    };
  }

  /** Each file, in the order of the paths. Hidden and linked folders are not entered: a link may form a loop. */
  *walk(directory = this.#top, path = ''): Generator<ListedFile> {
    for (const [name, kind] of this.#list(directory)) {
      const escaped = path + encodeURI(name).replace(/[?#]/g, encodeURIComponent);
      if (kind === 'file') yield { path: escaped, file: this.#pathOf(name, directory) };
      else if (isEntered(name, kind)) yield* this.walk(this.#pathOf(name, directory), `${escaped}/`);
    }
  }

  /** The files whose names pass a test, shallowest first. Hidden folders are not entered, nor those in `except`. */
  *search(name: RegExp, except: readonly string[] = []): Generator<string> {
    const directories = [this.#top];
    for (const directory of directories) {
      for (const [entry, kind] of this.#list(directory)) {
        if (kind === 'file' && name.test(entry)) yield this.#pathOf(entry, directory);
        if (!isEntered(entry, kind)) continue;
        const path = this.#pathOf(entry, directory);
        if (!except.includes(path)) directories.push(path);
      }
    }
  }

  #locate(names: readonly string[] | undefined, isAnyCase: boolean): [string, Kind] | undefined {
    if (!names) return undefined;
    let found: [string, Kind] = [this.#top, 'directory'];
    for (const asked of names.filter((name) => name !== '' && name !== '.')) {
      const [directory, kindAbove] = found;
      if (kindAbove === 'file') return undefined;
      const name = isAnyCase ? (this.#spellingsIn(directory).get(asked.toLowerCase()) ?? asked) : asked;
      const kind = this.#list(directory).get(name);
      if (!kind) return undefined;
      found = [this.#pathOf(name, directory), kind];
    }
    return found;
  }

  /** `join` would take most of the time of a look-up, and only the top folder's path can need tidying. */
  #pathOf(name: string, directory: string): string {
    return directory === this.#top ? join(directory, name) : directory + sep + name;
  }

  #list(directory: string): Map<string, Kind> {
    let listing = this.#listings.get(directory);
    if (listing) return listing;
    listing = new Map();
    for (const entry of readdirSync(directory, { withFileTypes: true }).sort((a, b) => (a.name < b.name ? -1 : 1))) {
      const kind = this.#kindOf(entry, directory);
      if (kind) listing.set(entry.name, kind);
    }
    if (this.#listings.size >= DIRECTORIES_KEPT) this.#listings.clear();
    this.#listings.set(directory, listing);
    return listing;
  }

  #kindOf(entry: Dirent, directory: string): Kind | undefined {
    if (!entry.isSymbolicLink()) return entry.isFile() ? 'file' : entry.isDirectory() ? 'directory' : undefined;
    const path = join(directory, entry.name);
    try {
      const target = staysInside(this.folder, path) ? statSync(path) : undefined;
      return target?.isFile() ? 'file' : target?.isDirectory() ? 'linked-directory' : undefined;
    } catch (error) {
      if (['ENOENT', 'ENOTDIR', 'ELOOP'].includes(codeOf(error) ?? '')) return undefined;
      throw error;
    }
  }
}

/** The path that a URL path names under a folder, whether it exists or not. Undefined if that would be outside. */
export function fileUnder(folder: string, urlPath: string): string | undefined {
  const names = splitPath(urlPath);
  const path = names && join(folder, ...names);
  return path !== undefined && staysInside(folder, path) ? path : undefined;
}

function isEntered(name: string, kind: Kind): boolean {
  return kind === 'directory' && !name.startsWith('.') && name !== 'node_modules';
}

function splitPath(urlPath: string): string[] | undefined {
  try {
    const names = urlPath.split('/').map((name) => (name.includes('%') ? decodeURIComponent(name) : name));
    return names.some((name) => name === '..' || /[/\\\0]/.test(name)) ? undefined : names;
  } catch {
    return undefined;
  }
}

function staysInside(folder: string, path: string): boolean {
  try {
    const real = join(realpathSync.native(path), sep);
    // Where no link is on the way, the folder need not be looked up.
    return real.startsWith(join(resolve(folder), sep)) || real.startsWith(join(realpathSync.native(folder), sep));
  } catch {
    // What cannot be resolved cannot be read either.
    return true;
  }
}
