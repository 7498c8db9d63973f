import { localePrefixOf } from './template.js';
import { originAndPath } from './url.js';

// A few globs that cover any number of URLs: one for each section, which is a URL or the folder that its URLs share.

/** A list of this length may lack some sections. */
export const MAX_GLOBS = 6;

/** Adds a URL without its query, or a glob. The outcome is the same in any order, so that merged shards agree with one run. */
export function addToGlobs(globs: readonly string[], added: string): string[] {
  const group = groupOf(added);
  const same = globs.findIndex((glob) => groupOf(glob) === group);
  if (same >= 0) return globs.map((glob, at) => (at === same ? join(glob, added) : glob));
  return [...globs, added].sort((a, b) => (groupOf(a) < groupOf(b) ? -1 : 1)).slice(0, MAX_GLOBS);
}

/** Up to the end of the first name after any locale. A page outside any folder is a group of its own. */
function groupOf(glob: string): string {
  const { origin, path } = originAndPath(glob);
  const end = glob.indexOf('/', origin.length + localePrefixOf(path).length + 1);
  return end < 0 ? glob : glob.slice(0, end + 1);
}

function join(a: string, b: string): string {
  if (a === b) return a;
  let shared = 0;
  while (a[shared] === b[shared]) shared++;
  return `${a.slice(0, a.lastIndexOf('/', shared - 1))}/*`;
}
