import { dirname, isAbsolute, join, relative } from 'node:path';
import { z } from 'zod';
import { readHostConfig } from './config-file.js';
import { existing, type Settings } from './project.js';

const assets = z.object({
  directory: z.string().optional(),
  html_handling: z
    .enum(['auto-trailing-slash', 'force-trailing-slash', 'drop-trailing-slash', 'none'])
    .default('auto-trailing-slash'),
  not_found_handling: z.enum(['single-page-application', '404-page', 'none']).default('none'),
  run_worker_first: z.union([z.boolean(), z.array(z.string())]).default(false),
});

const wrangler = z.object({ pages_build_output_dir: z.string(), main: z.string(), assets }).partial();
const workerOutput = z
  .object({
    assets: z
      .object({
        htmlHandling: assets.shape.html_handling,
        notFoundHandling: assets.shape.not_found_handling,
        runWorkerFirst: assets.shape.run_worker_first,
      })
      .partial(),
    manifest: z.object({ mainModule: z.string().optional() }),
  })
  .partial();
const routes = z.object({ include: z.array(z.string()), exclude: z.array(z.string()).default([]) });

export type WorkerAssets = z.infer<typeof assets>;

export interface WranglerConfig extends Settings {
  /** The file that holds the settings, which is not always the one that was looked for. */
  source: string;
  isBuilt?: boolean;
  /** The settings are code, and so unknown. */
  isCode?: boolean;
  /** Set for a Worker with static assets, and not for Pages. */
  assets?: WorkerAssets;
  /** The path of the Worker's script. */
  main?: string;
}

/** Empty for a Worker that publishes no folder. `place` is the project's directory. */
export function readWranglerConfig(file: string, place: string): WranglerConfig[] {
  const { pages_build_output_dir: pages, assets, main } = readHostConfig(file, wrangler).value;
  const fromPlace = (path: string): string => relative(place, locate(file, path));
  if (pages !== undefined) return [{ source: file, publish: fromPlace(pages) }];
  if (!assets) return main === undefined ? [{ source: file }] : [];
  const publish = assets.directory === undefined ? undefined : fromPlace(assets.directory);
  return [{ source: file, publish, assets, main: main === undefined ? undefined : locate(file, main) }];
}

export function listPublished(file: string, place: string): string[] {
  return file.endsWith('.ts') ? [] : readWranglerConfig(file, place).flatMap(({ publish }) => publish ?? []);
}

/** The config that a build wrote, and that `.wrangler/deploy/config.json` tells wrangler to use instead of the user's. */
export function findGeneratedConfig(pointer: string): string | undefined {
  return existing(locate(pointer, readHostConfig(pointer, z.object({ configPath: z.string() })).value.configPath));
}

/** `worker.config.json`, which a build writes from `cloudflare.config.ts`. The assets lie beside it. */
export function readWorkerOutput(file: string): WranglerConfig {
  const { assets: own = {}, manifest } = readHostConfig(file, workerOutput).value;
  return {
    source: file,
    isBuilt: true,
    assets: assets.parse({
      html_handling: own.htmlHandling,
      not_found_handling: own.notFoundHandling,
      run_worker_first: own.runWorkerFirst,
    }),
    main: manifest && join(dirname(file), 'bundle', manifest.mainModule ?? ''),
  };
}

/** A path in a config starts at that file. A build on Windows writes it with backslashes. */
function locate(file: string, path: string): string {
  return isAbsolute(path) ? path : join(dirname(file), path.replaceAll('\\', '/'));
}

/** `_routes.json`: the paths for which Pages runs functions. */
export function readRoutesFile(file: string): z.infer<typeof routes> {
  return readHostConfig(file, routes, { strict: true }).value;
}
