import { distance } from 'fastest-levenshtein';
import { looseForm, PAGE_ENDING } from '../../model/loose-url.js';
import { type Address, withoutQuery } from '../../model/url.js';
import type { Database } from './database.js';

const NEAR_MATCHES = 5;
/** How many URLs are compared letter by letter. */
const CANDIDATES = 5000;

/**
 * Listed URLs that resemble one that is not, the closest first. A slip is seldom in two places, so SQLite picks those
 * with the same last segment, or in the same folder with the same half of it, and only they are compared.
 */
export function findNearMatches(database: Database, { href, origin, path }: Address): string[] {
  const bare = path.replace(PAGE_ENDING, '');
  const slug = bare.slice(bare.lastIndexOf('/') + 1);
  const folder = origin + (bare.slice(0, bare.length - slug.length) || '/');
  const half = Math.ceil(slug.length / 2);
  const literal = (text: string): string => text.slice(0, 2000).replace(/[\\%_]/g, '\\$&');
  const candidates = database.all<{ href: string }>(
    `SELECT href FROM run.listings
    WHERE repeats IS NULL AND (href LIKE ?1 ESCAPE '\\' OR href LIKE ?2 ESCAPE '\\' OR href LIKE ?3 ESCAPE '\\')
    ORDER BY href NOT LIKE ?1 ESCAPE '\\', abs(length(href) - ${href.length}) LIMIT ${CANDIDATES}`,
    [
      `%/${literal(slug)}%`,
      `${literal(folder + slug.slice(0, half))}%`,
      `${literal(folder)}%${literal(slug.slice(half))}%`,
    ],
  );
  const loosen = (url: string): string => looseForm(withoutQuery(url));
  const wanted = loosen(href);
  const hasMoved = (url: string): boolean => slug.length > 2 && loosen(url).endsWith(`/${slug.toLowerCase()}`);
  return candidates
    .map(({ href: url }) => ({ url, edits: distance(wanted, loosen(url)) }))
    .filter(({ url, edits }) => edits <= Math.max(2, slug.length / 4) || hasMoved(url))
    .sort((a, b) => a.edits - b.edits)
    .slice(0, NEAR_MATCHES)
    .map(({ url }) => url);
}
