import { Counter, sum } from '../../model/counter.js';
import { localePrefixOf } from '../../model/template.js';
import type { Address } from '../../model/url.js';
import { formatNumber } from '../../model/wording.js';
import { DEFAULTS } from '../../options/definitions.js';
import type { GateOptions } from '../../options/types.js';
import { addToFingerprint, type Allowances, AllowanceWriter } from './allowances.js';
import { DrawnLosses } from './drawn-losses.js';
import { describeShare, type Loss } from './loss.js';
import {
  type Absence,
  countLikelyLost,
  type CountLost,
  countSurelyLost,
  countSurelyLostBySite,
  isTopSection,
  type Section,
  sectionIn,
  sectionOf,
} from './section.js';

/** The path has no query. `site` is the base URL without its closing slash. */
export type Place = Pick<Address, 'origin' | 'path'> & { site: string };

export type DropLimits = Pick<GateOptions, 'maxDrop' | 'minDrop' | 'maxRemoved'>;

/** Why a URL is no longer live, where its record or its sitemap says so. */
export type Withdrawal = 'archived' | 'deleted' | 'unpublished' | 'excluded';

/** What became of a previous URL. One that has `aged` is too old for its group, as all news comes to be. */
export type Fate = 'kept' | 'aged' | Withdrawal | Absence;

interface Site {
  /** Only those that some URL has left, since a site may have a folder for each of its pages. */
  sections: Map<string, Section>;
  /** How many URLs the other sections had. */
  beforeElsewhere: number;
  /** For each locale in which those list anything: the glob of its top. */
  topsInUse: Set<string>;
  /** How many URLs were live. The other three are of those that no longer are. */
  live: number;
  withdrawn: Counter<Withdrawal>;
  fingerprint: number;
  example?: string;
}

interface Drop extends Pick<Section, 'before' | 'lost' | 'lostLive' | 'fingerprint' | 'example'> {
  subject: string;
  isEstimate: boolean;
}

/** Over half of a site is a drop, once it has this many URLs. */
const SMALLEST_SITE = 5;
const WITHDRAWALS: readonly Fate[] = ['archived', 'deleted', 'unpublished', 'excluded'] satisfies Withdrawal[];

/** Counts what became of the previous URLs, and then names the sites and sections that lost too many. */
export class DropTally {
  readonly #sites = new Map<string, Site>();
  readonly #maxDrop: number;

  constructor(
    private readonly limits: DropLimits,
    private readonly allowances: Allowances,
  ) {
    this.#maxDrop = limits.maxDrop ?? DEFAULTS.maxDrop;
  }

  /** `weight` is how many removed URLs it stands for in a sample. */
  addRemoved(place: Place, wasLive: boolean, fate: Fate, weight = 1): void {
    const site = this.#siteOf(place);
    const section = sectionIn(site.sections, place);
    section.before++;
    if (wasLive) site.live++;
    if (fate === 'kept' || fate === 'aged') return;
    const url = place.origin + place.path;
    if (isWithdrawal(fate)) {
      if (wasLive) this.#withdraw(site, url, fate);
      return;
    }
    if (wasLive) site.fingerprint = addToFingerprint(site.fingerprint, url);
    section.fingerprint = addToFingerprint(section.fingerprint, url);
    if (this.allowances.covers(url)) return;
    section[fate]++;
    if (fate === 'lost' || fate === 'moved') section.drawn.add(fate === 'lost', weight);
    if (fate === 'lost') section.example ??= url;
    if (fate === 'lost' && wasLive) section.lostLive++;
  }

