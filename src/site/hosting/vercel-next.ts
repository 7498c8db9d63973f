import { join } from 'node:path';
import { z } from 'zod';
import { NEXT_CONFIGS } from '../../project/config-names.js';
import { listProperties, type Property } from '../../project/config-text.js';
import { readHostConfig } from './config-file.js';
import { existing, listScripts, type Project, readHostFile } from './project.js';
import { routesOfRules, ruleLists, type VercelRoute } from './vercel-routes.js';

/** An export has these whatever its `trailingSlash`. */
const ALWAYS_FLAT = ['index.html', '404.html', '500.html', '_not-found.html'];

const { redirects, headers, rewrites } = ruleLists;
const phased = z.object({ beforeFiles: rewrites, afterFiles: rewrites, fallback: rewrites });
const manifest = z.object({ redirects, headers, rewrites: z.union([rewrites, phased]) }).partial();

/**
 * The routes that Vercel's builder adds to a Next.js export. They come from the manifest that the build leaves in
 * `.next`. Without that, only the redirects between `/a` and `/a/` can be told, unless the user's config sets those.
 */
export function routesOfNextExport(project: Project, root: string, hasSlashSetting: boolean): VercelRoute[] {
  const file = existing(join(root, '.next/routes-manifest.json'));
  if (file !== undefined) return readManifest(file);
  if (hasSlashSetting) return [];
  const [src, location] = hasTrailingSlash(project, root)
    ? [String.raw`/(?!\.well-known/)(?:[^/]+/)*[^/.]+`, '$0/']
    : ['(/.+)/', '$1'];
  return [{ src, status: 308, headers: { location }, rule: "Next.js's trailingSlash" }];
}

function readManifest(file: string): VercelRoute[] {
  const { value, placeOf } = readHostConfig(file, manifest);
  const { rewrites = [], redirects = [] } = value;
  const { beforeFiles = [], afterFiles, fallback = [] } = Array.isArray(rewrites) ? { afterFiles: rewrites } : rewrites;
  const rewriting = (rules: typeof afterFiles): VercelRoute[] =>
    routesOfRules('rewrites', rules, () => placeOf('rewrites'));
  return [
    ...routesOfRules('headers', value.headers ?? [], (nth) => placeOf('headers', nth)),
    ...routesOfRules('redirects', redirects, (nth) => placeOf('redirects', nth)).map((route, nth) =>
      redirects[nth]?.internal ? { ...route, rule: "Next.js's trailingSlash", written: undefined } : route,
    ),
    ...rewriting(beforeFiles).map((route) => ({ ...route, check: false, continue: true })),
    { handle: 'filesystem', rule: file },
    ...rewriting([...afterFiles, ...fallback]),
  ];
}

function hasTrailingSlash(project: Project, root: string): boolean {
  if (project.inFolder('404/index.html') !== undefined) return true;
  const config = NEXT_CONFIGS.map((name) => existing(join(root, name))).find(Boolean);
  if (config !== undefined) return listProperties(readHostFile(config)).some(turnsSlashOn);
  const pages = listScripts(project.folder, { names: /\.html$/ }).filter((name) => !ALWAYS_FLAT.includes(name));
  return pages.filter((name) => name.endsWith('/index.html')).length > pages.length / 2;
}

/** A config may wrap its settings in a function or a condition, so the key counts at any depth. */
function turnsSlashOn({ path, source }: Property): boolean {
  return /(^|\.)trailingSlash$/.test(path) && source === 'true';
}
