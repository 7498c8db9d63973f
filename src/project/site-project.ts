import type { Generator, ProjectFiles } from './generator.js';
import { GENERATORS } from './generators.js';
import { readPackageJson } from './package-json.js';
import { readProjectFile } from './read-file.js';

/** A directory that holds the sources of one site. */
export interface SiteProject {
  root: string;
  generator: Generator;
  files: ProjectFiles;
}

/** Undefined unless this directory is the root of a known generator's project. */
export function readSiteProject(root: string): SiteProject | undefined {
  const read = (path: string): string | undefined => readProjectFile(root, path);
  const { dependencies } = readPackageJson(root);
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
  // An add-on such as next-sitemap needs no config of its own, so its framework's config counts for it.
  const isSameFramework = configured?.generator.packages?.every((name) => first?.generator.packages?.includes(name));
  return isSameFramework ? first : (configured ?? first);
}
