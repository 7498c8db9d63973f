import { Args, Flags, type Interfaces } from '@oclif/core';
import { UsageError } from '../model/errors.js';
import { OPTIONS } from '../options/definitions.js';
import { headingOf } from '../options/groups.js';
import type { FlagSyntax } from '../options/kinds.js';
import { type CommandName, describeOption, flagName, type Option } from '../options/option.js';
import { withFlagsOverTargets } from '../options/targets.js';
import type { Config } from '../options/types.js';

type Flag = Interfaces.OptionFlag<unknown>;

/** Without `ignoreStdin`, oclif would take what is piped in for a missing argument. */
export const requiredArg = (description: string): Interfaces.Arg<string> =>
  Args.string({ description, required: true, ignoreStdin: true });
export const optionalArg = (description: string): Interfaces.Arg<string | undefined> =>
  Args.string({ description, ignoreStdin: true });

/** For commands that read no clock, so that a script can give --now to every command. */
export const unusedNowFlag = Flags.string({ hidden: true });

/** The flags of the options that a command takes. None has a default, which would always beat the config. */
export function flagsFor(command: CommandName): Interfaces.FlagInput<Record<string, unknown>> {
  const flags: Record<string, Flag> = {};
  for (const [key, option] of OPTIONS) {
    const name = flagName(key, option);
    const { syntax } = option.kind;
    if (name && syntax && option.commands?.includes(command)) flags[name] = createFlag(option, syntax, command);
  }
  return flags;
}

function createFlag(option: Option, { type, parse, ...syntax }: FlagSyntax, command: CommandName): Flag {
  const needed = option.onlyWith?.[command];
  const flag = (Flags[type] as (settings: object) => Flag)({
    ...syntax,
    summary: describeOption(option, command) + (syntax.multiple ? ' Repeatable.' : ''),
    helpGroup: option.group && headingOf(option.group, command),
    dependsOn: needed && [needed],
    // Otherwise `--format json dist` would swallow `dist`.
    multipleNonGreedy: syntax.multiple,
  });
  if (parse) flag.parse = (input, _, { name }) => Promise.resolve(parse(input, name));
  return flag;
}

/** Lays parsed flags over the config. */
export function applyFlags(config: Config, flags: Record<string, unknown>): Config {
  const options: Record<string, unknown> = { ...config };
  const given: string[] = [];
  for (const [key, option] of OPTIONS) {
    const name = flagName(key, option);
    const value = name ? flags[name] : undefined;
    if (value === undefined) continue;
    given.push(key);
    if (option.opposite) {
      if (flags[option.opposite]) throw new UsageError(`Give --${key} or --${option.opposite}, not both.`);
      options[option.opposite] = undefined;
    }
    options[key] = option.kind.isPairs ? joinPairs(options[key] ?? {}, value as [string, string][]) : value;
  }
  return withFlagsOverTargets<Config>(options, given);
}

function joinPairs(configured: object, pairs: [string, string][]): Record<string, unknown> {
  // `--check url/*=off` must also beat a `url/scope` in the config.
  const groups = pairs.filter(([key]) => key.endsWith('*')).map(([key]) => key.slice(0, -1));
  const kept = Object.entries(configured).filter(([key]) => !groups.some((group) => key.startsWith(group)));
  return Object.fromEntries([...kept, ...pairs]);
}
