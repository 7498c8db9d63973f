import { localePrefixOf } from '../../model/template.js';
import { type Address, originAndPath } from '../../model/url.js';
import { DrawnLosses } from './drawn-losses.js';

/** A URL has left the sitemaps with no reason given. The last two may have moved: nobody asked, or there was no answer. */
export type Absence = 'lost' | 'moved' | 'not-sampled' | 'unanswered';

export interface Section extends Record<Absence, number> {
  before: number;
  /** Those of the lost that were live. */
  lostLive: number;
  drawn: DrawnLosses;
  /** Of every absent URL, accepted or not, so that one value of `allowDrop` does not change the next. */
  fingerprint: number;
  isInUse: boolean;
  example?: string;
}

/** `ofSite` is what the sample found in all the sections whose loss is not accepted. */
export type CountLost = (section: Section, ofSite: DrawnLosses) => number;

/**
 * The part of a site that a URL is in, such as `https://shop.example/fr/aide/*`: its locale and its first folder.
 * Pages outside any folder share `https://shop.example/fr/*`.
 */
export function sectionOf({ origin, path }: Pick<Address, 'origin' | 'path'>): string {
  const locale = localePrefixOf(path).length;
  const end = path.indexOf('/', locale + 1);
  return `${origin}${path.slice(0, end < 0 || end === path.length - 1 ? locale : end)}/*`;
}

export function isTopSection(subject: string): boolean {
  const { path } = originAndPath(subject);
  return path === `${localePrefixOf(path)}/*`;
}

export function sectionIn(sections: Map<string, Section>, place: Pick<Address, 'origin' | 'path'>): Section {
  const subject = sectionOf(place);
  let section = sections.get(subject);
  if (!section) {
    section = {
      before: 0,
      lost: 0,
      moved: 0,
      'not-sampled': 0,
      unanswered: 0,
      lostLive: 0,
      drawn: new DrawnLosses(),
      fingerprint: 0,
      isInUse: false,
      example: undefined,
    };
    sections.set(subject, section);
  }
  return section;
}

/** Of the URLs that a sample left out, only as many count as the others make all but certain. */
export function countSurelyLost({ lost, drawn, 'not-sampled': unasked }: Section): number {
  return lost + Math.floor(unasked * drawn.leastShare);
}

/** Only the sum over a site's sections means anything. */
export function countSurelyLostBySite({ lost, 'not-sampled': unasked }: Section, ofSite: DrawnLosses): number {
  return lost + unasked * ofSite.leastShare;
}

/** A section of which the sample drew nothing is taken to have fared as its site has. */
export function countLikelyLost(
  { lost, unanswered, drawn, 'not-sampled': unasked }: Section,
  ofSite: DrawnLosses,
): number {
  return lost + unanswered + Math.ceil(unasked * (drawn.share ?? ofSite.share ?? 1));
}
