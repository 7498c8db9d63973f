import { posix } from 'node:path';
import { toBytes } from './bytes.js';
import { leaveOpen } from './unknowns.js';
import { listDirectory, type Visit } from './visit.js';

/** Files that every server has a type for, and that Googlebot ranks below HTML. */
const OTHER_TYPES = /^(xml|txt|pdf|json|css|js|png|jpe?g|gif|svg|webp|ico|zip|csv|mp[34])$/i;
/** Compressed copies of a file that is there as well. */
const COMPRESSED = /\.(gz|br)$/;

/** The name of the file that `Options MultiViews` picks for a name that no file has, such as `a.html` for `a`. */
export function findVariant({ filename, exchange }: Visit, rule: string): string | undefined {
  const stem = `${posix.basename(filename)}.`;
  const names = listDirectory(posix.dirname(filename), exchange.files)?.map(toBytes) ?? [];
  const all = names.filter((name) => name.startsWith(stem));
  const endings = all
    .filter((name) => !COMPRESSED.test(name) || !all.includes(name.replace(COMPRESSED, '')))
    .map((name) => name.slice(stem.length));
  const preferred = endings.filter((ending) => !OTHER_TYPES.test(ending));
  const [only, another] = preferred.length > 0 ? preferred : endings;
  if (only === undefined) return undefined;
  if (another === undefined && (/^(html?|php)$/i.test(only) || OTHER_TYPES.test(only))) return stem + only;
  return leaveOpen(`${rule} turns on MultiViews, and the server's types and languages decide which file is picked`);
}
