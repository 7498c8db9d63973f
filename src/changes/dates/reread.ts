import { decodeXML } from 'entities';
import { parseW3cDate } from '../../model/dates.js';
import { GUARDS } from '../../model/limits.js';
import type { Listing } from '../../model/listing.js';
import type { SitemapFile } from '../../model/sitemap-file.js';
import { Unpacked } from '../../parse/unpack.js';
import type { Web } from '../../site/web.js';
import { fetchSitemap } from '../../sitemaps/discovery/fetch.js';

const LOC = /<loc>(?:<!\[CDATA\[)?([^<\]]*)/;
const LASTMOD = /<lastmod>(?:<!\[CDATA\[)?([^<\]]*)/;

/**
 * A page may be edited after the run has read its sitemap. So before a date is said to have stood still, its sitemap is
 * asked for once more. Listings come in order, so only one file's dates are kept.
 */
export class SecondReading {
  #file: SitemapFile | undefined;
  #dates = new Map<string, number>();

  constructor(private readonly web: Web) {}

  async hasMoved({ file, url, lastmod = Infinity }: Listing): Promise<boolean> {
    if (file !== this.#file) [this.#file, this.#dates] = [file, await this.#readDates(file)];
    return (this.#dates.get(url) ?? -Infinity) > lastmod;
  }

  /** It need not be thorough: where it finds no date, the first reading stands. */
  async #readDates({ location }: SitemapFile): Promise<Map<string, number>> {
    const dates = new Map<string, number>();
    const answer = this.web.reach(location) === 'http' ? await fetchSitemap(this.web, location) : undefined;
    if (answer?.kind !== 'response' || answer.status !== 200) return dates;
    const chunks: Buffer[] = [];
    for await (const chunk of new Unpacked([answer.body], GUARDS.sitemapBytes)) chunks.push(chunk);
    for (const entry of Buffer.concat(chunks).toString().split('</url>')) {
      const date = parseW3cDate(LASTMOD.exec(entry)?.[1]?.trim() ?? '');
      if (date) dates.set(decodeXML(LOC.exec(entry)?.[1]?.trim() ?? ''), date.start);
    }
    return dates;
  }
}
