import { join } from 'node:path';
import { fieldsOf } from '../model/fields.js';
import { loadMinimatch } from '../model/load-minimatch.js';
import { listFolders } from './find-contents.js';
import { readPackageJson, textsOf } from './package-json.js';
import { readProjectFile } from './read-file.js';

/** Where a repository keeps its site, whether or not it is a workspace. */
const SITE_DIRECTORIES = ['docs', 'doc', 'documentation', 'website', 'site', 'www', 'web', 'frontend'];
/** Sites in these are not published. */
const UNPUBLISHED =
  /^_*(tests?|e2e|fixtures?|examples?|samples?|(\w+-)?playgrounds?|sandbox(es)?|templates?|starters?|bench(marks?)?|themes|vendor)_*$/i;
/** How far down `**` is followed. */
const DEEPEST = 4;

/** The directories below `root` that may hold a site of their own: its workspace's packages, and the usual ones. */
export async function listMembers(root: string): Promise<string[]> {
  const patterns = [...readPackageJson(root).workspaces, ...(await readPnpmPatterns(root))].map((pattern) =>
    pattern.trim().replace(/(?<=^!?)\.\/|\/+$/g, ''),
  );
  const wanted = patterns.filter((pattern) => !pattern.startsWith('!'));
  const refused = patterns.filter((pattern) => pattern.startsWith('!')).map((pattern) => pattern.slice(1));
  const depth = Math.max(1, ...wanted.map((pattern) => (pattern.includes('**') ? DEEPEST : pattern.split('/').length)));
  const [isWanted, isRefused] = [matcherOf(wanted), matcherOf(refused)];
  return listDirectories(root, depth)
    .filter((path) => (isWanted(path) || SITE_DIRECTORIES.includes(path)) && !isRefused(path))
    .map((path) => join(root, path));
}

/** As paths from `root` with forward slashes, each before those below it. */
export function listDirectories(root: string, depth: number): string[] {
  if (depth === 0) return [];
  return listFolders(root)
    .filter((name) => !UNPUBLISHED.test(name))
    .flatMap((name) => [name, ...listDirectories(join(root, name), depth - 1).map((path) => `${name}/${path}`)]);
}

function matcherOf(patterns: readonly string[]): (path: string) => boolean {
  const expressions = patterns.map((pattern) => loadMinimatch().makeRe(pattern));
  return (path) => expressions.some((expression) => expression && expression.test(path));
}

async function readPnpmPatterns(root: string): Promise<string[]> {
  const text = readProjectFile(root, 'pnpm-workspace.yaml');
  if (text === undefined) return [];
  return textsOf(fieldsOf((await import('yaml')).parseDocument(text).toJS()).packages);
}
