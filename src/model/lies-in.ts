import { join, resolve, sep } from 'node:path';

/** Whether a path is this directory, or lies below it. Links are not followed. */
export function liesIn(path: string, directory: string): boolean {
  return join(resolve(path), sep).startsWith(join(resolve(directory), sep));
}
