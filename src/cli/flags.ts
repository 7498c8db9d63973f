import { Flags } from '@oclif/core';
import { UsageError } from '../model/errors.js';
import type { Level } from '../model/finding.js';

/** Without `multipleNonGreedy`, `--format json dist` would swallow `dist`. */
export const REPEATABLE = { multiple: true, multipleNonGreedy: true } as const;

/** A repeatable `key=value` flag. Its pairs become an object in the options. */
export function pairFlag<T extends string>(
  separator: string,
  example: string,
  details: { summary: string; helpValue: string; helpGroup?: string; values?: readonly T[] },
): ReturnType<typeof pairs<T>> {
  const { values, ...help } = details;
  return pairs<T>(help, (input, name) => {
    const at = input.indexOf(separator);
    const value = input.slice(at + 1).trim() as T;
    // The input is not echoed: a header may hold a secret.
    if (at < 1) throw new UsageError(`--${name} takes ${help.helpValue}, as in --${name} ${example}`);
    if (values && !values.includes(value)) {
      throw new UsageError(`"${value}" is not a value for --${name}. Use one of: ${values.join(', ')}.`);
    }
    return [input.slice(0, at).trim(), value];
  });
}

// eslint-disable-next-line @typescript-eslint/explicit-function-return-type -- oclif's flag types are inferred
function pairs<T>(help: { summary: string }, split: (input: string, name: string) => [string, T]) {
  return Flags.custom<[string, T]>({ parse: (input, _, { name }) => Promise.resolve(split(input, name)) })({
    ...help,
    ...REPEATABLE,
  });
}

/** A number from 0 that may have decimals. */
export const numberFlag = Flags.custom<number>({
  parse(input, _, { name }) {
    if (!/^(\d+\.?\d*|\.\d+)$/.test(input)) throw new UsageError(`--${name} takes a number, not "${input}".`);
    return Promise.resolve(Number(input));
  },
});

export const formatFlag = Flags.string({
  ...REPEATABLE,
  summary:
    'text (default), json, github, sarif, junit, markdown, html, csv or ndjson. Repeatable; stdout without a path.',
  helpValue: '<name>[=<path>]',
});

export const siteFlags = {
  'base-url': Flags.string({
    summary: 'Public URL of the folder, or the site that a remotely hosted sitemap speaks for. Default: inferred.',
    helpValue: '<url>',
  }),
  map: pairFlag('=', 'https://www.shop.example=http://localhost:3000', {
    summary: 'Read a public prefix from staging or a folder. Repeatable.',
    helpValue: '<prefix>=<url or folder>',
  }),
};

export const checkFlags = {
  preset: Flags.option({
    options: ['recommended', 'protocol', 'strict'] as const,
    summary: 'protocol keeps to sitemaps.org and the XSDs; strict makes warnings errors. Default: recommended.',
  })(),
  check: pairFlag<Level>('=', 'url/query-string=warning', {
    summary: 'Set the level of a check, or of group/*. Repeatable.',
    helpValue: '<id>=<off|info|warning|error>',
    values: ['off', 'info', 'warning', 'error'],
  }),
  now: Flags.string({ summary: 'Fix the clock, as in 2026-06-15T12:00:00Z.', helpValue: '<datetime>' }),
};

export const jobsFlag = Flags.integer({
  summary: 'Processes that share the work. Default: one a core, at most 8.',
  helpValue: '<n>',
  min: 1,
  max: 64,
});

export const reportFlags = {
  format: formatFlag,
  'max-examples': Flags.integer({ summary: 'Examples kept for each finding. Default: 10.', helpValue: '<n>', min: 1 }),
  'max-warnings': Flags.integer({ summary: 'Fail when there are more warnings than this.', helpValue: '<n>', min: 0 }),
};

/** What `lint` and `audit` share. */
export const lintFlags = {
  ...siteFlags,
  ...checkFlags,
  ...reportFlags,
  catalog: Flags.string({
    summary: 'Records that say what is published, archived or deleted, in any form that generate reads.',
    helpValue: '<file>',
  }),
  'xsd-dir': Flags.string({ summary: 'Validate against the schemas in this folder instead.', helpValue: '<dir>' }),
  jobs: jobsFlag,
};
