import { readFile, stat } from 'node:fs/promises';
import type { ZodType } from 'zod';
import { codeOf, messageOf, UsageError } from '../model/errors.js';
import { STDIN } from '../model/stdin.js';

const MAX_MEGABYTES = 400;

/** A versioned JSON file that this tool writes and reads back. */
interface StoredFormat<Content> {
  /** Such as "baseline". */
  noun: string;
  version: number;
  schema: ZodType<Content>;
  /** How to get a good one. */
  advice: string;
}

export async function readStoredJson<Content>(path: string, format: StoredFormat<Content>): Promise<Content> {
  const { noun, version, schema, advice } = format;
  const refusal = (fault: string): UsageError => new UsageError(`Cannot read the ${noun} ${path}: ${fault}. ${advice}`);

  let text: string;
  try {
    text = new TextDecoder('utf-8', { fatal: true }).decode(await bytesOf(path));
  } catch (error) {
    throw refusal(FAULTS[codeOf(error) ?? ''] ?? messageOf(error));
  }

  let content: unknown;
  try {
    content = JSON.parse(text);
  } catch (error) {
    if (/^<{7} /m.test(text)) throw refusal('it has merge conflict markers');
    throw refusal(text.trim() === '' ? 'it is empty' : `it is not JSON (${messageOf(error)})`);
  }

  const found = (content as { version?: unknown } | null)?.version;
  if (typeof found === 'number' && found > version) {
    throw new UsageError(
      `The ${noun} ${path} has version ${found}, and this sitemapctl reads up to ${version}. Upgrade sitemapctl.`,
    );
  }
  const [issue] = schema.safeParse(content).error?.issues ?? [];
  if (issue) throw refusal(`it is not a ${noun} (${issue.path.join('.') || 'top level'}: ${issue.message})`);
  // Not the schema's copy, which would lack the keys that a later release may add.
  return content as Content;
}

async function bytesOf(path: string): Promise<Buffer> {
  const refusePast = (size: number): void => {
    if (size > MAX_MEGABYTES * 2 ** 20) throw new Error(`it is larger than ${MAX_MEGABYTES} MB`);
  };
  if (path !== STDIN) {
    refusePast((await stat(path)).size);
    return readFile(path);
  }
  const chunks: Buffer[] = [];
  let size = 0;
  for await (const chunk of process.stdin as AsyncIterable<Buffer>) {
    refusePast((size += chunk.length));
    chunks.push(chunk);
  }
  return Buffer.concat(chunks);
}

const FAULTS: Record<string, string> = {
  ENOENT: 'it does not exist',
  EISDIR: 'it is a folder',
  ERR_ENCODING_INVALID_ENCODED_DATA: 'it is not UTF-8 text',
};
