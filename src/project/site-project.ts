import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { codeOf } from '../model/errors.js';
import type { Generator, ProjectFiles } from './generator.js';
import { GENERATORS } from './generators.js';
import { parsePackageJson } from './package-json.js';

/** A directory that holds the sources of one site. */
export interface SiteProject {
  root: string;
  generator: Generator;
  files: ProjectFiles;
}

/** Undefined unless a known generator has its project in this very directory. */
export function readSiteProject(root: string): SiteProject | undefined {
  const read = (path: string): string | undefined => readProjectFile(root, path);
  const { dependencies } = parsePackageJson(read('package.json'));
  const fitting = GENERATORS.flatMap((generator) => {
    const { packages, configs, configMark, ownConfigs = [] } = generator;
    if (packages?.some((name) => !dependencies.includes(name))) return [];
    const config = configs
      .flatMap((path) => [read(path) ?? []].flat().map((text) => ({ path, text })))
      .find(({ path, text }) => ownConfigs.includes(path) || (configMark?.test(text) ?? true));
    return (config ?? packages) ? { root, generator, files: { read, config } } : [];
  });
  // A package alone proves less than a config: a library may have a framework only for its tests.
  const configured = fitting.find(({ files }) => files.config);
  const [first] = fitting;
  const isSameFramework = configured?.generator.packages?.every((name) => first?.generator.packages?.includes(name));
  return isSameFramework ? first : (configured ?? first);
}

/** Without a byte order mark. Undefined for what is missing, is no file or may not be read. */
export function readProjectFile(root: string, path: string): string | undefined {
  try {
    return new TextDecoder().decode(readFileSync(join(root, path)));
  } catch (error) {
    if (codeOf(error) === undefined) throw error;
    return undefined;
  }
}
