import { unescape } from 'node:querystring';
import { z } from 'zod';
import { readHostConfig } from './config-file.js';

const headers = z.record(z.string(), z.coerce.string()).default({});
const action = z.object({ rewrite: z.string(), redirect: z.string(), statusCode: z.coerce.number().int() }).partial();
const route = action.extend({
  route: z.string(),
  methods: z.array(z.string()).default([]),
  allowedRoles: z.array(z.string()).default([]),
  headers,
});
const schema = z.object({
  routes: z.array(route).default([]),
  navigationFallback: z.object({ rewrite: z.string().optional(), exclude: z.array(z.string()).default([]) }).optional(),
  responseOverrides: z.record(z.string(), action).default({}),
  globalHeaders: headers,
  mimeTypes: headers,
  trailingSlash: z
    .string()
    .toLowerCase()
    .pipe(z.enum(['always', 'never', 'auto']))
    .optional(),
  networking: z.object({ allowedIpRanges: z.array(z.string()).default([]) }).optional(),
});

export type Action = z.infer<typeof action>;
export type Route = z.infer<typeof route>;
export type AzureConfig = z.infer<typeof schema> & { placeOf: (...path: (string | number)[]) => string };

/** A `staticwebapp.config.json`, or without one the settings that Azure has by default. */
export function readAzureConfig(file: string | undefined): AzureConfig {
  if (file === undefined) return { ...schema.parse({}), placeOf: () => '' };
  const { value, placeOf } = readHostConfig(file, schema);
  return { ...value, placeOf };
}

/**
 * For the pattern of a route or an exclusion, and an unescaped path. Letter case counts, and a closing slash does not.
 * One `*` may end the pattern or stand before extensions, as in `*.{png,jpg}`. A folder also counts as its `index.html`.
 */
export function routeMatcher(pattern: string): (path: string) => boolean {
  const bare = (path: string): string => path.replace(/\/$/, '');
  const [start = '', end, more] = unescape(pattern).replace(/^\/?/, '/').split('*');
  if (end === undefined) return (path) => bare(path) === bare(start) || `${bare(path)}/index.html` === start;
  if (more !== undefined) return () => false;
  if (end === '') return (path) => path.startsWith(start);
  const [, before = '', choices] = /^(.*)\{(.*)}$/.exec(end) ?? [];
  const endings = choices?.split(',').map((choice) => before + choice.trim()) ?? [end];
  return (path) => {
    const file = /\.[^/]*$/.test(path) ? path : `${bare(path)}/index.html`;
    return file.startsWith(start) && endings.some((ending) => file.endsWith(ending));
  };
}
