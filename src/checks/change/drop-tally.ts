import { sum } from '../../model/counter.js';
import { globFlag, urlMatcher } from '../../model/glob.js';
import { intervalAround } from '../../model/interval.js';
import { localePrefixOf } from '../../model/template.js';
import type { Address } from '../../model/url.js';
import { counted, formatNumber } from '../../model/wording.js';
import { DEFAULTS } from '../../options/definitions.js';
import type { GateOptions } from '../../options/types.js';
import type { Detail } from '../report.js';

type Place = Pick<Address, 'origin' | 'path'>;

/**
 * What became of a previous URL. One that is `kept` is still listed, or is known to be removed on purpose. The last two
 * have left the sitemaps and may have moved: nobody asked, or there was no answer.
 */
export type Fate = 'kept' | 'moved' | 'lost' | 'not-sampled' | 'unanswered';

type Counts = Record<Exclude<Fate, 'kept'>, number> & { before: number; example?: string };

interface Losses {
  before: number;
  lost: number;
  isEstimate: boolean;
  example?: string;
}

/** Over half of a site is a drop, once it has this many URLs. */
const SMALLEST_SITE = 5;

/**
 * The part of a site that a URL is in, such as `https://shop.example/fr/aide/*`: its locale and its first folder.
 * Pages outside any folder share `https://shop.example/fr/*`.
 */
export function sectionOf({ origin, path }: Place): string {
  const locale = localePrefixOf(path).length;
  const end = path.indexOf('/', locale + 1);
  return `${origin}${path.slice(0, end < 0 || end === path.length - 1 ? locale : end)}/*`;
}

/** Is told of each distinct URL of the previous sitemaps, and then names the sites and sections that lost too many. */
export class DropTally {
  readonly #sites = new Map<string, Map<string, Counts>>();
  readonly #maxDrop: number;
  readonly #minDrop: number | undefined;
  readonly #isAllowed: (url: string) => boolean;

  constructor({
    maxDrop = DEFAULTS.maxDrop,
    minDrop,
    allowDrop = [],
  }: Pick<GateOptions, 'maxDrop' | 'minDrop' | 'allowDrop'> = {}) {
    this.#minDrop = minDrop;
    this.#maxDrop = maxDrop;
    // `/help/*` is the whole section, as the reports write it, so it covers `/help` too.
    this.#isAllowed = urlMatcher(allowDrop.flatMap((glob) => [glob, glob.replace(/(?<=.)\/\*+$/, '')]));
  }

  add(place: Place, fate: Fate): void {
    let sections = this.#sites.get(place.origin);
    if (!sections) this.#sites.set(place.origin, (sections = new Map<string, Counts>()));
    const section = sectionOf(place);
    let counts = sections.get(section);
    if (!counts) sections.set(section, (counts = { before: 0, moved: 0, lost: 0, 'not-sampled': 0, unanswered: 0 }));
    counts.before++;
    if (fate === 'kept' || this.#isAllowed(place.origin + place.path)) return;
    counts[fate]++;
    if (fate === 'lost') counts.example ??= place.origin + place.path;
  }

  /** One for each section over the threshold, and one for a site that is gone or whose other losses put it over. */
  drops(): Detail[] {
    return this.#find(countSurelyLost).map(describe);
  }

  /** The sites and sections that are no drop by what was seen, and may be one by the removed URLs that were not. */
  doubts(): string[] {
    if (this.#find(countSurelyLost).length > 0) return [];
    return this.#find(countLikelyLost).map(({ subject }) => subject);
  }

  #find(count: (counts: Counts) => number): (Losses & { subject: string })[] {
    return [...this.#sites].flatMap(([origin, counts]) => {
      const sections = [...counts].map(([subject, own]) => {
        const lost = count(own);
        return { subject, before: own.before, lost, isEstimate: lost > own.lost, example: own.example };
      });
      const site = { subject: origin, ...addLosses(sections) };
      const dropped = sections.filter((section) => this.#isDrop(section)).sort((a, b) => b.lost - a.lost);
      if (this.#isMostOfSmallSite(site) && dropped.length === 0) return site;
      if (site.lost === site.before && this.#isDrop(site)) return site;
      const elsewhere = site.lost - addLosses(dropped).lost;
      return this.#isDrop({ before: site.before, lost: elsewhere }) ? [site, ...dropped] : dropped;
    });
  }

  #isDrop({ before, lost }: Pick<Losses, 'before' | 'lost'>): boolean {
    return lost >= (this.#minDrop ?? DEFAULTS.minDrop) && lost * 100 > before * this.#maxDrop;
  }

  /** The default `minDrop` would let a small site lose nearly everything. One that the user gave is taken at its word. */
  #isMostOfSmallSite({ before, lost }: Losses): boolean {
    return this.#minDrop === undefined && before >= SMALLEST_SITE && lost * 100 > before * Math.max(50, this.#maxDrop);
  }
}

/** Of the URLs that a sample left out, only as many count as the others make all but certain. */
function countSurelyLost({ lost, moved, 'not-sampled': unasked }: Counts): number {
  return lost === 0 ? 0 : lost + Math.floor(unasked * intervalAround(lost / (lost + moved), lost + moved).low);
}

function countLikelyLost({ lost, moved, unanswered, 'not-sampled': unasked }: Counts): number {
  return lost + unanswered + Math.ceil(unasked * (lost + moved === 0 ? 1 : lost / (lost + moved)));
}

function addLosses(tallies: Losses[]): Losses {
  return {
    before: sum(tallies, ({ before }) => before),
    lost: sum(tallies, ({ lost }) => lost),
    isEstimate: tallies.some(({ isEstimate }) => isEstimate),
    example: tallies.find(({ example }) => example)?.example,
  };
}

/** The flag that accepts the drop of a site or a section. */
export function allowDropFlag(subject: string): string {
  return globFlag('allow-drop', subject.endsWith('/*') ? subject.slice(subject.indexOf('/', 8)) : `${subject}/*`);
}

function describe({ subject, before, lost, isEstimate, example = '' }: Losses & { subject: string }): Detail {
  const place = `${subject.endsWith('/*') ? 'under' : 'of'} ${subject}`;
  const amount =
    lost === before
      ? `All ${counted(lost, 'URL')}`
      : `${formatNumber(lost)} of the ${counted(before, 'URL')} (${Math.floor((lost / before) * 1000) / 10}%)`;
  const remedy = `Find out why the URLs are missing. If they were removed on purpose, add ${allowDropFlag(subject)}.`;
  return {
    message: `${isEstimate ? 'By a sample, at least ' : ''}${amount} ${place} are gone, such as ${example}`,
    subject,
    remedy,
  };
}
