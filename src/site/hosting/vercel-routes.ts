import { getTransformedRoutes } from '@vercel/routing-utils';
import { z } from 'zod';
import { messageOf } from '../../model/errors.js';
import { readHostConfig } from './config-file.js';
import { type Settings, unreadable } from './project.js';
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

const vercelJson = z
  .object({
    outputDirectory: z.string().nullable(),
    framework: z.string().nullable(),
    cleanUrls: z.boolean(),
    trailingSlash: z.boolean(),
    bulkRedirectsPath: z.string(),
    routes: z.array(route),
    redirects: z.array(
      rule.extend({ destination: z.string(), permanent: z.boolean().optional(), statusCode: z.int().optional() }),
    ),
    headers: z.array(rule.extend({ headers: z.array(z.object({ key: z.string(), value: z.string() })) })),
    rewrites: z.array(rule.extend({ destination: z.union([z.string(), z.looseObject({})]) })),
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

export interface VercelConfig
  extends
    Settings,
    Pick<z.infer<typeof vercelJson>, 'framework' | 'cleanUrls' | 'trailingSlash' | 'bulkRedirectsPath'> {
  /** A function, because making the routes takes time and the config may prove to be for another folder. */
  routes: () => VercelRoute[];
  /** From a URL path to the name of the file that it serves. */
  renamed?: Map<string, string>;
}

export function readVercelJson(file: string): VercelConfig {
  if (!file.endsWith('.json'))
    throw unreadable(
      file,
      'it is code, which is not run. "vercel build" turns it into .vercel/output/static, which can be audited',
    );
  const { value, placeOf } = readHostConfig(file, vercelJson, { strict: true });
  const { cleanUrls, trailingSlash } = value;
  // Section by section and in Vercel's order, since its routes do not say which rule they come from.
  const fromSetting = (key: 'cleanUrls' | 'trailingSlash'): VercelRoute[] => {
    const all = transform({ cleanUrls: key === 'cleanUrls' && cleanUrls, trailingSlash }, placeOf);
    const ofSlashes = key === 'cleanUrls' ? transform({ trailingSlash }, placeOf).length : 0;
    return all.slice(0, all.length - ofSlashes).map((one) => ({ ...one, rule: `${key} at ${placeOf(key)}` }));
  };
  const fromRules = (key: 'routes' | 'redirects' | 'headers' | 'rewrites'): VercelRoute[] => {
    const rules: Record<string, unknown>[] = value[key] ?? [];
    const routes = transform({ [key]: rules }, (nth) => placeOf(key, nth));
    return routes.slice(routes.length - rules.length).map((one, nth) => ({
      caseSensitive: key !== 'routes',
      ...one,
      rule: placeOf(key, nth),
      written: String(rules[nth]?.source ?? rules[nth]?.src),
    }));
  };
  const routes = (): VercelRoute[] => [
    ...fromSetting('cleanUrls'),
    ...fromSetting('trailingSlash'),
    ...fromRules('routes'),
    ...fromRules('redirects'),
    ...fromRules('headers'),
    { handle: 'filesystem', rule: file },
    ...fromRules('rewrites'),
  ];
  return { ...value, publish: value.outputDirectory ?? undefined, routes };
}

/** `.vercel/output/config.json`, which `vercel build` and framework adapters write. It has the routes ready. */
export function readBuildOutput(file: string): VercelConfig {
  const { value, placeOf } = readHostConfig(file, buildOutput, { strict: true });
  const renamed = Object.entries(value.overrides).flatMap(([name, { path }]) =>
    path === undefined ? [] : [[`/${path}`, `/${name}`] as const],
  );
  return {
    publish: 'static',
    framework: null,
    renamed: new Map(renamed),
    routes: () => value.routes.map((one, nth) => ({ ...one, rule: placeOf('routes', nth), written: one.src })),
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
