import { statSync } from 'node:fs';
import { posix } from 'node:path';
import type { Folder } from './folder.js';
import { DOCUMENT_ROOT } from './visit.js';

/**
 * `-f`, `-d` and their kin, by their letter, on a path of the server. Undefined for a test that the folder cannot
 * answer, or for a part of the site that lies outside it.
 */
export function testFile(letter: string, path: string, folder: Folder): boolean | undefined {
  if (!'fdselLh'.includes(letter)) return undefined;
  // An upload turns links into files.
  if ('lLh'.includes(letter)) return false;
  const filename = posix.normalize(path);
  // Such a path comes from a URL, as in `%{REQUEST_URI} -f`, and is looked for at the top of the server's disk.
  if (!`${filename}/`.startsWith(`${DOCUMENT_ROOT}/`)) return filename === '/' && 'de'.includes(letter);
  const onSite = filename.slice(DOCUMENT_ROOT.length);
  if (!folder.covers(onSite)) return undefined;
  if ('de'.includes(letter) && folder.isDirectory(onSite)) return true;
  const file = letter === 'd' ? undefined : folder.find(onSite);
  return file !== undefined && (letter !== 's' || statSync(file).size > 0);
}
