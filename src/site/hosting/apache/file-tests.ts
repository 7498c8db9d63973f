import { statSync } from 'node:fs';
import { posix } from 'node:path';
import type { Files } from '../host.js';
import { DOCUMENT_ROOT, findFile, isInFolder, listDirectory } from './visit.js';

/**
 * `-f`, `-d` and their kin, by their letter, on a path of the server. Undefined for a test that the folder cannot
 * answer, or for a part of the site that lies outside it.
 */
export function testFile(letter: string, path: string, files: Files): boolean | undefined {
  if (!'fdselLh'.includes(letter)) return undefined;
  // An upload turns links into files.
  if ('lLh'.includes(letter)) return false;
  const filename = posix.normalize(path);
  // Such a path comes from a URL, as in `%{REQUEST_URI} -f`, and is looked for at the top of the server's disk.
  if (!`${filename}/`.startsWith(`${DOCUMENT_ROOT}/`)) return filename === '/' && 'de'.includes(letter);
  if (!isInFolder(filename.slice(DOCUMENT_ROOT.length), files)) return undefined;
  if ('de'.includes(letter) && listDirectory(filename, files)) return true;
  const file = letter === 'd' ? undefined : findFile(filename, files);
  return file !== undefined && (letter !== 's' || statSync(file).size > 0);
}
