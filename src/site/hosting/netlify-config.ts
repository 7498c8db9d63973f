import { existsSync } from 'node:fs';
import { join, relative, resolve, sep } from 'node:path';
import { z } from 'zod';
import { liesIn } from '../../model/lies-in.js';
import { readHostConfig } from './config-file.js';
import type { HeaderRule } from './header-rules.js';
import type { EdgeDeclaration, FunctionFolder } from './netlify-functions.js';
import type { RedirectLine } from './netlify-redirects.js';
import type { Project, Settings } from './project.js';

const strings = z.union([z.string(), z.array(z.string()), z.number().transform(String), z.boolean().transform(String)]);
const processing = z.object({ html: z.object({ pretty_urls: z.boolean().optional() }).optional() }).optional();
const build = z
  .object({ base: z.string(), publish: z.string(), functions: z.unknown(), edge_functions: z.unknown(), processing })
  .partial();

const redirect = z
  .object({
    from: z.string(),
    to: z.string(),
    // Older names of `from` and `to`.
    origin: z.string(),
    destination: z.string(),
    status: z.coerce.number().int(),
    force: z.union([z.boolean(), z.stringbool()]),
    query: z.record(z.string(), z.coerce.string()),
    conditions: z.record(z.string(), strings),
  })
  .partial();

const list = strings.transform((value) => [value].flat());
const edgeFunction = z
  .object({ function: z.string(), path: list, pattern: list, excludedPath: list, excludedPattern: list, method: list })
  .partial();

const schema = z
  .object({
    build,
    context: z.object({ production: build.optional() }),
    functions: z.object({ directory: z.string().optional() }),
    spa_fallback: z.boolean(),
    redirects: z.array(redirect),
    'redirects!': z.array(redirect),
    headers: z.array(z.object({ for: z.string(), values: z.record(z.string(), strings).default({}) })),
    edge_functions: z.array(edgeFunction),
  })
  .partial();

export interface NetlifyConfig extends Settings {
  prettyUrls?: boolean;
  /** Those that a framework puts before the user's. */
  firstRedirects: RedirectLine[];
  redirects: RedirectLine[];
  /** The rule that `spa_fallback` stands for. Null where that is turned off. */
  fallback?: RedirectLine | null;
  headers: HeaderRule[];
  edgeFunctions: EdgeDeclaration[];
  /** The directory that the build runs in. */
  base: string;
  /** Where they are not the usual ones. */
  functionFolders: FunctionFolder[];
}

/** `netlify.toml` as it holds for a production deploy, or the `config.json` of a framework, which has the same keys. */
export function readNetlifyConfig(file: string, place: string, project: Project): NetlifyConfig {
  const { value, placeOf } = readHostConfig(file, schema);
  const { base = '', publish, processing, functions, edge_functions } = productionBuildOf(value);
  const directory = findBase(place, base, publish, project);
  const lineAt = (text: string, ...path: PropertyKey[]): RedirectLine => ({
    text,
    file,
    line: Number(/:(\d+)$/.exec(placeOf(...path))?.[1] ?? 1),
  });
  const linesOf = (key: 'redirects' | 'redirects!'): RedirectLine[] =>
    (value[key] ?? []).map((rule, nth) => lineAt(toLine(rule), key, nth));
  // Without `publish`, the folder is still one that the build makes in its base directory.
  const published = publish ?? (base === '' || project.isWithin(directory) ? undefined : '');
  return {
    publish: published === undefined ? undefined : relative(place, join(directory, published)),
    base: directory,
    prettyUrls: processing?.html?.pretty_urls,
    functionFolders: [functions, value.functions?.directory, edge_functions].flatMap((path) =>
      typeof path === 'string' ? { path: join(directory, path), isEdge: path === edge_functions } : [],
    ),
    firstRedirects: linesOf('redirects!'),
    redirects: linesOf('redirects'),
    fallback: value.spa_fallback === false ? null : value.spa_fallback && lineAt('/* /index.html 200', 'spa_fallback'),
    headers: (value.headers ?? []).map((rule, nth) => ({
      pattern: rule.for.trim(),
      rule: placeOf('headers', nth),
      unset: [],
      set: Object.entries(rule.values).map(([name, values]) => ({
        name: name.trim().toLowerCase(),
        value: [values]
          .flat()
          .join(', ')
          .trim()
          .replace(/\s*,\s*/g, ', '),
        rule: placeOf('headers', nth),
      })),
    })),
    edgeFunctions: (value.edge_functions ?? []).map((one, nth) => ({ ...one, rule: placeOf('edge_functions', nth) })),
  };
}

export function listPublished(file: string, place: string): string[] {
  const { base = '', publish } = productionBuildOf(readHostConfig(file, schema).value);
  return publish === undefined ? [] : [relative(place, join(findBase(place, base, publish), publish))];
}

/** The `manifest.json` in which older framework adapters declare their edge functions. */
export function readEdgeManifest(file: string): EdgeDeclaration[] {
  const { value, placeOf } = readHostConfig(file, z.object({ functions: z.array(edgeFunction).default([]) }));
  return value.functions.map((one, nth) => ({ ...one, rule: placeOf('functions', nth) }));
}

function productionBuildOf(config: z.infer<typeof schema>): z.infer<typeof build> {
  return { ...config.build, ...config.context?.production };
}

/**
 * The directory that the build runs in. `base` counts from the top of the repository, and `publish` from the base.
 * In a monorepo the config may lie anywhere below the top, so each directory above it is tried as the top. The right
 * one is that from which the two paths lead to the project's folder or, without a project, to any folder in `place`.
 */
function findBase(place: string, base: string, publish: string | undefined, project?: Project): string {
  const depth = (project?.isWithin(place) ?? true) ? resolve(place).split(sep).length : 1;
  const bases = Array.from({ length: depth }, (_, up) => join(place, '../'.repeat(up), base, '.'));
  const isPublished = (path: string): boolean =>
    project?.isBuiltFolder(path) ?? (liesIn(path, place) && existsSync(path));
  const fitting = bases.find((directory) => publish !== undefined && isPublished(join(directory, publish)));
  // A directory above the repository may happen to have the base's name too, as /var/www has.
  const hasOwnBase = !project && existsSync(join(place, base));
  const around = hasOwnBase ? undefined : bases.find((directory) => liesIn(place, directory));
  return fitting ?? around ?? join(place, base);
}

/** The same rule as a line of `_redirects`. */
function toLine(rule: z.infer<typeof redirect>): string {
  const { from = rule.origin, to = rule.destination, status = 301, force, query = {}, conditions = {} } = rule;
  const parameters = Object.entries(query).map(([name, value]) => `${name}=${value}`);
  const tests = Object.entries(conditions).map(
    ([name, values]) => `${name.charAt(0).toUpperCase()}${name.slice(1)}=${[values].flat().join().replace(/\s/g, '')}`,
  );
  return [from, ...parameters, to, `${status}${force ? '!' : ''}`, ...tests]
    .flatMap((part) => part?.trim().replace(/\s/g, '%20') ?? [])
    .join(' ');
}
