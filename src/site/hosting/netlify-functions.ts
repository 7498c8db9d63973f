import { join } from 'node:path';
import { messageOf } from '../../model/errors.js';
import { readDeclared } from './declared.js';
import { guardPattern } from './pattern.js';
import { listScripts, readHostFile, unreadable } from './project.js';
import { widen, wildcardMatcher } from './wildcards.js';

export interface FunctionFolder {
  path: string;
  isEdge: boolean;
}

/** When a function runs. A `pattern` is a regular expression. */
type Trigger = Partial<Record<'path' | 'pattern' | 'excludedPath' | 'excludedPattern' | 'method', string[]>>;

/** An entry of a config, for the edge function of that name. */
export type EdgeDeclaration = Trigger & { function?: string; rule: string };

interface FunctionRoute {
  rule: string;
  /**
   * An `owner` answers all its paths, `fills-gaps` only those without a file, and `middleware` may pass any request on.
   */
  role: 'owner' | 'fills-gaps' | 'middleware';
  covers: (path: string) => boolean;
}

interface Script {
  name: string;
  file: string;
  isEdge: boolean;
  role: FunctionRoute['role'];
  trigger: Trigger;
}

/** The functions that run on a GET, by what the configs and their own code declare. */
export function findFunctionRoutes(
  folders: readonly FunctionFolder[],
  declarations: readonly EdgeDeclaration[],
): FunctionRoute[] {
  const scripts = [...new Map(folders.map((folder) => [folder.path, folder])).values()].flatMap(readScripts);
  const declared = declarations.flatMap((declaration) => {
    const own = scripts.find(({ name, isEdge }) => isEdge && name === declaration.function)?.trigger;
    // Paths in the code take the place of those in the config.
    if (own?.path ?? own?.pattern) return [];
    return toRoute({ ...declaration, method: own?.method ?? declaration.method }, declaration.rule, 'middleware');
  });
  return [...declared, ...scripts.flatMap(({ trigger, file, role }) => toRoute(trigger, file, role))];
}

/** A function is a file, or a directory with a file of its name or an index. */
function readScripts({ path: folder, isEdge }: FunctionFolder): Script[] {
  return listScripts(folder, { depth: 1 }).flatMap((script) => {
    const [name = '', entry = name] = script.replace(/\.\w+$/, '').split('/');
    if (entry !== name && entry !== 'index') return [];
    const file = join(folder, script);
    const declared = readDeclared(readHostFile(file));
    const given = (key: string): string[] | undefined => [declared(key)].find((values) => values?.length);
    // If code computes its paths, the function may run for any URL. It then counts as middleware for all of them.
    const isKnown = declared('path') !== undefined && (given('path') ?? declared('pattern')) !== undefined;
    const trigger = {
      path: isKnown ? given('path') : ['/*'],
      pattern: given('pattern'),
      excludedPath: given('excludedPath'),
      excludedPattern: given('excludedPattern'),
      method: given('method'),
    };
    const prefersFiles = given('preferStatic')?.[0] === 'true';
    const role = prefersFiles ? 'fills-gaps' : isEdge || !isKnown ? 'middleware' : 'owner';
    return { name, file, isEdge, role, trigger };
  });
}

function toRoute(trigger: Trigger, rule: string, role: FunctionRoute['role']): FunctionRoute[] {
  const { path = [], pattern = [], excludedPath = [], excludedPattern = [], method = ['GET'] } = trigger;
  if (path.length + pattern.length === 0 || !method.some((name) => /^get$/i.test(name))) return [];
  const included = anyOf(path.map(widen), pattern, rule);
  const excluded = anyOf(excludedPath, excludedPattern, rule);
  return [{ rule, role, covers: (asked) => included(asked) && !excluded(asked) }];
}

function anyOf(paths: readonly string[], patterns: readonly string[], rule: string): (path: string) => boolean {
  const matchers = patterns.map((pattern) => {
    try {
      return guardPattern(new RegExp(`^${pattern.replace(/^\^|\$$/g, '')}$`), rule);
    } catch (error) {
      throw unreadable(rule, messageOf(error));
    }
  });
  const isListed = wildcardMatcher(paths, rule);
  return (path) => isListed(path) || matchers.some((match) => match(path));
}
