import { closeSync, createWriteStream, openSync, readSync, statSync } from 'node:fs';
import { open } from 'node:fs/promises';
import { join } from 'node:path';
import { Readable } from 'node:stream';
import { pipeline } from 'node:stream/promises';
import { createGzip } from 'node:zlib';
import type { GeneratedFile } from '../../model/generate-result.js';
import type { Hooks } from '../../options/types.js';
import type { PlannedFile } from '../plan/planned-file.js';
import type { StagingFolder } from './staging-folder.js';

/** Three times as fast as the default level, for files about a fifth larger. */
const GZIP = { level: 3, chunkSize: 256 * 1024 };
const COMPARE_BYTES = 1024 * 1024;

export interface StagedFile extends GeneratedFile {
  /** Its path in the staging folder. */
  staged: string;
}

/**
 * Writes the files into the staging folder, two for each of the `jobs` at a time, and finds out which differ from what
 * is published.
 */
export async function stageFiles(
  files: readonly PlannedFile[],
  out: string,
  staging: StagingFolder,
  jobs: number,
  { signal, onProgress }: Hooks,
): Promise<StagedFile[]> {
  const staged: StagedFile[][] = [];
  const queue = files.entries();
  const failure = new AbortController();
  let done = 0;
  const work = async (): Promise<void> => {
    for (const [index, file] of queue) {
      if (failure.signal.aborted) return;
      const { path, kind, entries } = file;
      const plain = staging.newPath();
      const gzipped = file.gzip ? staging.newPath() : undefined;
      await writeFileAndGzip(file.content(), plain, gzipped, signal);
      const describe = (name: string, at: string): StagedFile => {
        const action = compareWithPublished(at, join(out, name));
        return { path: name, kind, action, entries, bytes: statSync(at).size, staged: at };
      };
      staged[index] = [describe(path, plain), ...(gzipped ? [describe(`${path}.gz`, gzipped)] : [])];
      onProgress?.({ stage: 'writing', done: ++done, total: files.length });
    }
  };
  // A writer waits for the disk and for zlib in turn, so it takes two to keep a core busy.
  // Every writer has stopped before the staging folder is removed.
  await Promise.all(Array.from({ length: 2 * jobs }, () => work().catch((error: unknown) => failure.abort(error))));
  failure.signal.throwIfAborted();
  return staged.flat();
}

export async function writeFileAndGzip(
  content: Iterable<Uint8Array>,
  plain: string,
  gzipped?: string,
  signal?: AbortSignal,
): Promise<void> {
  const file = await open(plain, 'wx');
  async function* writeAndPassOn(): AsyncGenerator<Uint8Array> {
    for (const chunk of content) {
      await file.writeFile(chunk);
      yield chunk;
    }
  }
  try {
    if (gzipped) await pipeline(writeAndPassOn(), createGzip(GZIP), createWriteStream(gzipped), { signal });
    else for (const chunk of content) await file.writeFile(chunk, { signal });
  } finally {
    await file.close();
  }
}

/** The same bytes as `writeFileAndGzip` gives the twin. */
export async function gzipInMemory(content: Iterable<Uint8Array>): Promise<Buffer[]> {
  return (await Readable.from(content).pipe(createGzip(GZIP)).toArray()) as Buffer[];
}

export function compareWithPublished(staged: string, target: string): 'created' | 'updated' | 'unchanged' {
  const existing = statSync(target, { throwIfNoEntry: false });
  if (!existing) return 'created';
  const { size } = statSync(staged);
  return existing.isFile() && existing.size === size && haveSameBytes(staged, target, size) ? 'unchanged' : 'updated';
}

function haveSameBytes(a: string, b: string, size: number): boolean {
  const sides = [a, b].map((path) => ({
    descriptor: openSync(path, 'r'),
    buffer: Buffer.allocUnsafe(Math.min(size, COMPARE_BYTES)),
  }));
  try {
    for (let at = 0; at < size; at += COMPARE_BYTES) {
      const [left, right] = sides.map(({ descriptor, buffer }) =>
        buffer.subarray(0, readSync(descriptor, buffer, 0, buffer.length, at)),
      );
      if (!left || !right?.equals(left)) return false;
    }
    return true;
  } finally {
    for (const { descriptor } of sides) closeSync(descriptor);
  }
}
