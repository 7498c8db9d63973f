import { readFileSync } from 'node:fs';
import { z } from 'zod';
import { packagePath } from '../model/package-path.js';
import { type Result, RESULT_VERSION } from '../model/result.js';
import { Tokens } from '../model/tokens.js';
import { verdictOf } from '../model/verdict.js';
import { readStoredJson } from '../store/stored-json.js';
import { upgradeResult } from './old-results.js';

const MARKS = new Set(['since', 'firstSeen', 'trend', 'rotation', 'failOn']);

/** Reporters rely on the shape of a result, so all of it is checked. The schema is written from the type. */
const schema = z.preprocess(
  (content) => {
    try {
      upgradeResult(content as Result);
    } catch {
      // It is no result, and the schema says why.
    }
    return content;
  },
  z.fromJSONSchema(JSON.parse(readFileSync(packagePath('result.schema.json'), 'utf8')) as z.core.JSONSchema.JSONSchema),
) as z.ZodType<Result>;

/** For the result inside a run file. Undefined when the text is none. */
export function parseResult(json: string): Result | undefined {
  try {
    const content: unknown = JSON.parse(json);
    return schema.safeParse(content).success ? (content as Result) : undefined;
  } catch {
    return undefined;
  }
}

/** Reads what `--format json` wrote. */
export async function readResult(path: string): Promise<Result> {
  const result = await readStoredJson(path, {
    noun: 'saved result',
    version: RESULT_VERSION,
    schema,
    advice: 'Save one with lint, audit or diff and --format json=result.json.',
  });
  return withoutTokens(result);
}

/** Earlier releases stored the tokens of their targets. */
export function withoutTokens(result: Result): Result {
  const tokens = new Tokens(result.targets);
  return tokens.isEmpty ? result : (JSON.parse(tokens.hide(JSON.stringify(result))) as Result);
}

/** A saved result as it was before it was compared with another. */
export function withoutComparison(result: Result): Result {
  if (!result.since && !result.trend) return result;
  const plain = JSON.parse(
    JSON.stringify(result, (key, value: unknown) => (MARKS.has(key) ? undefined : value)),
  ) as Result;
  return result.failOn ? { ...plain, verdict: verdictOf(plain) } : plain;
}
