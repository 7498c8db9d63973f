import { z } from 'zod';
import { UsageError } from '../model/errors.js';
import { maskUrl } from '../model/masked-url.js';
import { hasHttpScheme } from '../model/url.js';
import { didYouMean } from '../model/wording.js';
import { OPTIONS } from './definitions.js';
import { functionSchema } from './kinds.js';
import { describeOption } from './option.js';
import type { Config } from './types.js';

export const configSchema: z.ZodObject = z
  .strictObject({
    $schema: z.string().describe('Lets an editor complete and check this file.'),
    ...Object.fromEntries(
      OPTIONS.map(([key, option]) => [key, option.kind.schema(z).describe(describeOption(option))]),
    ),
  })
  .partial();

const optionsSchema = configSchema.extend({
  signal: z.instanceof(AbortSignal).optional(),
  onProgress: functionSchema(z),
  onFinding: functionSchema(z),
  onChange: functionSchema(z),
  fetch: functionSchema(z),
});

/** `source` names the file in the message. */
export function validateConfig(content: unknown, source: string): Config {
  return validate(configSchema, content, source) as Config;
}

/** The same for the options of a library call, which may also have hooks. */
export function validateOptions(options: unknown, source: string): void {
  validate(optionsSchema, options, source);
}

function validate(schema: z.ZodType, content: unknown, source: string): unknown {
  const parsed = schema.safeParse(content);
  if (parsed.success) return parsed.data;
  throw new UsageError(
    parsed.error.issues
      .flatMap((issue) => explain(issue, schema))
      .map((problem) => `${source}: ${problem}`)
      .join('\n'),
  );
}

function explain(issue: z.core.$ZodIssue, schema: unknown): string[] {
  // Of the forms that a union allows, the one that the value was meant to have is the one whose type it has.
  const meant =
    issue.code === 'invalid_union'
      ? issue.errors.find((branch) => branch.some(({ path, code }) => path.length > 0 || code === 'unrecognized_keys'))
      : undefined;
  if (meant) return meant.flatMap((inner) => explain({ ...inner, path: [...issue.path, ...inner.path] }, schema));
  const place = z.core.toDotPath(issue.path.map((key) => (typeof key === 'string' ? showKey(key) : key)));
  if (issue.code !== 'unrecognized_keys') return [`${place || 'the config'}: ${issue.message}.`];
  const known = keysAt(schema, issue.path);
  return issue.keys.map((key) => `unknown key "${showKey(key)}"${place && ` in ${place}`}.${didYouMean(key, known)}`);
}

/** With a colon or a space missing, the value of a header becomes a part of its key. */
function showKey(key: string): string {
  return hasHttpScheme(key) ? maskUrl(key) : key.replace(/(?<=[\s:=]).+/s, '…');
}

/** The keys that the schema allows in the object at `path`. */
function keysAt(schema: unknown, path: readonly PropertyKey[]): string[] {
  if (schema instanceof z.ZodOptional) return keysAt(schema.unwrap(), path);
  if (schema instanceof z.ZodUnion) return schema.options.flatMap((option) => keysAt(option, path));
  const [step, ...rest] = path;
  if (schema instanceof z.ZodArray) return keysAt(schema.element, rest);
  if (!(schema instanceof z.ZodObject)) return [];
  return step === undefined ? Object.keys(schema.shape) : keysAt(schema.shape[String(step)], rest);
}
