import { createRequire } from 'node:module';
import { dirname, resolve } from 'node:path';

/** A file of this package, whether this module runs from source or from wherever the build put it. */
export function packagePath(path: string): string {
  return resolve(dirname(createRequire(import.meta.url).resolve('sitemapctl/package.json')), path);
}
