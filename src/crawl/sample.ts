import { sum } from '../model/counter.js';
import { localePrefixOf } from '../model/template.js';
import { originAndPath } from '../model/url.js';
import { stableHash } from '../store/hash.js';

/** How many URLs a public host is asked for, unless the user says. */
export const PUBLIC_SAMPLE = 1000;

interface Stratum {
  /** How many of its URLs are still to be offered to `draw`, and how many of those to take. */
  left: number;
  wanted: number;
  /** How many listed URLs each one taken stands for. */
  weight: number;
}

/** The URLs in each template. */
type Sizes = ReadonlyMap<string, number>;

/** A seeded sample that takes one URL of every site and template before it takes a second of any. */
export class Sample {
  readonly #strata: Map<string, Stratum>;

  /** `sizes` add up to `size` at least. `isPool` says that they are one of several pools, each with its own draw. */
  constructor(
    sizes: Sizes,
    size: number,
    private readonly seed: number | string,
    { isPool = false } = {},
  ) {
    if (isPool && sizes.size * 2 > size) this.#strata = coverLargest(sizes, size);
    else this.#strata = sizes.size <= size ? coverAll(sizes, size) : this.#coverSome(sizes, size);
  }

  /** Call once for each URL, in order. Returns its weight if it is in the sample, else 0. */
  draw(template: string, href: string): number {
    const stratum = this.#strata.get(template);
    if (!stratum || stratum.wanted === 0) return 0;
    // Selection sampling: exactly `wanted` are taken, and each URL is as likely as any other.
    if (this.#random(href) * stratum.left-- >= stratum.wanted) return 0;
    stratum.wanted--;
    return stratum.weight;
  }

  /**
   * With more templates than pages to fetch, a larger template is likelier to be drawn, and one that is drawn stands
   * for those of its kind that are not (priority sampling). The top template of each site is always drawn.
   */
  #coverSome(sizes: Sizes, size: number): Map<string, Stratum> {
    const sites = new Set<string>();
    const ranked = [...sizes]
      .map(([template, urls]) => ({ template, urls, priority: urls / (1 - this.#random(template)), leads: false }))
      .sort((a, b) => b.priority - a.priority);
    for (const entry of ranked) {
      const { origin, path } = originAndPath(entry.template);
      const site = origin + localePrefixOf(path);
      entry.leads = !sites.has(site);
      sites.add(site);
    }
    ranked.sort((a, b) => Number(b.leads) - Number(a.leads));
    const threshold = ranked[size]?.priority ?? 0;
    const strata = new Map<string, Stratum>();
    for (const { template, urls, priority } of ranked.slice(0, size)) {
      strata.set(template, { left: urls, wanted: 1, weight: Math.max(urls, Math.min(priority, threshold)) });
    }
    return strata;
  }

  /** From 0 to just under 1. */
  #random(text: string): number {
    return (stableHash(`${this.seed} ${text}`) >>> 0) / 2 ** 32;
  }
}

/** One of each template, and the rest in proportion. */
function coverAll(sizes: Sizes, size: number): Map<string, Stratum> {
  const strata = new Map<string, Stratum>();
  const spare = size - sizes.size;
  const others = Math.max(
    1,
    sum([...sizes.values()], (urls) => urls - 1),
  );
  let passed = 0;
  for (const [template, urls] of sizes) {
    const before = Math.round((passed * spare) / others);
    passed += urls - 1;
    const wanted = 1 + Math.round((passed * spare) / others) - before;
    strata.set(template, { left: urls, wanted, weight: urls / wanted });
  }
  return strata;
}

/**
 * Draws from the smaller templates as from one. A pool may have few pages to spend, and one for each template would
 * leave a single page to stand for most of the site.
 */
function coverLargest(sizes: Sizes, size: number): Map<string, Stratum> {
  if (size === 0) return new Map();
  const ranked = [...sizes].sort((a, b) => b[1] - a[1]);
  const small = ranked.splice(Math.max(0, Math.floor(size / 2) - 1));
  const strata = coverAll(new Map([...ranked, ['', sum(small, ([, urls]) => urls)]]), size);
  const shared = strata.get('');
  if (shared) for (const [template] of small) strata.set(template, shared);
  return strata;
}
