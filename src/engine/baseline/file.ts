import { existsSync } from 'node:fs';
import { mkdir, realpath, rename, rm, writeFile } from 'node:fs/promises';
import { dirname } from 'node:path';
import { z } from 'zod';
import { messageOf, UsageError } from '../../model/errors.js';
import { readStoredJson } from '../stored-json.js';

const BASELINE_VERSION = 1;
const LINES_A_WRITE = 5000;

/** One accepted finding. */
export interface Accepted {
  check: string;
  url?: string;
  subject?: string;
  /** A public URL, or a path from the baseline's folder. Beside a `url` it only says where to look for it again. */
  sitemap?: string;
}

const text = z.string().optional();
const schema = z.object({
  version: z.literal(BASELINE_VERSION),
  accepted: z.array(z.object({ check: z.string(), url: text, subject: text, sitemap: text })),
});

export function keyOf({ check, url, sitemap = '', subject = '' }: Accepted): string {
  return [check, url || `\0${sitemap}`, subject].join('\0');
}

export async function readBaseline(path: string): Promise<Accepted[]> {
  const advice = existsSync(path)
    ? 'Mend it, or delete it and run again with --update-baseline.'
    : 'Add --update-baseline to create it.';
  return (await readStoredJson(path, { noun: 'baseline', version: BASELINE_VERSION, schema, advice })).accepted;
}

/** Replaces the file in one step. It has one finding a line, in a fixed order, so that a diff of it reads well. */
export async function writeBaseline(path: string, byKey: ReadonlyMap<string, Accepted>): Promise<void> {
  const target = await realpath(path).catch(() => path);
  const staged = `${target}.${process.pid}.tmp`;
  try {
    await mkdir(dirname(target), { recursive: true });
    await writeFile(staged, chunksOf(byKey));
    await rename(staged, target);
  } catch (error) {
    if (existsSync(staged)) await rm(staged);
    throw new UsageError(`Cannot write the baseline ${path}: ${messageOf(error)}. Give --baseline another path.`);
  }
}

function* chunksOf(byKey: ReadonlyMap<string, Accepted>): Generator<string> {
  const keys = [...byKey.keys()].sort();
  yield `{\n  "version": ${BASELINE_VERSION},\n  "accepted": [`;
  for (let at = 0; at < keys.length; at += LINES_A_WRITE) {
    const lines = keys
      .slice(at, at + LINES_A_WRITE)
      .map((key) => `\n    ${JSON.stringify(byKey.get(key), ['check', 'url', 'subject', 'sitemap'])}`);
    yield (at > 0 ? ',' : '') + lines.join(',');
  }
  yield '\n  ]\n}\n';
}
