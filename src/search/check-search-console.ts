import type { CheckRunner } from '../findings/check-runner.js';
import type { DateOrder } from '../model/lenient-date.js';
import type { SearchConsoleSummary, SearchFacts } from '../model/search.js';
import { counted, formatNumber, quote } from '../model/wording.js';
import type { Hooks } from '../options/types.js';
import { nameHosts } from '../sitemaps/set/evidence.js';
import type { SitemapSet } from '../sitemaps/sitemap-set.js';
import type { KnownSites } from './known-sites.js';
import { readSearchConsole, type Unexplained } from './search-console.js';
import { SearchTable } from './search-table.js';
import type { SearchContext } from './unlisted-urls.js';

/** The rows of the exports, sorted by whether the sitemaps list their URLs. */
interface Placed {
  /** All but those of other sites. */
  own: number[];
  /** With the id of the URL's listing. */
  listed: { row: number; id: number }[];
  /** How many are not listed, but may be in a sitemap that was not read. */
  unknown: number;
}

/** Reads Search Console exports, and compares the sitemaps with them. */
export async function checkSearchConsole(
  files: string[],
  { set, sites, unlisted }: SearchContext,
  checks: CheckRunner,
  options: Hooks & { dateOrder?: DateOrder },
): Promise<SearchConsoleSummary> {
  const { coverage } = checks;
  const urls = new SearchTable();
  try {
    const unexplained = await readSearchConsole(files, urls, options);
    const placed = placeRows(urls, set, sites);
    const { own } = placed;
    const has = (fact: keyof SearchFacts): boolean => own.some((row) => urls.factsAt(row)[fact] !== undefined);

    const foreign =
      own.length === 0 && `the Search Console exports have no URL of ${nameHosts(sites.origins) || 'a listed site'}`;
    if (has('clicks')) coverage.have('clicks');
    else coverage.lack('clicks', foreign || 'no export is of the Performance report');
    const noReason = unexplained.map(describeUnexplained).join('; ');
    if (has('indexed')) coverage.have('indexing');
    else coverage.lack('indexing', foreign || noReason || 'no export is of the Page indexing report');
    if (noReason) coverage.havePartly('indexing', noReason);
    judge(urls, placed, set, checks);

    let clicks = 0;
    for (const row of own) {
      const [href, facts] = [urls.urlAt(row), urls.factsAt(row)];
      checks.rows.search?.(href, facts);
      if (facts.clicks) checks.findings.setClicks(href, facts.clicks);
      if (set.store.find(href) < 0) unlisted.addExported(href, facts);
      clicks += facts.clicks ?? 0;
    }
    const [listed, elsewhere] = [placed.listed.length, urls.size - own.length];
    const others = elsewhere > 0 ? `, and ${formatNumber(elsewhere)} of other sites` : '';
    coverage.note(
      `The Search Console exports have ${counted(own.length, 'URL')} (${formatNumber(listed)} listed)${others}. A sheet holds at most 1,000, so nothing is known of a URL that is absent.`,
    );
    return { files, urls: own.length, listed, clicks, elsewhere };
  } finally {
    urls.close();
  }
}

function placeRows(urls: SearchTable, { store }: SitemapSet, sites: KnownSites): Placed {
  const placed: Placed = { own: [], listed: [], unknown: 0 };
  for (let row = 0; row < urls.size; row++) {
    const href = urls.urlAt(row);
    const id = store.find(href);
    const place = sites.place(href);
    if (id < 0 && place === 'elsewhere') continue;
    placed.own.push(row);
    if (id >= 0) placed.listed.push({ row, id });
    else if (place === 'unknown') placed.unknown++;
  }
  return placed;
}

function judge(urls: SearchTable, { listed, unknown }: Placed, { store }: SitemapSet, checks: CheckRunner): void {
  const judgeListed = checks.judgeListings('indexing');
  for (const { row, id } of listed.sort((a, b) => a.id - b.id)) {
    const [listing, facts] = [store.get(id), urls.factsAt(row)];
    if (facts.clicks) checks.findings.setClicks(listing.url, facts.clicks);
    judgeListed(listing, facts);
  }
  if (unknown > 0)
    checks.coverage.havePartly('clicks', `${counted(unknown, 'URL')} may be in a sitemap that was not read`);
}

function describeUnexplained({ name, words }: Unexplained): string {
  return words === undefined
    ? `${name} does not say why its pages are in it, and they may be indexed (the whole export of one reason does)`
    : `${name} says ${quote(words)}, which leaves open whether a page is indexed (if that is not English, export the report in English)`;
}
