import { OPTIONS } from './definitions.js';
import { listTargets } from './targets.js';
import type { Config } from './types.js';

/**
 * These steer a run: what it contacts, how fast, and what it compares or rewrites. The other options describe the site,
 * so any command may learn from them.
 */
const STEERING: readonly string[] = [
  'against',
  'redirects',
  'updateBaseline',
  'since',
  'history',
  'historyKeep',
  'failOn',
  'recheck',
  'shard',
  'sample',
] satisfies (keyof Config)[];

/** One config serves every command. This leaves out what is meant to steer the others, under `targets` too. */
export function optionsFor<Options extends Config>(command: string, options: Options): Options {
  const foreign = OPTIONS.filter(
    ([key, { commands }]) => STEERING.includes(key) && !commands?.some((name) => name === command),
  ).map(([key]) => key);
  const without = <T extends object>(all: T): T =>
    Object.fromEntries(Object.entries(all).filter(([key]) => !foreign.includes(key))) as T;
  return { ...without(options), ...(options.targets && { targets: listTargets(options).map(without) }) };
}
