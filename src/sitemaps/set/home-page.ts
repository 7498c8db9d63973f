import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { parseAddress } from '../../model/url.js';
import { isFile } from '../discovery/folder-files.js';

/** The origin of the canonical link in a folder's `index.html`. */
export async function readCanonicalOrigin(folder: string): Promise<string | undefined> {
  const path = join(folder, 'index.html');
  if (!isFile(path)) return undefined;
  // Few runs of `lint` get here, and the others need no HTML reader.
  const { readSignals } = await import('../../parse/html/signals.js');
  const link = readSignals(readFileSync(path, 'utf8')).headLinks.find(({ hreflang }) => !hreflang);
  return parseAddress(link?.href?.trim() ?? '')?.origin;
}
