import { DATA_KINDS, type DataKind, type Standing } from '../../model/standing.js';
import { counted } from '../../model/wording.js';
import { DEFAULTS } from '../../options/definitions.js';
import { addToFingerprint, type Allowances, AllowanceWriter } from './allowances.js';
import type { DropLimits, Place } from './drop-tally.js';
import { describeShare, type Loss } from './loss.js';

const NOUNS: Record<DataKind, string> = { images: 'image', videos: 'video', alternates: 'alternate', dates: 'date' };

/** One kind of data on one site. */
interface Counts {
  before: number;
  lost: number;
  /** How many pages have lost some. */
  pages: number;
  fingerprint: number;
  isInUse: boolean;
  example?: string;
}

/**
 * Counts the images, videos, alternates and dates that live pages have lost. What goes with its page is part of that
 * loss, which `DropTally` judges.
 */
export class DataTally {
  readonly #sites = new Map<string, Counts[]>();

  constructor(
    private readonly limits: DropLimits,
    private readonly allowances: Allowances,
    private readonly unknown: readonly DataKind[],
  ) {}

  /** For each URL that is listed now. */
  add(place: Place, before: Standing | undefined, after: Standing): void {
    let site = this.#sites.get(place.site);
    if (!site) this.#sites.set(place.site, (site = []));
    DATA_KINDS.forEach((kind, index) => {
      if (this.unknown.includes(kind)) return;
      const counts = (site[index] ??= { before: 0, lost: 0, pages: 0, fingerprint: 0, isInUse: false });
      counts.isInUse ||= after[kind] > 0;
      if (!before?.isLive || !after.isLive) return;
      counts.before += before[kind];
      if (after[kind] >= before[kind]) return;
      const url = place.origin + place.path;
      counts.fingerprint = addToFingerprint(counts.fingerprint, url);
      if (this.allowances.covers(url, kind)) return;
      counts.lost += before[kind] - after[kind];
      counts.pages++;
      counts.example ??= url;
    });
  }

  /** One for each site and kind of which most is gone. */
  drops(): (Loss & { kind: DataKind })[] {
    const { minDrop = DEFAULTS.minDrop, maxRemoved = 0 } = this.limits;
    // A strict limit on pages is no reason to stop at a few replaced pictures.
    const limit = Math.max(DEFAULTS.maxRemoved, maxRemoved);
    const sites = [...this.#sites];
    return DATA_KINDS.flatMap((kind, index) => {
      const inUse = sites.flatMap(([subject, site]) => (site[index]?.isInUse ? `${subject}/*` : []));
      const writer = new AllowanceWriter(inUse, this.#sites.keys());
      return sites.flatMap(([subject, site]) => {
        const { before = 0, lost = 0, pages = 0, fingerprint = 0, example = '' } = site[index] ?? {};
        if (pages < minDrop || lost * 100 <= before * limit || this.allowances.isPinned(fingerprint, kind)) return [];
        const message = `${describeShare(lost, before, NOUNS[kind])} of ${subject} are gone from ${counted(pages, 'page')}, such as ${example}`;
        return { kind, subject, message, acceptance: writer.accept(`${subject}/*`, fingerprint, kind) };
      });
    });
  }
}
