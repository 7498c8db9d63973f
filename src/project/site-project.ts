import { readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import type { Generator, ProjectFiles } from './generator.js';
import { GENERATORS } from './generators.js';

/** A directory that holds the sources of one site. */
export interface SiteProject {
  root: string;
  generator: Generator;
  files: ProjectFiles;
}

/** Undefined unless a known generator has its project in this very directory. */
export function readSiteProject(root: string): SiteProject | undefined {
  const read = (path: string): string | undefined => {
    const file = join(root, path);
    return statSync(file, { throwIfNoEntry: false })?.isFile() ? readFileSync(file, 'utf8') : undefined;
  };
  const manifest = read('package.json') ?? '';
  for (const generator of GENERATORS) {
    const { packages, configs, configMark } = generator;
    if (packages?.some((name) => !manifest.includes(`"${name}":`))) continue;
    const config = configs
      .flatMap((path) => [read(path) ?? []].flat().map((text) => ({ path, text })))
      .find(({ text }) => configMark?.test(text) ?? true);
    if (config ?? packages) return { root, generator, files: { read, config } };
  }
  return undefined;
}
