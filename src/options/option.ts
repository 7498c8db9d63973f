import type { Group } from './groups.js';
import type { Kind } from './kinds.js';

/** The commands that share most options. */
export const CHECKING = ['lint', 'audit', 'diff', 'generate'] as const;
export const FETCHING = [...CHECKING, 'submit', 'urls'] as const;

export type CommandName = (typeof FETCHING)[number] | 'report' | 'serve';
type Commands = readonly CommandName[];

/** One option. Its key in a table is its name in the config and in the library. */
export interface Option {
  kind: Kind<unknown>;
  /** Serves as the flag's help, the config key's description and the library's doc comment. */
  help: string;
  helpFor?: Partial<Record<CommandName, string>>;
  /** A fixed default, which the help names and the code reads from `DEFAULTS`. */
  default?: string | number | boolean;
  /** The commands that have its flag, and whose library functions take it. Default: those of its table. */
  commands?: Commands;
  /** Where help lists its flag. Default: the group of its table. */
  group?: Group;
  /** The flag's name, if it is not the key in kebab-case. False for no flag. */
  flag?: string | false;
  /** Another flag without which a command refuses this one. */
  onlyWith?: Partial<Record<CommandName, string>>;
  /** An option that this one's flag cancels in the config, and cannot be given with. Its key is also its flag. */
  opposite?: string;
}

/** Makes a misspelt field of an option a type error. */
type KnownFieldsOnly<Table> = { [Key in keyof Table]: Record<Exclude<keyof Table[Key], keyof Option>, never> };

type WithCommands<Table, Shared> = {
  [Key in keyof Table]: 'commands' extends keyof Table[Key] ? Table[Key] : Table[Key] & { commands: Shared };
};

/** The options of one subject. `group` and `commands` hold for each option that does not name its own. */
export function defineTable<const Shared extends Commands, const Table extends Record<string, Option>>(
  group: Group,
  commands: Shared,
  table: Table & KnownFieldsOnly<Table>,
): WithCommands<Table, Shared> {
  const entries = Object.entries<Option>(table).map(([key, option]) => [key, { group, commands, ...option }]);
  return Object.fromEntries(entries) as WithCommands<Table, Shared>;
}

/** Without its dashes. False for an option that has no flag. */
export function flagName(key: string, { flag }: Option): string | false {
  return flag ?? key.replace(/[A-Z]/g, (letter) => `-${letter.toLowerCase()}`);
}

export function describeOption(option: Option, command?: CommandName): string {
  const help = (command && option.helpFor?.[command]) ?? option.help;
  return option.default === undefined ? help : `${help} Default: ${String(option.default)}.`;
}
