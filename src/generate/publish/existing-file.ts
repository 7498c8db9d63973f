import { statSync } from 'node:fs';
import { constants, gunzipSync } from 'node:zlib';
import { sniffSitemap } from '../../parse/sniff.js';
import { readStart } from '../../site/folder.js';

const HEAD_BYTES = 4096;

/** The start of a regular file, gunzipped. Undefined for anything else. */
export function readFileStart(path: string): Buffer | undefined {
  if (!statSync(path, { throwIfNoEntry: false })?.isFile()) return undefined;
  const head = readStart(path, HEAD_BYTES).body;
  try {
    return gunzipSync(head, { finishFlush: constants.Z_SYNC_FLUSH }).subarray(0, HEAD_BYTES);
  } catch {
    return head;
  }
}

/** Whether a run may replace or remove the file. An empty one counts, since nothing is lost with it. */
export function isSitemap(path: string): boolean {
  const head = readFileStart(path);
  if (!head) return false;
  if (head.toString().trim() === '') return true;
  const { kind, certain } = sniffSitemap(head, path);
  return path.endsWith('.txt') ? kind === 'text' && certain : kind === 'urlset' || kind === 'index';
}
