import { UsageError } from '../model/errors.js';
import type { Result } from '../model/result.js';
import type { Shard } from '../model/shard.js';

export type ShardResult = Result & { shard: Shard };

/** In order, once it is certain that they are each shard of one audit. */
export function requireEveryShard(results: readonly Result[]): [ShardResult, ...ShardResult[]] {
  const parts = results.filter((result): result is ShardResult => result.shard !== undefined);
  const [first, ...others] = parts.sort((a, b) => a.shard.index - b.shard.index);
  if (!first || parts.length < results.length) {
    throw new UsageError('Only the results of audit --shard can be merged. Give other results one at a time.');
  }
  const mustAgree: [string, (part: ShardResult) => unknown][] = [
    ['divide the pages by different numbers', ({ shard }) => shard.count],
    ['read different sitemaps', ({ shard }) => shard.fingerprint],
    ['have different samples or seeds', ({ shard, pages }) => pages?.sample && [pages.sample.size, shard.seed]],
    ['chose different pages', ({ scope }) => scope],
    ['ran different checks', ({ shard }) => shard.checks],
  ];
  for (const [fault, valueOf] of mustAgree) {
    const odd = others.find((part) => JSON.stringify(valueOf(part)) !== JSON.stringify(valueOf(first)));
    if (odd) {
      const names = [first, odd].map(({ shard }) => `${shard.index}/${shard.count}`).join(' and ');
      throw new UsageError(`Shards ${names} ${fault}. Run every shard with the same options, on the same deploy.`);
    }
  }
  const { count } = first.shard;
  const repeated = others.find(({ shard }, at) => shard.index === parts[at]?.shard.index);
  if (repeated) throw new UsageError(`Shard ${repeated.shard.index}/${count} is given twice. Give each shard once.`);
  if (parts.length !== count) {
    const gap = parts.findIndex(({ shard }, at) => shard.index !== at + 1);
    const more = count - parts.length > 1 ? `, and ${count - parts.length - 1} more` : '';
    throw new UsageError(
      `Shard ${(gap < 0 ? parts.length : gap) + 1}/${count} is missing${more}. Give report the results of all ${count} shards.`,
    );
  }
  return [first, ...others];
}
