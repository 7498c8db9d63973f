import { closeSync, openSync, readdirSync, readSync, realpathSync, statSync } from 'node:fs';
import { extname, join, resolve, sep } from 'node:path';
import { codeOf } from '../model/errors.js';
import { memoize } from '../model/memoize.js';
import { resolveAddress } from '../model/url.js';
import type { Answer, SiteResponse } from './answer.js';
import type { Files, HostAnswer } from './hosting/host.js';
import { staticHost } from './hosting/static.js';

const TYPES: Record<string, string> = {
  '.html': 'text/html',
  '.htm': 'text/html',
  '.xhtml': 'application/xhtml+xml',
  '.xml': 'application/xml',
  '.txt': 'text/plain',
  '.gz': 'application/gzip',
  '.pdf': 'application/pdf',
  '.js': 'text/javascript',
  '.mjs': 'text/javascript',
  '.css': 'text/css',
  '.json': 'application/json',
  '.wasm': 'application/wasm',
};

/** The path that a URL path names under a folder, whether it exists or not. Undefined if that would be outside. */
export function fileUnder(folder: string, urlPath: string): string | undefined {
  const names = splitPath(urlPath);
  const path = names && join(folder, ...names);
  return path !== undefined && staysInside(folder, path) ? path : undefined;
}

function splitPath(urlPath: string): string[] | undefined {
  try {
    const names = urlPath.split('/').map(decodeURIComponent);
    return names.some((name) => name === '..' || /[/\\\0]/.test(name)) ? undefined : names;
  } catch {
    return undefined;
  }
}

function staysInside(folder: string, path: string, realFolder = (name: string) => realpathSync.native(name)): boolean {
  try {
    const real = join(realpathSync.native(path), sep);
    // Where no link is on the way, the folder need not be looked up.
    return real.startsWith(join(resolve(folder), sep)) || real.startsWith(join(realFolder(folder), sep));
  } catch {
    // What cannot be resolved cannot be read either.
    return true;
  }
}

/** The files of a folder that is published at the URL path `root`. Links that lead out of it are not followed. */
export function filesOf(folder: string, root = '/'): Files {
  const namesOf = (path: string): string[] | undefined =>
    path.startsWith(root) && !path.endsWith('/') ? splitPath(path.slice(root.length)) : undefined;
  const realFolder = memoize((name) => realpathSync.native(name));
  const existing = (file: string): string | undefined =>
    isFile(file) && staysInside(folder, file, realFolder) ? file : undefined;
  const spellingsIn = memoize(listSpellings);
  return {
    root,
    find(path) {
      const names = namesOf(path);
      return names && existing(join(folder, ...names));
    },
    findInAnyCase(path) {
      const names = namesOf(path);
      if (!names) return undefined;
      const exact = existing(join(folder, ...names));
      if (exact !== undefined) return exact;
      let file = folder;
      for (const name of names.filter(Boolean)) {
        const spelled = spellingsIn(file).get(name.toLowerCase());
        if (spelled === undefined) return undefined;
        file = join(file, spelled);
      }
      return existing(file);
    },
  };
}

/** The names in a directory, by their lower case. */
function listSpellings(directory: string): Map<string, string> {
  try {
    return new Map(readdirSync(directory).map((name) => [name.toLowerCase(), name]));
  } catch {
    return new Map();
  }
}

export interface FolderRequest {
  url: string;
  /** The part of the URL after the prefix that the folder stands for. */
  rest: string;
  maxBytes: number;
}

/** Answers as a static host does, whatever the folder's own host is. */
export function answerFromFolder(folder: string, { url, rest, maxBytes }: FolderRequest): Answer {
  const { origin, pathname, search } = new URL(url);
  const root = pathname.slice(0, pathname.length - (rest.split('?', 1)[0] ?? '').length);
  return respond(url, maxBytes, () =>
    staticHost.answer({ origin, path: pathname, query: search }, filesOf(folder, root)),
  );
}

/** Turns what a host decides into a response, with the start of the file. */
export function respond(
  url: string,
  maxBytes: number,
  decide: () => HostAnswer & Pick<SiteResponse, 'hosted'>,
): Answer {
  try {
    const answer = decide();
    if ('unchecked' in answer) return { kind: 'unchecked', code: 'needs-server', reason: answer.unchecked };
    const { status, file, location, hosted } = answer;
    const headers: SiteResponse['headers'] = {
      ...(file !== undefined && { 'content-type': TYPES[extname(file).toLowerCase()] }),
      // Readers of headers expect their bytes as Latin-1, the way that HTTP delivers them.
      ...Object.fromEntries(
        answer.headers?.map(({ name, value }) => [name, Buffer.from(value).toString('latin1')]) ?? [],
      ),
    };
    return {
      kind: 'response',
      url,
      status,
      headers,
      redirects: [],
      inFolder: true,
      ...(hosted && { hosted }),
      ...(location !== undefined && { location: resolveAddress(location, url)?.href }),
      ...(file === undefined
        ? { body: Buffer.alloc(0), truncated: false }
        : { path: file, ...readStart(file, maxBytes) }),
    };
  } catch (error) {
    if (codeOf(error) === undefined) throw error;
    return { kind: 'unchecked', code: 'unreadable', reason: `the file could not be read (${codeOf(error) ?? ''})` };
  }
}

function isFile(path: string): boolean {
  try {
    return statSync(path, { throwIfNoEntry: false })?.isFile() ?? false;
  } catch (error) {
    if (['ENOTDIR', 'ENAMETOOLONG', 'ELOOP'].includes(codeOf(error) ?? '')) return false;
    throw error;
  }
}

export function readStart(file: string, maxBytes: number): Pick<SiteResponse, 'body' | 'truncated'> {
  const { size } = statSync(file);
  const body = Buffer.allocUnsafe(Math.min(size, maxBytes));
  const descriptor = openSync(file, 'r');
  try {
    return { body: body.subarray(0, readSync(descriptor, body)), truncated: size > maxBytes };
  } finally {
    closeSync(descriptor);
  }
}
