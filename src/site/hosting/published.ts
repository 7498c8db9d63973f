import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { UsageError } from '../../model/errors.js';
import type { Hosting } from '../../model/hosting.js';
import type { Published } from '../../project/find-build.js';
import { SIGNS } from './signs.js';

/** `listPublished` gives the folders that a config names outright, as paths from `place`, the config's directory. */
type LoadReader = () => Promise<{ listPublished: (file: string, place: string) => string[] }>;

const READERS: [Hosting, LoadReader][] = [
  ['netlify', () => import('./netlify-config.js')],
  ['vercel', () => import('./vercel-deployment.js')],
  ['firebase', () => import('./firebase.js')],
  ['cloudflare', () => import('./cloudflare-config.js')],
];

/** The folders that the hosts' config files in a directory publish. Directories above it are not searched. */
export async function readPublished(directory: string): Promise<Published[]> {
  const published: Published[] = [];
  for (const [hosting, load] of READERS) {
    const file = SIGNS[hosting].configs?.map((name) => join(directory, name)).find((path) => existsSync(path));
    if (file === undefined) continue;
    try {
      const folders = (await load()).listPublished(file, directory);
      published.push(...folders.map((folder) => ({ file, folder: join(directory, folder, '.') })));
    } catch (error) {
      // A broken file may be left over from an earlier host. If it is the site's own, the audit reports it later.
      if (!(error instanceof UsageError)) throw error;
    }
  }
  return published;
}
