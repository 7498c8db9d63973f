import { GUARDS } from '../../model/limits.js';
import type { Listing } from '../../model/listing.js';
import type { SitemapFile } from '../../model/sitemap-file.js';
import { cutIntoBatches } from '../../parse/batches.js';
import { readUnvalidated } from '../../parse/read-batch.js';
import { Unpacked } from '../../parse/unpack.js';
import { ShapesByRoot } from '../../parse/xml/shapes.js';
import type { Web } from '../../site/web.js';
import { openSitemap } from '../../sitemaps/discovery/open.js';

/**
 * A page may be edited after the run has read its sitemap. So before a date is reported as not updated, its sitemap is
 * fetched once more. Listings come in the order of their files, so only one file's dates are kept.
 */
export class SecondReading {
  #file: SitemapFile | undefined;
  /** By URL in normal form. */
  #dates = new Map<string, number>();

  constructor(private readonly web: Web) {}

  async hasMoved({ file, href, lastmod = Infinity }: Listing): Promise<boolean> {
    if (file !== this.#file) [this.#file, this.#dates] = [file, await this.#readDates(file)];
    return (this.#dates.get(href) ?? -Infinity) > lastmod;
  }

  /** Where this finds no date, the first reading stands. */
  async #readDates({ location, name }: SitemapFile): Promise<Map<string, number>> {
    const dates = new Map<string, number>();
    if (this.web.reach(location) !== 'http') return dates;
    const opened = await openSitemap(this.web, { url: location }, GUARDS.sitemapBytes);
    if (opened.state !== 'open') return dates;
    const shapes = new ShapesByRoot();
    for await (const batch of cutIntoBatches(new Unpacked(opened.chunks(), GUARDS.sitemapBytes), name)) {
      if ('check' in batch) break;
      for (const { address, modified } of (await readUnvalidated(batch, shapes)).entries)
        if (address && modified) dates.set(address.href, modified.start);
    }
    return dates;
  }
}