  /** For each URL that is listed now, once all that have left are added. `wasLive` is undefined for a new one. */
  addPresent(place: Place, wasLive: boolean | undefined, isLive: boolean): void {
    const { origin, path } = place;
    const site = this.#siteOf(place);
    const [subject, top] = [sectionOf(place), `${origin}${localePrefixOf(path)}/*`];
    const section = site.sections.get(subject);
    const before = Number(wasLive !== undefined);
    if (section) [section.before, section.isInUse] = [section.before + before, true];
    else {
      site.beforeElsewhere += before;
      site.topsInUse.add(top);
    }
    if (wasLive) site.live++;
    if (wasLive && !isLive) this.#withdraw(site, origin + path, 'archived');
    // The glob of the section /help/* also covers the page /help.
    const below = subject === top && site.sections.get(`${origin}${path}${path.endsWith('/') ? '*' : '/*'}`);
    if (below) below.isInUse = true;
  }

  /** One for each section over the threshold, and one for a site that is gone or whose other losses put it over. */
  drops(): Loss[] {
    return this.#describe([...this.#sites].flatMap(([subject, site]) => this.#findSure(subject, site)));
  }

  /** The sites and sections that are no drop by what was seen, and may be one by the removed URLs that were not. */
  doubts(): Loss[] {
    if (this.drops().length > 0) return [];
    return this.#describe([...this.#sites].flatMap(([subject, site]) => this.#find(subject, site, countLikelyLost)));
  }

  /** The sites of which too much is no longer live, for whatever reason. */
  massRemovals(): Loss[] {
    const { maxRemoved, minDrop = DEFAULTS.minDrop } = this.limits;
    const limit = maxRemoved ?? DEFAULTS.maxRemoved;
    return [...this.#sites].flatMap(([subject, site]) => {
      const drops = new Set(this.#findSure(subject, site).map((drop) => drop.subject));
      // Unless the user has set this limit, it leaves alone what a drop reports, or what a generous `maxDrop` allows.
      const counts = (section: Drop): boolean =>
        maxRemoved !== undefined || !(this.#maxDrop > limit || drops.has(subject) || drops.has(section.subject));
      const missing = addUp(this.#countSections(site, countSurelyLost).filter(counts));
      const count = site.withdrawn.total + missing.lostLive;
      const isTooMany = count * 100 > site.live * limit && (maxRemoved !== undefined || count >= minDrop);
      if (!isTooMany || this.allowances.isPinned(site.fingerprint)) return [];
      const reasons = [...site.withdrawn.ranked(), ['missing', missing.lostLive] as const]
        .flatMap(([reason, amount]) => (amount > 0 ? `${formatNumber(amount)} ${reason}` : []))
        .join(', ');
      return {
        subject,
        message: `${describeShare(count, site.live, 'live URL')} of ${subject} are gone (${reasons}), such as ${site.example ?? missing.example ?? ''}`,
        acceptance: this.#suggest().accept(`${subject}/*`, site.fingerprint),
      };
    });
  }

  #withdraw(site: Site, url: string, reason: Withdrawal): void {
    site.fingerprint = addToFingerprint(site.fingerprint, url);
    if (this.allowances.covers(url)) return;
    site.withdrawn.add(reason);
    site.example ??= url;
  }

  #siteOf({ site: subject }: Place): Site {
    let site = this.#sites.get(subject);
    if (!site) {
      site = {
        sections: new Map(),
        beforeElsewhere: 0,
        topsInUse: new Set(),
        live: 0,
        withdrawn: new Counter(),
        fingerprint: 0,
      };
      this.#sites.set(subject, site);
    }
    return site;
  }

  /** A sample that has too few URLs of any one section may still have enough of the site. */
  #findSure(subject: string, site: Site): Drop[] {
    const drops = this.#find(subject, site, countSurelyLost);
    if (drops.some((drop) => drop.subject !== subject)) return drops;
    const whole = addUpSite(subject, site, this.#countSections(site, countSurelyLostBySite));
    whole.lost = Math.floor(whole.lost);
    return whole.isEstimate && whole.lost > (drops[0]?.lost ?? 0) && this.#isDrop(whole) ? [whole] : drops;
  }

