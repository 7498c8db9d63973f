import { resolve } from 'node:path';
import { urlOfBareHost } from '../model/bare-host.js';
import { Tokens } from '../model/tokens.js';
import type { TargetConfig } from './value-types.js';

/** What a target can have of its own. */
const OWN_SETTINGS = ['baseUrl', 'against', 'hosting'] as const;

type Settings = Pick<TargetConfig, (typeof OWN_SETTINGS)[number]>;
type Options = Settings & { targets?: (string | TargetConfig)[] };

export function listTargets({ targets = [] }: Options): TargetConfig[] {
  return targets.map((entry) => (typeof entry === 'string' ? { target: entry } : entry));
}

/** A target's own settings from `targets`, else those for all. Its path may be spelled in any way. */
export function settingsOfTarget(options: Options, target: string): Settings {
  const all = listTargets(options);
  const urls = new Tokens(all.map((entry) => urlOfBareHost(entry.target) ?? entry.target)).targets;
  const own = all.find((entry, at) => resolve(entry.target) === resolve(target) || urls[at] === target);
  return {
    baseUrl: own?.baseUrl ?? options.baseUrl,
    against: own?.against ?? options.against,
    hosting: own?.hosting ?? options.hosting,
  };
}

/** A flag beats the config, and so also what each target has of its own. `given` are the keys that flags have set. */
export function withFlagsOverTargets<T extends Options>(options: T, given: readonly string[]): T {
  const cleared = Object.fromEntries(OWN_SETTINGS.filter((key) => given.includes(key)).map((key) => [key, undefined]));
  return options.targets
    ? { ...options, targets: listTargets(options).map((own) => ({ ...own, ...cleared })) }
    : options;
}
