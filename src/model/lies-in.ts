import { isAbsolute, relative, sep } from 'node:path';

/** Whether a path is this directory, or lies below it. Links are not followed. */
export function liesIn(path: string, directory: string): boolean {
  const down = relative(directory, path);
  return !isAbsolute(down) && down.split(sep)[0] !== '..';
}
