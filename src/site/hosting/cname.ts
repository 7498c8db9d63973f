import { readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { parseAddress } from '../../model/url.js';

/** The domain at whose top GitHub Pages publishes a folder. */
export interface Cname {
  file: string;
  url: string;
}

export function readCname(folder: string): Cname | undefined {
  const file = join(folder, 'CNAME');
  const isThere = statSync(file, { throwIfNoEntry: false })?.isFile();
  const [host] = isThere ? readFileSync(file, 'utf8').trim().split(/\s/) : [];
  const url = host && parseAddress(`https://${host.replace(/^https?:\/\/|\/$/gi, '')}/`)?.href;
  return url ? { file, url } : undefined;
}
