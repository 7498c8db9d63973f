import type { Element } from '../../model/element.js';
import type { SkipReason } from '../../model/generate-result.js';
import type { Media } from '../../model/layout.js';
import type { RecordAlternate } from '../../model/record.js';
import type { Misplacement } from '../layout/facts.js';

// What the comparison with the catalogue hands to checks. A `place` is a record's file and line.

export type RecordFault =
  /** A listing whose URL has no record, or one that is not to be listed. */
  | { kind: 'unwanted'; record: UnlistableRecord | undefined }
  /** A value of an entry that is not spelled as `generate` would spell it. */
  | { kind: 'different'; difference: Difference }
  /** A record that `generate` would list, and no sitemap does. */
  | { kind: 'unlisted'; url: string; place: string }
  /** With a layout too: a page or a file that is not where the records put it. */
  | { kind: 'misplaced'; misplacement: Misplacement };

/** A record that `generate` would leave out. */
export interface UnlistableRecord {
  place: string;
  reason: SkipReason;
  /** For a copy: the page that it names as its original, if that is on one of the sites. */
  canonical?: string;
}

interface Compared<Field, Value> {
  field: Field;
  expected: Value;
  actual: Value;
  /** The record's place. It is looked up only for a difference that matters. */
  place: () => string;
}

/** What an entry has, against what `generate` would write. A text is empty where there is no value. */
export type Difference =
  /** `instant` is the record's own time, which a layout may have cut from the expected text. */
  | (Compared<'lastmod', string> & { instant: number })
  | (Compared<'changefreq' | 'priority', string> & { isFromLayout: boolean })
  /** `href` is the page's own. */
  | (Compared<'alternates', readonly RecordAlternate[]> & { href: string })
  | (Compared<Media, readonly Element[]> & { latitude: MediaLatitude });

/** How far media may differ from those that `generate` would write. */
export interface MediaLatitude {
  /** The layout makes image titles of several parts, which may be joined in any way. */
  composedTitles: boolean;
  /** The config does not say whether a YouTube embed is the `player_loc` or the `content_loc`. */
  anyYoutubeLocation: boolean;
  /** `layout/violation` reports an image without a licence. */
  licenceIsRequired: boolean;
}
