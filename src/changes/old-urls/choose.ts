import { Sample } from '../../crawl/sample.js';
import { Counter } from '../../model/counter.js';
import type { KnownUrl } from './gather.js';

/**
 * Sets the `weight` of those that are to be asked, of which there are at most `limit`. `urls` has the most clicked first.
 * Those take up to half of the requests, and stand only for themselves. A sample of the rest of the sitemaps and the plan
 * comes next, since a loss is estimated from it. A log can hold any number of junk URLs, so it gets what is left.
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
