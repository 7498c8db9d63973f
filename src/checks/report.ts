import type { Element } from '../model/element.js';
import type { Occurrence } from '../model/finding.js';
import type { ListedAlternate, Listing } from '../model/listing.js';
import type { Mention } from '../model/sitemap-file.js';

/** What a check says about one fault. `severity` is for a case milder than the check's default. */
export type Detail = Omit<Occurrence, 'check' | 'severity'> & Partial<Pick<Occurrence, 'severity'>>;

/** The stage adds the URL, the file and the position of what is being judged, unless the detail gives its own. */
export type Report = (detail: Detail) => void;

/** A detail without a place, for hooks that run once an entry and so must be cheap. */
export type Remark = Pick<Detail, 'message' | 'reason' | 'remedy' | 'subject' | 'severity' | 'locale'>;

export interface EntryRemark extends Remark {
  /** Of the remarks in one file that share this key, only the first is kept. */
  once?: string;
}

interface ListingRemark extends Remark {
  /** The fault is the file's, so only its first listing is reported, with a count of the others. */
  oncePerFile?: boolean;
  value?: string;
  onPage?: true;
  rendered?: true;
}

/** The remark is placed at the listing that is being judged, or at one of its alternates. */
export type ListingReport = (remark: ListingRemark, at?: ListedAlternate) => void;

export type EntryReport = (at: Element, remark: EntryRemark) => void;

/** Where a fault is. `severity` is for a place at which it matters less. */
export type Place = Pick<Detail, 'url' | 'sitemap' | 'line' | 'column' | 'locale' | 'severity' | 'rendered'>;

export function placeOf({ url, file, line, column, locale }: Listing): Place {
  return { url, sitemap: file.location, line, column, locale };
}

/** The entry of an index, or the line of a robots.txt, that names a sitemap. */
export function placeOfMention({ url, sitemap, line, column }: Mention): Omit<Detail, 'message'> {
  return { subject: url, sitemap, line, column };
}
