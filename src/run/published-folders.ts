import { existsSync } from 'node:fs';
import { join, resolve, sep } from 'node:path';
import { fieldsOf } from '../model/fields.js';
import { UsageError } from '../model/errors.js';
import type { Published } from '../project/find-build.js';
import { textsOf } from '../project/package-json.js';

type Config = Record<string, unknown>;

const ofWrangler = (config: Config): unknown => config.pages_build_output_dir ?? fieldsOf(config.assets).directory;

/** Where each host's config names the folder, or the folders, that it publishes. */
const SETTINGS: Record<string, (config: Config, directory: string) => unknown> = {
  'netlify.toml': ({ build, context }, directory) => {
    const { base, publish } = { ...fieldsOf(build), ...fieldsOf(fieldsOf(context).production) };
    // In a monorepo the file may lie in the base itself.
    const isInBase = join(resolve(directory), sep).endsWith(join(sep, textsOf(base).join(), sep));
    return textsOf(publish).map((folder) => (isInBase ? folder : join(textsOf(base).join(), folder)));
  },
  'vercel.json': ({ outputDirectory }) => outputDirectory,
  'firebase.json': ({ hosting }) => [hosting].flat().map((site) => fieldsOf(site).public),
  'wrangler.json': ofWrangler,
  'wrangler.jsonc': ofWrangler,
  'wrangler.toml': ofWrangler,
};

/** What the hosts' config files in this very directory publish. */
export async function readPublished(directory: string): Promise<Published[]> {
  const published: Published[] = [];
  for (const [name, read] of Object.entries(SETTINGS)) {
    const file = join(directory, name);
    if (!existsSync(file)) continue;
    const [{ readHostConfig }, { z }] = await Promise.all([import('../site/hosting/config-file.js'), import('zod')]);
    try {
      const folders = textsOf(read(fieldsOf(readHostConfig(file, z.unknown()).value), directory));
      published.push(...folders.map((folder) => ({ file, folder: join(directory, folder, '.') })));
    } catch (error) {
      // An audit reports a broken file if its host is the site's. A stray one must not end the run.
      if (!(error instanceof UsageError)) throw error;
    }
  }
  return published;
}
