import { posix } from 'node:path';

import { leaveOpen } from './unknowns.js';
import { DOCUMENT_ROOT, type Visit } from './visit.js';

/** Files that every server has a type for, and that Googlebot ranks below HTML. */
const OTHER_TYPES = /^(xml|txt|pdf|json|css|js|png|jpe?g|gif|svg|webp|ico|zip|csv|mp[34])$/i;
/** Compressed copies of a file that is there as well. */
const COMPRESSED = /\.(gz|br)$/;

/** The path that `Options MultiViews` picks for a name that no file has, such as `/a.html` for `/a`. */
export function findVariant({ filename, pathInfo, exchange }: Visit, rule: string): string | undefined {
  const path = filename.slice(DOCUMENT_ROOT.length);
  const { dir, base } = posix.parse(path);
  const all = exchange.folder.findExtended(dir, base);
  const endings = all
    .filter((name) => !COMPRESSED.test(name) || !all.includes(name.replace(COMPRESSED, '')))
    .map((name) => name.slice(base.length + 1));
  const preferred = endings.filter((ending) => !OTHER_TYPES.test(ending));
  const [only, another] = preferred.length > 0 ? preferred : endings;
  if (only === undefined) return undefined;
  if (another === undefined && (/^(html?|php)$/i.test(only) || OTHER_TYPES.test(only)))
    return `${path}.${only}${pathInfo}`;
  return leaveOpen(`${rule} turns on MultiViews, and the server's types and languages decide which file is picked`);
}
