import type { SkipReason } from '../model/generate-result.js';
import type { RecordStatus } from '../model/record.js';
import type { RecordSite } from './sites.js';

/**
 * A row is one URL that a record names. Most are the record's `own`. A record with a canonical gives two rows: a `copy`
 * for its own URL, then one for the `canonical`. A `fallback` is the URL of a record that any other beats, and
 * `passedOver` is a URL that the source's own rules leave out. The last three count only where the URL has no record of
 * its own.
 */
export type RowRole = 'own' | 'copy' | 'canonical' | 'fallback' | 'passedOver';

/** What many rows have in common. */
export interface RowTraits {
  site: RecordSite;
  status: RecordStatus;
  role: RowRole;
  /** Why the row is not to be listed, whatever other records say. */
  skip: SkipReason | undefined;
  type: string;
  /** This and the next two are as in `GroupMatch`. */
  brand: string;
  series: string;
  groups: number[];
}

/** Keeps each distinct `RowTraits` once, so that a row needs only an index. */
export class TraitsList {
  readonly all: RowTraits[] = [];
  /** By the fields that vary most. Comparing the few that share those costs less than a key made of all fields. */
  readonly #similar = new Map<string, number[]>();

  /** Returns the index of these traits. New ones are stored through `copy`. */
  add(traits: RowTraits, copy = (same: RowTraits) => same): number {
    const key = traits.site.id + traits.brand + traits.series + traits.type;
    let similar = this.#similar.get(key);
    if (!similar) this.#similar.set(key, (similar = []));
    for (const index of similar) if (areEqual(traits, this.all[index])) return index;
    similar.push(this.all.length);
    return this.all.push(copy(traits)) - 1;
  }
}

function areEqual(a: RowTraits, b?: RowTraits): boolean {
  if (a.brand !== b?.brand || a.series !== b.series || a.type !== b.type) return false;
  const isSameSite = a.site.id === b.site.id && a.site.baseUrl === b.site.baseUrl;
  const isSameState = a.status === b.status && a.role === b.role && a.skip === b.skip;
  if (!isSameSite || !isSameState || a.groups.length !== b.groups.length) return false;
  return a.groups.every((group, index) => group === b.groups[index]);
}
