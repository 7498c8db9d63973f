import { getTransformedRoutes } from '@vercel/routing-utils';
import { z } from 'zod';
import { messageOf } from '../../model/errors.js';
import { readHostConfig } from './config-file.js';
import { unreadable } from './project.js';
import { conditionsSchema } from './vercel-conditions.js';

const conditional = { has: conditionsSchema.optional(), missing: conditionsSchema.optional() };
const rule = z.looseObject({ source: z.string(), ...conditional });

const route = z
  .looseObject({
    handle: z.string(),
    src: z.string(),
    dest: z.string(),
    headers: z.record(z.string(), z.string()),
    status: z.int(),
    methods: z.array(z.string()),
    continue: z.boolean(),
    check: z.boolean(),
    caseSensitive: z.boolean(),
    middlewarePath: z.string(),
    ...conditional,
  })
  .partial();

/** Next.js writes its rules in the same form. */
export const ruleLists = {
  redirects: z.array(
    rule.extend({ destination: z.string(), permanent: z.boolean().optional(), statusCode: z.int().optional() }),
  ),
  headers: z.array(rule.extend({ headers: z.array(z.object({ key: z.string(), value: z.string() })) })),
  rewrites: z.array(rule.extend({ destination: z.union([z.string(), z.looseObject({})]) })),
};

const build = z.object({
  src: z.string().optional(),
  use: z.string(),
  config: z.object({ distDir: z.string().optional() }).optional(),
});

const vercelJson = z
  .object({
    outputDirectory: z.string().nullable(),
    framework: z.string().nullable(),
    builds: z.array(build),
    functions: z.record(z.string(), z.object({ runtime: z.string().optional() })),
    proxy: z.object({ entrypoint: z.string(), matcher: z.union([z.string(), z.array(z.string())]).optional() }),
    services: z.unknown(),
    experimentalServices: z.unknown(),
    cleanUrls: z.boolean(),
    trailingSlash: z.boolean(),
    bulkRedirectsPath: z.string(),
    routes: z.array(route),
    ...ruleLists,
  })
  .partial();

const buildOutput = z.object({
  routes: z.array(route).default([]),
  overrides: z.record(z.string(), z.object({ path: z.string().optional() })).default({}),
});

/** One step of Vercel's router, to which every setting and rule comes down. */
export type VercelRoute = z.infer<typeof route> & {
  /** Its file and line. */
  rule: string;
  /** Its pattern as the user wrote it. Absent for what a setting stands for. */
  written?: string;
};

export type VercelBuild = z.infer<typeof build>;
type RuleKind = 'routes' | keyof typeof ruleLists;

export interface VercelConfig extends Omit<z.infer<typeof vercelJson>, RuleKind> {
  /** A function, because making the routes takes time and the config may prove to be for another folder. */
  routes: () => VercelRoute[];
  hasServices: boolean;
}

/** `vercel.json`, or `vercel.toml`, which has the same keys. */
export function readVercelConfig(file: string): VercelConfig {
  const { value, placeOf } = readHostConfig(file, vercelJson, { strict: true });
  const { cleanUrls, trailingSlash } = value;
  // Each section is converted by itself, in Vercel's order, because the routes do not say which rule they come from.
  const fromSetting = (key: 'cleanUrls' | 'trailingSlash'): VercelRoute[] => {
    const all = transform({ cleanUrls: key === 'cleanUrls' && cleanUrls, trailingSlash }, placeOf);
    const ofSlashes = key === 'cleanUrls' ? transform({ trailingSlash }, placeOf).length : 0;
    return all.slice(0, all.length - ofSlashes).map((one) => ({ ...one, rule: `${key} at ${placeOf(key)}` }));
  };
  const fromRules = (key: RuleKind): VercelRoute[] => routesOfRules(key, value[key] ?? [], (nth) => placeOf(key, nth));
  const routes = (): VercelRoute[] => [
    ...fromSetting('cleanUrls'),
    ...fromSetting('trailingSlash'),
    ...fromRules('routes'),
    ...fromRules('redirects'),
    ...fromRules('headers'),
    { handle: 'filesystem', rule: file },
    ...fromRules('rewrites'),
  ];
  return { ...value, routes, hasServices: (value.services ?? value.experimentalServices) !== undefined };
}

/** One route for each rule. */
export function routesOfRules(
  kind: RuleKind,
  rules: readonly Record<string, unknown>[],
  placeOf: (nth: number) => string,
): VercelRoute[] {
  const routes = transform({ [kind]: rules }, placeOf);
  return routes.slice(routes.length - rules.length).map((one, nth) => ({
    caseSensitive: kind !== 'routes',
    ...one,
    rule: placeOf(nth),
    written: String(rules[nth]?.source ?? rules[nth]?.src),
  }));
}

/** `.vercel/output/config.json`, which `vercel build` and framework adapters write. It has the routes ready. */
export function readBuildOutput(file: string): { routes: VercelRoute[]; renamed: Map<string, string> } {
  const { value, placeOf } = readHostConfig(file, buildOutput, { strict: true });
  const renamed = Object.entries(value.overrides).flatMap(([name, { path }]) =>
    path === undefined ? [] : [[`/${path}`, `/${name}`] as const],
  );
  return {
    renamed: new Map(renamed),
    routes: value.routes.map((one, nth) => ({ ...one, rule: placeOf('routes', nth), written: one.src })),
  };
}

function transform(config: object, placeOf: (nth: number) => string): z.infer<typeof route>[] {
  /* eslint-disable no-console -- the library logs, for Vercel's own use, how two versions of its pattern parser differ */
  const { error: log } = console;
  console.error = () => undefined;
  let problem: string;
  try {
    const { routes, error } = getTransformedRoutes(config);
    if (!error) return (routes ?? []) as z.infer<typeof route>[];
    problem = error.message;
  } catch (error) {
    problem = messageOf(error);
  } finally {
    console.error = log;
  }
  /* eslint-enable no-console */
  throw unreadable(placeOf(Number(/at index (\d+)/.exec(problem)?.[1] ?? 0)), problem);
}
