import type { z } from 'zod';
import { UsageError } from '../model/errors.js';
import { type Rebase, rebasePath, rebaseTarget } from './paths.js';

type Zod = typeof z;

/** A kind of value: how it is validated in a config, and how it is written on the command line. */
export interface Kind<T> {
  /** zod is passed in because it is slow to load, and a run without a config file does not need it. */
  schema: (z: Zod) => z.ZodType<T>;
  /** Absent if a flag cannot express the value. */
  syntax?: FlagSyntax;
  /** The flag gives `[key, value]` pairs, which join the config's object instead of replacing it. */
  isPairs?: boolean;
  /** Set if the value is a path, or a list or an object of paths. */
  rebase?: Rebase;
}

/** Apart from `parse`, these mean what they do in oclif. */
export interface FlagSyntax {
  type: 'boolean' | 'integer' | 'string';
  helpValue?: string;
  options?: readonly string[];
  min?: number;
  max?: number;
  multiple?: boolean;
  allowNo?: boolean;
  parse?: (input: string, flag: string) => unknown;
}

export const nonEmpty = (z: Zod): z.ZodString => z.string().min(1);

export const functionSchema = <T>(z: Zod): z.ZodOptional<z.ZodType<T>> =>
  z.custom<T>((value) => typeof value === 'function', 'expected a function').optional();

/** A kind that one option has to itself. It has a flag only if `rest` gives the syntax. */
export function custom<T>(schema: Kind<T>['schema'], rest?: Omit<Kind<T>, 'schema'>): Kind<T> {
  return { ...rest, schema };
}

export const boolean = (): Kind<boolean> => ({ schema: (z) => z.boolean(), syntax: { type: 'boolean' } });
/** A boolean that also has a `--no-` flag, to undo what the config or the default turns on. */
export const negatable = (): Kind<boolean> => ({ ...boolean(), syntax: { type: 'boolean', allowNo: true } });

export const text = (helpValue?: string): Kind<string> => ({ schema: nonEmpty, syntax: { type: 'string', helpValue } });
export const file = (): Kind<string> => ({ ...text('<file>'), rebase: rebasePath });
export const folder = (): Kind<string> => ({ ...text('<dir>'), rebase: rebasePath });
export const target = (): Kind<string> => ({ ...text('<target>'), rebase: rebaseTarget });

export function list(helpValue?: string): Kind<string[]> {
  return { schema: (z) => z.array(nonEmpty(z)), syntax: { type: 'string', helpValue, multiple: true } };
}

export function oneOf<const T extends string>(options: readonly T[]): Kind<T> {
  return { schema: (z) => z.enum(options), syntax: { type: 'string', options } };
}

export function integer({ min, max }: { min?: number; max?: number } = {}): Kind<number> {
  return {
    schema(z) {
      const fromMin = min === undefined ? z.int() : z.int().min(min);
      return max === undefined ? fromMin : fromMin.max(max);
    },
    syntax: { type: 'integer', helpValue: '<n>', min, max },
  };
}

export function positiveNumber(helpValue: string): Kind<number> {
  return { schema: (z) => z.number().positive(), syntax: { type: 'string', helpValue, parse: parseNumber } };
}

export function percentage(): Kind<number> {
  return custom((z) => z.number().min(0).max(100), positiveNumber('<percent>'));
}

function parseNumber(input: string, flag: string): number {
  if (!/^(\d+\.?\d*|\.\d+)$/.test(input)) throw new UsageError(`--${flag} takes a number, not "${input}".`);
  return Number(input);
}

/** An object in the config, and a repeatable `key=value` flag. */
export function pairs<T extends Record<string, string>>(
  schema: Kind<T>['schema'],
  form: {
    helpValue: string;
    example: string | ((input: string) => string);
    separator?: string;
    values?: readonly string[];
    rebase?: Rebase;
  },
): Kind<T> {
  const { helpValue, example, separator = '=', values, rebase } = form;
  const parse = (input: string, flag: string): [string, string] => {
    const at = input.indexOf(separator);
    const value = input.slice(at + 1).trim();
    // The input is not echoed: a header may hold a secret.
    if (at < 1) {
      const shown = typeof example === 'string' ? example : example(input);
      throw new UsageError(`--${flag} takes ${helpValue}, as in --${flag} ${shown}`);
    }
    if (values && !values.includes(value)) {
      throw new UsageError(`"${value}" is not a value for --${flag}. Use one of: ${values.join(', ')}.`);
    }
    return [input.slice(0, at).trim(), value];
  };
  return { schema, syntax: { type: 'string', helpValue, multiple: true, parse }, isPairs: true, rebase };
}

/** Names that each stand for a file or a folder. */
export function pathsByName(helpValue: string, example: string): Kind<Record<string, string>> {
  return pairs((z) => z.record(nonEmpty(z), nonEmpty(z)), { helpValue, example, rebase: rebasePath });
}