  #find(subject: string, site: Site, count: CountLost): Drop[] {
    const sections = this.#countSections(site, count);
    const whole = addUpSite(subject, site, sections);
    const dropped = sections.filter((section) => this.#isDrop(section)).sort((a, b) => b.lost - a.lost);
    if (this.#isMostOfSmallSite(whole) && dropped.length === 0) return [whole];
    if (whole.lost === whole.before && this.#isDrop(whole)) return [whole];
    const elsewhere = whole.lost - addUp(dropped).lost;
    return this.#isDrop({ before: whole.before, lost: elsewhere }) ? [whole, ...dropped] : dropped;
  }

  /** A section whose loss is pinned, alone or with the rest of its site's, has lost nothing. */
  #countSections({ sections }: Site, count: CountLost): Drop[] {
    const isSitePinned = this.allowances.isPinned(addFingerprints([...sections.values()]));
    const isAccepted = ({ fingerprint }: Section): boolean => isSitePinned || this.allowances.isPinned(fingerprint);
    const ofSite = new DrawnLosses();
    for (const section of sections.values()) if (!isAccepted(section)) ofSite.include(section.drawn);
    return Array.from(sections, ([subject, section]) => {
      const { before, fingerprint, lostLive, example } = section;
      if (isAccepted(section)) return { subject, before, fingerprint, lost: 0, lostLive: 0, isEstimate: false };
      const lost = count(section, ofSite);
      return { subject, before, fingerprint, lost, lostLive, isEstimate: lost > section.lost, example };
    });
  }

  #isDrop({ before, lost }: Pick<Drop, 'before' | 'lost'>): boolean {
    return lost >= (this.limits.minDrop ?? DEFAULTS.minDrop) && lost * 100 > before * this.#maxDrop;
  }

  /** The default `minDrop` would let a small site lose nearly everything. One that the user gave is taken at its word. */
  #isMostOfSmallSite({ before, lost }: Drop): boolean {
    const isSmallSite = this.limits.minDrop === undefined && before >= SMALLEST_SITE;
    return isSmallSite && lost * 100 > before * Math.max(50, this.#maxDrop);
  }

  #suggest(): AllowanceWriter {
    const inUse = [...this.#sites].flatMap(([subject, { sections, topsInUse }]) => {
      const globs = [...topsInUse, ...[...sections].flatMap(([glob, { isInUse }]) => (isInUse ? glob : []))];
      return globs.length > 0 ? [`${subject}/*`, ...globs] : [];
    });
    return new AllowanceWriter(inUse, this.#sites.keys());
  }

  #describe(drops: readonly Drop[]): Loss[] {
    if (drops.length === 0) return [];
    const writer = this.#suggest();
    return drops.map(({ subject, before, lost, isEstimate, fingerprint, example = '' }) => {
      const isSection = subject.endsWith('/*');
      const under = isTopSection(subject) ? 'directly under' : 'under';
      const amount = `${isEstimate ? 'By a sample, at least ' : ''}${describeShare(lost, before, 'URL')}`;
      return {
        subject,
        message: `${amount} ${isSection ? under : 'of'} ${subject} are gone, such as ${example}`,
        acceptance: writer.accept(isSection ? subject : `${subject}/*`, fingerprint),
      };
    });
  }
}

function isWithdrawal(fate: Fate): fate is Withdrawal {
  return WITHDRAWALS.includes(fate);
}

function addFingerprints(parts: readonly { fingerprint: number }[]): number {
  return parts.reduce((total, { fingerprint }) => (total + fingerprint) | 0, 0);
}

function addUpSite(subject: string, { beforeElsewhere }: Site, sections: readonly Drop[]): Drop {
  const whole = addUp(sections);
  return { subject, ...whole, before: whole.before + beforeElsewhere };
}

function addUp(drops: readonly Drop[]): Omit<Drop, 'subject'> {
  return {
    before: sum(drops, ({ before }) => before),
    lost: sum(drops, ({ lost }) => lost),
    lostLive: sum(drops, ({ lostLive }) => lostLive),
    fingerprint: addFingerprints(drops),
    isEstimate: drops.some(({ isEstimate }) => isEstimate),
    example: drops.find(({ example }) => example)?.example,
  };
}
