import { existsSync, readdirSync, statSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { Locator } from '../../parse/position.js';
import { isFolder } from '../url-map.js';
import { type Project, readHostFile } from './project.js';

/** Where projects keep the config of their server, besides their top. */
const DIRECTORIES = ['', 'docker', '.docker', 'deploy', 'conf', 'config'];
const OWN_DIRECTORIES = ['nginx', '.nginx'].flatMap((name) =>
  ['', 'conf.d', 'templates', 'sites-available', 'sites-enabled'].map((below) => join(name, below)),
);
const CONF = /\.conf(\.template)?$/;
const OWN_NAME = /^(default\.conf|.*nginx.*\.conf)(\.template)?$/i;
const MAX_INCLUDE_DEPTH = 5;
const TOKEN = /#.*|"(?:\\[^]|[^"\\])*"|'(?:\\[^]|[^'\\])*'|[;{}]|(?:\\[^]|\$\{|[^\s;{])+/g;

export interface Directive {
  name: string;
  args: string[];
  /** Its file and line. */
  place: string;
  /** What its braces hold. */
  block: Directive[];
}

export interface NginxConfig {
  /** Those that hold a server. */
  files: string[];
  /** Each `server` block, after the `http` block around it. */
  servers: { file: string; http: Directive[]; server: Directive }[];
  /** A file whose braces or semicolons do not add up, as in a template. */
  broken?: string;
}

/** The nginx configs that are nearest to the folder. */
export function readNginxConfig(project: Project): NginxConfig {
  const found = project.places.map(listConfigs).find((files) => files.length > 0) ?? [];
  const included = new Set<string>();
  const parsed = found.map((file) => ({ file, top: parseFile(file, included, 0) }));
  const broken = parsed.find(({ top }) => !top)?.file;
  const own = parsed.flatMap(({ file, top }) => (top && !included.has(file) ? { file, top } : []));
  const blockOf = (all: Directive[], name: string): Directive[] | undefined => named(all, name)[0]?.block;
  // A file of conf.d has no `http` block, and is included in that of the main file.
  const shared = own.map(({ top }) => blockOf(top, 'http')).find(Boolean) ?? [];
  const servers = own.flatMap(({ file, top }) => {
    const http = blockOf(top, 'http') ?? [...shared, ...top];
    const blocks = named(blockOf(top, 'http') ?? top, 'server');
    if (blocks.length > 0) return blocks.map((server) => ({ file, http, server }));
    // Some platforms take only the inside of a server block.
    const isInside = top.some(({ name }) => ['location', 'rewrite', 'try_files'].includes(name));
    return isInside ? { file, http: shared, server: { name: 'server', args: [], place: file, block: top } } : [];
  });
  return { files: [...new Set([broken ?? [], servers.map(({ file }) => file)].flat())], servers, broken };
}

export function named(all: readonly Directive[], name: string): Directive[] {
  return all.filter((directive) => directive.name === name);
}

function listConfigs(place: string): string[] {
  const list = (directory: string, pattern: RegExp): string[] =>
    (isFolder(directory) ? readdirSync(directory) : [])
      .filter((name) => pattern.test(name))
      .map((name) => join(directory, name))
      .filter(isFile);
  return DIRECTORIES.flatMap((directory) => [
    ...list(join(place, directory), OWN_NAME),
    ...OWN_DIRECTORIES.flatMap((own) => list(join(place, directory, own), own.includes('sites-') ? /^[^.]/ : CONF)),
  ]);
}

function isFile(path: string): boolean {
  return existsSync(path) && statSync(path).isFile();
}

function parseFile(file: string, included: Set<string>, depth: number): Directive[] | undefined {
  const text = readHostFile(file);
  const { locate } = new Locator(text, { line: 1, column: 1 });
  const open: Directive[][] = [[]];
  let current: Directive | undefined;
  for (const { 0: token, index } of text.matchAll(TOKEN)) {
    if (token.startsWith('#')) continue;
    if (token === '}') {
      if (current || open.length === 1) return undefined;
      open.pop();
    } else if (token === ';' || token === '{') {
      if (!current) return undefined;
      const inner = current.name === 'include' && depth < MAX_INCLUDE_DEPTH ? findIncluded(file, current) : undefined;
      if (inner !== undefined) included.add(inner);
      open.at(-1)?.push(...((inner === undefined ? undefined : parseFile(inner, included, depth + 1)) ?? [current]));
      if (token === '{') open.push(current.block);
      current = undefined;
    } else {
      const word = token.replace(/^(["'])([^]*)\1$/, '$2').replace(/\\(["'\\])/g, '$1');
      if (current) current.args.push(word);
      else current = { name: word, args: [], place: `${file}:${locate(index).line}`, block: [] };
    }
  }
  return current || open.length > 1 ? undefined : open[0];
}

/** An include names a path on the server. In the project, its file is usually beside the config. */
function findIncluded(file: string, { args: [path = ''] }: Directive): string | undefined {
  const tails = [join(basename(dirname(path)), basename(path)), basename(path)];
  return tails.map((tail) => join(dirname(file), tail)).find((one) => one !== file && isFile(one));
}
