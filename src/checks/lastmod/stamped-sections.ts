import { sum } from '../../model/counter.js';
import type { Listing } from '../../model/listing.js';

/** How long a generator may take over a section. */
const ONE_RUN = 5000;

interface Section {
  template: string;
  count: number;
  oldest: number;
  newest: number;
  line: number;
  column: number;
}

export interface StampedSections extends Pick<Section, 'count' | 'line' | 'column'> {
  /** Largest first. */
  templates: string[];
  time: number;
}

/** The sections in which every date is one moment, no further than `within` from `at`. */
export function findStampedSections(
  listings: Iterable<Listing>,
  at: number,
  within: number,
): StampedSections | undefined {
  const sections = new Map<string, Section>();
  for (const listing of listings) {
    const { lastmod } = listing;
    if (lastmod === undefined) continue;
    const { template } = listing;
    let section = sections.get(template);
    if (!section) {
      section = { template, count: 0, oldest: lastmod, newest: lastmod, line: listing.line, column: listing.column };
      sections.set(template, section);
    }
    section.count++;
    // A day is no moment, even in a run at midnight.
    section.oldest = listing.dateOnly ? -Infinity : Math.min(section.oldest, lastmod);
    section.newest = Math.max(section.newest, lastmod);
  }
  const near = [...sections.values()]
    .filter(({ oldest, newest }) => newest - oldest <= ONE_RUN && Math.abs(newest - at) <= within)
    .sort((a, b) => b.count - a.count);
  const [largest] = near;
  if (!largest) return undefined;
  const stamped = near.filter(({ newest }) => Math.abs(newest - largest.newest) <= ONE_RUN);
  return {
    templates: stamped.map(({ template }) => template),
    count: sum(stamped, ({ count }) => count),
    time: largest.newest,
    line: largest.line,
    column: largest.column,
  };
}
