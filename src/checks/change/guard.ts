import type { DataChanges } from '../../model/changes.js';
import type { DataKind, Standing } from '../../model/standing.js';
import { originAndPath, parseAddress } from '../../model/url.js';
import type { GateOptions, LintOptions } from '../../options/types.js';
import { Allowances } from './allowances.js';
import { DataTally } from './data-tally.js';
import { type DropLimits, DropTally, type Fate, type Place } from './drop-tally.js';

export type GuardOptions = DropLimits & Pick<GateOptions, 'allowDrop'> & Pick<LintOptions, 'sites'>;

const COUNTED = ['images', 'videos', 'alternates'] as const;

/** Weighs two sets of sitemaps, a URL at a time, for `generate`, `--against` and `diff` alike. Add the removed first. */
export class Guard {
  readonly urls: DropTally;
  readonly data: DataTally;
  /** For the summary. What comes or goes with its page counts too. */
  readonly changes: Required<DataChanges> = {
    archived: 0,
    images: { gained: 0, lost: 0 },
    videos: { gained: 0, lost: 0 },
    alternates: { gained: 0, lost: 0 },
  };
  /** The base URLs of the configured sites, the longest first. Any other host is one site. */
  readonly #bases: string[];

  /**
   * `isWatched` is false for a URL whose drop the user has turned off. `unknown` names the kinds of data that one of the
   * two sides has not counted. No gain or loss of those is reported.
   */
  constructor(
    private readonly options: GuardOptions,
    private readonly isWatched: (href: string) => boolean,
    private readonly unknown: readonly DataKind[] = [],
  ) {
    const allowances = new Allowances(options.allowDrop);
    this.urls = new DropTally(options, allowances);
    this.data = new DataTally(options, allowances, unknown);
    this.#bases = (options.sites ?? [])
      .flatMap(({ baseUrl }) => parseAddress(baseUrl)?.href.replace(/\/$/, '') ?? [])
      .sort((a, b) => b.length - a.length);
  }

  /** `changes`, without the kinds that are unknown. */
  get knownChanges(): DataChanges {
    return Object.fromEntries(Object.entries(this.changes).filter(([key]) => !this.unknown.includes(key as DataKind)));
  }

  /** `weight` is how many removed URLs it stands for in a sample. */
  addRemoved(href: string, before: Standing, fate: Exclude<Fate, 'kept' | 'archived'>, weight = 1): void {
    const isIgnored = fate === 'lost' && this.options.maxRemoved === undefined && !this.isWatched(href);
    this.urls.addRemoved(this.#placeOf(href), before.isLive, isIgnored ? 'kept' : fate, weight);
    for (const kind of COUNTED) this.changes[kind].lost += before[kind];
  }

  addListed(href: string, before: Standing | undefined, after: Standing): void {
    const place = this.#placeOf(href);
    if (before?.isLive && !after.isLive) this.changes.archived++;
    this.urls.addPresent(place, before?.isLive, after.isLive);
    this.data.add(place, before, after);
    for (const kind of COUNTED) {
      const gain = after[kind] - (before?.[kind] ?? 0);
      if (gain !== 0) this.changes[kind][gain > 0 ? 'gained' : 'lost'] += Math.abs(gain);
    }
  }

  #placeOf(href: string): Place {
    const { origin, path } = originAndPath(href);
    const base = this.#bases.find((url) => href.startsWith(url) && (href[url.length] ?? '/') === '/');
    return { origin, path, site: base ?? origin };
  }
}
