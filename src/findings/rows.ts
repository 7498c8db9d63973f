import type { Change } from '../model/changes.js';
import type { Occurrence } from '../model/finding.js';
import type { OldUrl } from '../model/old-url.js';
import type { Page, Visit } from '../model/page.js';
import type { Crawls, SearchFacts } from '../model/search.js';
import type { Unchecked } from '../model/unchecked.js';
import type { Basis } from './fixed.js';

/** What a run knows of the URLs that a page leads to. */
export interface OtherUrls {
  visitOf: (href: string) => Visit | undefined;
  /** -1 for one that is not listed. */
  idOf: (href: string) => number;
}

/**
 * Hears each thing that the stages of a run learn, as they learn it. The run file, the reports with a row for each
 * occurrence, and the baseline all listen to this one stream. `id` is that of a URL's first listing.
 */
export interface RowListener {
  /** Also those that are `accepted` by the baseline. */
  occurrence?: (occurrence: Occurrence, accepted: boolean, basis: Basis | undefined) => void;
  page?: (id: number, page: Page, others: OtherUrls) => void;
  unchecked?: (id: number, why: Unchecked) => void;
  search?: (href: string, facts: SearchFacts) => void;
  /** The access logs cover this origin. */
  logged?: (origin: string) => void;
  crawls?: (href: string, crawls: Crawls) => void;
  change?: (change: Change, movedTo: string | undefined) => void;
  oldUrl?: (old: OldUrl) => void;
}

/** What none of them listens to stays undefined, so that a stage can skip the work. */
export function joinListeners(...listeners: (RowListener | undefined)[]): RowListener {
  const joined: Record<string, ((...row: unknown[]) => void) | undefined> = {};
  for (const [name, listen] of listeners.flatMap((listener) => Object.entries(listener ?? {}))) {
    const [earlier, next] = [joined[name], listen as (typeof joined)[string]];
    joined[name] =
      earlier && next
        ? (...row) => {
            earlier(...row);
            next(...row);
          }
        : (earlier ?? next);
  }
  return joined;
}
