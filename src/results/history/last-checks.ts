import type { Lastmod } from '../../model/changes.js';
import type { ContentDigest } from '../../model/date-proof.js';
import type { SavedRun } from '../run-file/open.js';

/** The latest look at a listed page, by a run or by one before it in its history. */
export interface LastCheck {
  href: string;
  /** Epoch milliseconds. */
  time: number;
  /** What the sitemaps said of it at that time. */
  lastmod?: Lastmod;
  title?: string;
  /** Of the latest answer that showed the page. */
  digest?: ContentDigest;
}

interface Row {
  href: string;
  time?: number;
  lastmod?: number;
  dateOnly?: number;
  title?: string;
  whole?: string;
  parts?: string;
}

export function* readLastChecks({ file, result }: SavedRun): Generator<LastCheck> {
  const rows = file.database.each<Row>(
    `SELECT listing AS id, href, lastmod, date_only AS dateOnly, title, digest AS whole, digest_parts AS parts
    FROM run.answers JOIN run.listings ON listings.id = listing WHERE status NOTNULL`,
  );
  const now = Date.parse(result.now);
  for (const { href, time, lastmod, dateOnly, title, whole, parts } of rows) {
    yield {
      href,
      time: time === undefined ? now : time * 1000,
      lastmod: lastmod === undefined ? undefined : { time: lastmod * 1000, dateOnly: !!dateOnly },
      title,
      digest: whole === undefined ? undefined : { whole, parts: parts ? parts.split(' ') : [] },
    };
  }
}
