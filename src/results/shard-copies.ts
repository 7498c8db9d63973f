import { describeCopy, MANY_COPIES, pageDuplicate } from '../checks/page/duplicate.js';
import { placeOfFinding } from '../findings/fixed.js';
import type { Occurrence } from '../model/finding.js';
import type { PossibleCopy } from '../model/shard.js';
import type { ShardResult } from './shards.js';

export interface SpreadCopy extends Pick<PossibleCopy, 'template' | 'weight' | 'pool' | 'isAccepted'> {
  occurrence: Occurrence;
}

/** The occurrences of `page/duplicate` that no shard could report, since the other copies are in other shards. */
export function findSpreadCopies(parts: readonly ShardResult[]): SpreadCopy[] {
  const possible = parts.flatMap(({ shard }) => shard.copies?.possible ?? []).sort((a, b) => a.id - b.id);
  const counted = [
    ...parts.flatMap(({ shard }) => shard.copies?.reported ?? []),
    ...possible.map(({ digest, id, place }) => ({ digest, id, url: placeOfFinding(place.url), count: 1 })),
  ];
  const groups = new Map<string, { count: number; first: string }>();
  for (const { digest, url, count } of counted.sort((a, b) => a.id - b.id)) {
    const group = groups.get(digest) ?? { count: 0, first: url };
    groups.set(digest, { ...group, count: group.count + count });
  }
  return possible.flatMap(({ digest, place, severity, title, shell, template, weight, pool, isAccepted }) => {
    const group = groups.get(digest);
    if (!group || group.count < MANY_COPIES || !severity) return [];
    const detail = describeCopy({ url: placeOfFinding(place.url), title, shell }, group.count, group.first);
    return {
      occurrence: { ...place, ...detail, check: pageDuplicate.id, severity },
      template,
      weight,
      pool,
      isAccepted,
    };
  });
}
