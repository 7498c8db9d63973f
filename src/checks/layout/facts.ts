import type { Layout, LayoutGroup } from '../../model/layout.js';
import type { Listing } from '../../model/listing.js';
import type { Mention, SitemapFile } from '../../model/sitemap-file.js';
import type { SiteFacts } from '../context.js';

// What the comparison with the layout hands to checks.

/** What a layout asks of the entries of one group, whatever the records say. */
export interface GroupRules {
  group: LayoutGroup;
  layout: Layout;
  /** Every image has a licence. */
  needsLicence: boolean;
  /** The values that the group gives, where it gives one to every record. */
  priorities: number[] | undefined;
  changefreqs: string[] | undefined;
  /** Undefined with a catalogue, which tells better where a URL belongs. */
  whereabouts: Whereabouts | undefined;
}

/** What the URLs alone show about where they belong. A main group is one without `also`. */
export interface Whereabouts {
  fitsPaths(listing: Listing): boolean;
  /** An earlier main group that takes the URL by its path alone. */
  findEarlierGroup(listing: Listing): LayoutGroup | undefined;
  /** A file of a main group that lists the URL before this one does. */
  findOtherMainFile(listing: Listing): SitemapFile | undefined;
  /** Every page has a main group, all files were read, and none of a main group lists the URL. */
  lacksMainFile(listing: Listing): boolean;
}

/** An index of the plain files, such as `sitemaps.xml`. No robots.txt names it, so it is read for the layout alone. */
export interface InternalIndex extends Pick<SitemapFile, 'name' | 'location' | 'declaredEncoding'> {
  /** What is wrong with the file as a whole, worded to follow its name. */
  problem?: string;
  children: Mention[];
}

/** The sitemaps that are published in one folder of a site. */
export interface SuiteFacts {
  site: SiteFacts;
  /** The public URL of the folder, where it is known. */
  url: string | undefined;
  /** Set when the folder is none at which the layout has a suite: the base URL, at which it has one. */
  belongsAt: string | undefined;
  /** The files that no index led to. */
  roots: SitemapFile[];
  /** Those of them that are called `sitemap.xml`, or are its overflow. */
  publicFiles: SitemapFile[];
  /** `sitemap.xml` may be the urlset itself. */
  allowsLoneUrlset: boolean;
  /** The roots and all that they lead to, twins aside. */
  files: SitemapFile[];
  /** Undefined unless the public files are indexes, and all of both kinds could be asked for. */
  internalIndexes: InternalIndex[] | undefined;
  /** The gzipped children that have no plain twin. */
  withoutPlainTwin: SitemapFile[];
  /** Urlsets in the folder that have the name of a group, and that no index lists. */
  unlisted: string[];
  /** The suite's lines of robots.txt. Undefined where robots.txt was not looked for, or is not the suite's to write. */
  robots: { location: string; exists: boolean; lines: Mention[] } | undefined;
}

/** What only the records show. `file` is the name that the layout gives, and `place` a record's file and line. */
export type Misplacement =
  /** The URL is in a file that is not to hold it. `tooOldFor` is that file's group, where the page fits it but for its age. */
  | { kind: 'stray'; place: string; listedIn: string; file: string | undefined; tooOldFor: LayoutGroup | undefined }
  | { kind: 'absent'; place: string; file: string; group: LayoutGroup }
  | { kind: 'no-file'; place: string; file: string; baseUrl: string; pages: number }
  | { kind: 'misnamed'; name: string; file: string }
  | { kind: 'no-suite'; baseUrl: string; pages: number };
