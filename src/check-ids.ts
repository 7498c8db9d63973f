// The build writes out each list of ids, so the published types do not need the registry.
import type { allChecks, knownChecks } from './checks/registry.js';
import type { CustomCheck } from './model/custom-check.js';
import type { Level } from './model/finding.js';
import type { Config } from './options/types.js';

/** The id of a built-in check or of a warning of `generate`, such as `page/noindex`. */
export type CheckId = (typeof knownChecks)[number]['id'];

/** The warnings of `generate` have a fixed level. */
type AdjustableId = (typeof allChecks)[number]['id'];

type GroupOf<Id> = Id extends `${infer Group}/${string}` ? `${Group}/*` : never;

type LevelsOf<Id extends string> = Partial<Record<Id | GroupOf<Id> | '*', Level>>;

/** `CustomId` is `string` where the compiler does not know the ids of the custom checks, and then any id is allowed. */
type KnownLevels<CustomId extends string> = string extends CustomId
  ? LevelsOf<AdjustableId> & Record<string, Level>
  : LevelsOf<AdjustableId | CustomId>;

/** Everything that a config file can set. An editor completes the ids in `checks`. `defineConfig` also catches misspelt ones. */
export interface TypedConfig extends Config {
  checks?: KnownLevels<string>;
}

/** The options as a function takes them: an editor completes the ids in `checks`, and a misspelt one does not compile. */
export type WithCheckIds<Options, CustomId extends string> = {
  [Key in keyof Options]: Key extends 'checks'
    ? KnownLevels<NoInfer<CustomId>>
    : Key extends 'overrides'
      ? { urls: string[]; checks: KnownLevels<NoInfer<CustomId>> }[]
      : Options[Key];
} & {
  // The bare `CustomId` lets no string in. It is how the compiler learns of a list whose type is `any`.
  customChecks?: readonly (CustomCheck & { id: CustomId })[] | CustomId;
};
