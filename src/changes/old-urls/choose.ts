import { Sample } from '../../crawl/sample.js';
import { Counter } from '../../model/counter.js';
import type { KnownUrl } from './gather.js';

/**
 * Chooses at most `limit` old URLs to fetch, by giving them a `weight`. `urls` must have the most clicked first.
 * 1. URLs with clicks take up to half of the requests.
 * 2. The other URLs of the sitemaps and the plan come next. If they are too many, a sample is drawn to estimate the loss.
 * 3. The URLs of exports and logs get what is left, since a log can hold any amount of junk.
 */
export function chooseOldUrls(urls: readonly KnownUrl[], limit: number, seed: number): void {
  let left = limit;
  const take = (some: readonly KnownUrl[], most: number): void => {
    for (const known of some.slice(0, most)) known.weight = 1;
    left -= Math.min(some.length, most);
  };
  take(
    urls.filter(({ row }) => row.clicks),
    Math.floor(limit / 2),
  );

  const pool = urls.filter(({ weight, source }) => weight === 0 && (source === 'sitemaps' || source === 'plan'));
  if (pool.length > left) {
    const sizes = new Counter();
    for (const { template } of pool) sizes.add(template);
    const sample = new Sample(sizes, left, seed);
    for (const known of pool) known.weight = sample.draw(known.template, known.row.url);
    return;
  }
  take(pool, left);

  const others = urls.filter(({ weight }) => weight === 0);
  take(
    others.sort((a, b) => (b.row.clicks ?? 0) - (a.row.clicks ?? 0) || (b.crawls ?? 0) - (a.crawls ?? 0)),
    left,
  );
}
