import { dirname, join } from 'node:path';
import { z } from 'zod';
import { readHostConfig } from './config-file.js';
import type { HeaderRule } from './header-rules.js';
import type { FunctionRoute } from './netlify-functions.js';
import type { RedirectLine } from './netlify-redirects.js';
import type { Settings } from './project.js';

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

const schema = z
  .object({
    build,
    context: z.object({ production: build.optional() }),
    functions: z.object({ directory: z.string().optional() }),
    redirects: z.array(redirect),
    headers: z.array(z.object({ for: z.string(), values: z.record(z.string(), strings).default({}) })),
    edge_functions: z.array(z.object({ path: z.string(), pattern: z.string(), excludedPath: strings }).partial()),
  })
  .partial();

interface NetlifyConfig extends Settings {
  prettyUrls?: boolean;
  redirects: RedirectLine[];
  headers: HeaderRule[];
  edgeFunctions: FunctionRoute[];
  /** The directory that the build runs in. */
  base: string;
  /** From `base`, where they are not the usual ones. */
  functionFolders: string[];
}

/** `netlify.toml`, as it holds for a production deploy. */
export function readNetlifyConfig(file: string): NetlifyConfig {
  const { value, placeOf } = readHostConfig(file, schema);
  const {
    base = '',
    publish,
    processing,
    functions,
    edge_functions,
  } = { ...value.build, ...value.context?.production };
  // In a monorepo the file may lie in the base directory that it names, or in a package below that.
  const isInBase = base !== '' && join(dirname(file), '/').endsWith(join(base, '/'));
  const fromFile = isInBase ? '' : base;
  return {
    publish: publish === undefined ? undefined : join(fromFile, publish),
    base: join(dirname(file), fromFile),
    prettyUrls: processing?.html?.pretty_urls,
    functionFolders: [functions, edge_functions, value.functions?.directory].filter((path) => typeof path === 'string'),
    redirects: (value.redirects ?? []).map((rule, nth) => ({
      text: toLine(rule),
      file,
      line: Number(/:(\d+)$/.exec(placeOf('redirects', nth))?.[1] ?? 1),
    })),
    headers: (value.headers ?? []).map((rule, nth) => ({
      pattern: rule.for.trim(),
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
    edgeFunctions: (value.edge_functions ?? []).map(({ path, excludedPath = [] }, nth) => ({
      // A `pattern` is a regular expression, and is taken to cover every path.
      paths: [path ?? '/*'],
      excluded: [excludedPath].flat(),
      rule: placeOf('edge_functions', nth),
      prefersFiles: false,
    })),
  };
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
