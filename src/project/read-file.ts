import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { codeOf } from '../model/errors.js';

/** A file's text without its byte order mark. Undefined if the path is missing, is no file or may not be read. */
export function readProjectFile(root: string, path: string): string | undefined {
  try {
    return new TextDecoder().decode(readFileSync(join(root, path)));
  } catch (error) {
    if (codeOf(error) === undefined) throw error;
    return undefined;
  }
}
