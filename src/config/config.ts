import type { AuditOptions, Hooks } from '../model/options.js';
import type { GenerateConfig } from './generate-schema.js';

/** Everything that a config file can set. Each command reads the keys that concern it. */
export interface Config extends Omit<AuditOptions, keyof Hooks>, GenerateConfig {
  /** As `--format`: a name, or `name=path`. */
  format?: string | string[];
}

/** Gives a `sitemapctl.config.ts` its types. */
export function defineConfig(config: Config): Config {
  return config;
}
