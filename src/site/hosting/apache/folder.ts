import { memoize } from '../../../model/memoize.js';
import type { Files } from '../host.js';
import { escapePath, toBytes, unescapePath } from './bytes.js';

/** The folder's files by the unescaped paths that Apache works with. */
export class Folder {
  /** The folder's own path, without a closing slash. */
  readonly top: string;
  /** Paths known to be directories. Listing a large one again for each of its pages would take long. */
  readonly #directories = new Set<string>();
  readonly #htaccessIn = memoize((directory) => ({ file: this.find(`${directory}.htaccess`) }));
  readonly #namesByStem = memoize((directory) => {
    const byStem = new Map<string, string[]>();
    for (const name of this.#list(directory)?.map(toBytes) ?? [])
      if (!byStem.get(stemOf(name))?.push(name)) byStem.set(stemOf(name), [name]);
    return byStem;
  });

  constructor(private readonly files: Files) {
    this.top = unescapePath(files.root).slice(0, -1);
  }

  covers(path: string): boolean {
    return `${path}/`.startsWith(`${this.top}/`);
  }

  /** The file on this disk. */
  find(path: string): string | undefined {
    return this.covers(path) ? this.files.find(this.#escape(path)) : undefined;
  }

  /** `directory` has a closing slash. */
  findHtaccess(directory: string): string | undefined {
    return this.#htaccessIn(directory).file;
  }

  isDirectory(path: string): boolean {
    if (!this.#directories.has(path) && this.#list(path)) this.#directories.add(path);
    return this.#directories.has(path);
  }

  /** The names in a directory that are `name` with extensions, such as `a.html` and `a.en.html` for `a`. */
  findExtended(directory: string, name: string): string[] {
    return (
      this.#namesByStem(directory)
        .get(stemOf(name))
        ?.filter((one) => one.startsWith(`${name}.`)) ?? []
    );
  }

  #list(path: string): string[] | undefined {
    return this.covers(path) ? this.files.list(this.#escape(path)) : undefined;
  }

  #escape(path: string): string {
    return this.files.root.slice(0, -1) + escapePath(path.slice(this.top.length));
  }
}

function stemOf(name: string): string {
  return name.replace(/\..*/s, '');
}
