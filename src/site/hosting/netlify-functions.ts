import { join } from 'node:path';
import { listScripts, readDeclared, readHostFile } from './project.js';
import { widen, wildcardMatcher } from './wildcards.js';

/** The user's own, and those that framework adapters write. */
const USUAL_FOLDERS = [
  'netlify/functions',
  'netlify/edge-functions',
  '.netlify/v1/functions',
  '.netlify/v1/edge-functions',
  '.netlify/functions-internal',
  '.netlify/edge-functions',
];

export interface FunctionRoute {
  paths: string[];
  excluded: string[];
  rule: string;
  /** It runs only where there is no file. */
  prefersFiles: boolean;
}

/** The routes that functions declare in their own code. */
export function findFunctionRoutes(base: string, folders: readonly string[]): FunctionRoute[] {
  const scripts = [...new Set([...USUAL_FOLDERS, ...folders].map((folder) => join(base, folder)))].flatMap((folder) =>
    listScripts(folder, 1).map((script) => join(folder, script)),
  );
  return scripts.flatMap((script) => {
    const code = readHostFile(script);
    const paths = readDeclared(code, 'path').filter((path) => path.startsWith('/'));
    const prefersFiles = /preferStatic["']?\s*:\s*true/.test(code);
    return paths.length > 0 ? { paths, excluded: readDeclared(code, 'excludedPath'), rule: script, prefersFiles } : [];
  });
}

/** Gives the rule of the function that answers a path, if one does. */
export function functionMatcher(
  routes: readonly FunctionRoute[],
): (path: string, hasFile: boolean) => string | undefined {
  const matchers = routes.map((route) => ({
    ...route,
    covers: wildcardMatcher(route.paths.map(widen)),
    excludes: wildcardMatcher(route.excluded),
  }));
  return (path, hasFile) =>
    matchers.find(({ covers, excludes, prefersFiles }) => !(hasFile && prefersFiles) && covers(path) && !excludes(path))
      ?.rule;
}
