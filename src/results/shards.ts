import { mediaUnreachable } from '../checks/media/unreachable.js';
import { DAY } from '../model/dates.js';
import { UsageError } from '../model/errors.js';
import type { Result } from '../model/result.js';
import type { Shard } from '../model/shard.js';

export type ShardResult = Result & { shard: Shard };

/** Time for a shard that failed to be run again. Pages change without their sitemaps, so an older one proves nothing. */
const MAX_DAYS_APART = 2;

/** In order, once it is certain that they are each shard of one audit. */
export function requireEveryShard(results: readonly Result[]): [ShardResult, ...ShardResult[]] {
  const parts = results.filter((result): result is ShardResult => result.shard !== undefined);
  const [first, ...others] = parts.sort((a, b) => a.shard.index - b.shard.index);
  if (!first || parts.length < results.length) {
    throw new UsageError('Only the results of audit --shard can be merged. Give other results one at a time.');
  }
  const someRanMedia = parts.some(({ coverage }) => coverage.checksRun.includes(mediaUnreachable.id));
  const mustAgree: [string, (part: ShardResult) => unknown][] = [
    ['divide the pages by different numbers', ({ shard }) => shard.count],
    ['read different sitemaps', ({ shard }) => shard.fingerprint],
    ['have different samples or seeds', ({ shard, pages }) => pages?.sample && [pages.sample.size, shard.seed]],
    ['drew their samples by different histories', ({ shard }) => shard.sums?.pools?.map(({ urls }) => urls)],
    ['chose different pages', ({ scope }) => scope],
    ['ran different checks', ({ shard }) => shard.checks],
    [
      'differ in --render or --not-found-phrase',
      ({ pages }) => [pages?.rendered === undefined, pages?.notFoundPhrases],
    ],
    [
      'differ in --media',
      (part) => someRanMedia && part.coverage.skippedChecks.some(({ notGiven }) => notGiven === 'media'),
    ],
  ];
  for (const [fault, valueOf] of mustAgree) {
    const odd = others.find((part) => JSON.stringify(valueOf(part)) !== JSON.stringify(valueOf(first)));
    if (odd) {
      const names = [first, odd].map(({ shard }) => `${shard.index}/${shard.count}`).join(' and ');
      throw new UsageError(`Shards ${names} ${fault}. Run every shard with the same options, on the same deploy.`);
    }
  }
  refuseIfFarApart(parts);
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

function refuseIfFarApart(parts: readonly ShardResult[]): void {
  const byAge = parts.toSorted((a, b) => Date.parse(a.now) - Date.parse(b.now));
  const [oldest, newest] = [byAge[0], byAge.at(-1)];
  if (!oldest || !newest || Date.parse(newest.now) - Date.parse(oldest.now) <= MAX_DAYS_APART * DAY) return;
  const describe = ({ shard, now }: ShardResult): string => `${shard.index}/${shard.count} ran on ${now.slice(0, 10)}`;
  const { index, count } = oldest.shard;
  throw new UsageError(
    `Shard ${describe(oldest)} and shard ${describe(newest)}, over ${MAX_DAYS_APART} days apart. Run it again with --shard ${index}/${count}.`,
  );
}
