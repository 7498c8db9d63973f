import type { Hosting } from '../../model/hosting.js';
import { Project } from './project.js';
import { SHARED_FILES, SIGNS } from './signs.js';

/** The largest file that Cloudflare Pages and Workers deploy. It counts as it is on disk, compressed or not. */
const CLOUDFLARE_BYTES = 25 * 1024 * 1024;

/** The size of the largest file that a host deploys, where a sitemap can reach it. */
export function maxFileBytesOn(hosting: Hosting): number {
  return hosting === 'cloudflare' ? CLOUDFLARE_BYTES : Infinity;
}

/**
 * The same limit for a folder that is about to be written. Smaller files do no harm, so any trace of Cloudflare is
 * enough. No config is read, because it may name another folder: this one may be a `public` that the build copies.
 */
export function maxFileBytesIn(folder: string, named: Hosting | undefined, baseUrls: readonly string[]): number {
  if (named) return maxFileBytesOn(named);
  const { configs = [], builtConfigs = [], output = [], domain } = SIGNS.cloudflare;
  const project = new Project(folder);
  const has = (...names: string[]): boolean => project.findAll(names).length > 0;
  const mayBeCloudflare =
    has(...configs, ...builtConfigs, ...output) ||
    (has(...SHARED_FILES) && !has(...(SIGNS.netlify.configs ?? []))) ||
    baseUrls.some((url) => domain?.test(new URL(url).hostname));
  return mayBeCloudflare ? CLOUDFLARE_BYTES : Infinity;
}
