import type { CheckRunner } from '../findings/check-runner.js';
import type { SearchConsoleSummary } from '../model/search.js';
import { counted, formatNumber } from '../model/wording.js';
import type { Hooks } from '../options/types.js';
import { nameHosts } from '../sitemaps/set/evidence.js';
import type { SitemapSet } from '../sitemaps/sitemap-set.js';
import type { KnownSites } from './known-sites.js';
import { readSearchConsole } from './search-console.js';

/** Reads Search Console exports, and holds the sitemaps against them. */
export async function checkSearchConsole(
  files: string[],
  { set: { store }, sites }: { set: SitemapSet; sites: KnownSites },
  checks: CheckRunner,
  options: Hooks,
): Promise<SearchConsoleSummary> {
  const { coverage, findings } = checks;
  const { urls, unexplained } = await readSearchConsole(files, options);
  const own = [...urls]
    .map(([href, facts]) => ({ href, facts, id: store.find(href) }))
    .filter(({ href, id }) => id >= 0 || sites.place(href) !== 'elsewhere');
  const listed = own.filter(({ id }) => id >= 0).sort((a, b) => a.id - b.id);
  const unlisted = own.filter(({ id }) => id < 0).sort((a, b) => (b.facts.clicks ?? 0) - (a.facts.clicks ?? 0));

  const foreign =
    own.length === 0 && `the Search Console exports have no URL of ${nameHosts(sites.origins) || 'a listed site'}`;
  if (own.some(({ facts }) => facts.clicks !== undefined)) coverage.have('clicks');
  else coverage.lack('clicks', foreign || 'no export is of the Performance report');
  const noReason =
    unexplained.length > 0 &&
    `${unexplained.join(', ')} does not say why its pages are in it, and they may be indexed (the whole export of one reason does)`;
  if (own.some(({ facts }) => facts.indexState !== undefined)) coverage.have('indexing');
  else coverage.lack('indexing', foreign || noReason || 'no export is of the Page indexing report');
  if (noReason) coverage.havePartly('indexing', noReason);

  const [judgeListed, judgeUnlisted] = [checks.judgeListings('indexing'), checks.judge('unlisted', 'clicks')];
  for (const { id, facts } of listed) {
    const listing = store.get(id);
    if (facts.clicks !== undefined) findings.setClicks(listing.url, facts.clicks);
    judgeListed(listing, facts);
  }
  const certain = unlisted.filter(({ href }) => sites.place(href) === 'unlisted');
  for (const { href, facts } of certain) judgeUnlisted(href, { url: href }, facts);
  if (certain.length < unlisted.length) {
    coverage.havePartly(
      'clicks',
      `${counted(unlisted.length - certain.length, 'URL')} may be in a sitemap that was not read`,
    );
  }

  let clicks = 0;
  for (const { href, facts } of own) {
    checks.rows.search?.(href, facts);
    if (facts.clicks !== undefined) findings.setClicks(href, facts.clicks);
    clicks += facts.clicks ?? 0;
  }
  const elsewhere = urls.size - own.length;
  const others = elsewhere > 0 ? `, and ${formatNumber(elsewhere)} of other sites` : '';
  coverage.note(
    `The Search Console exports have ${counted(own.length, 'URL')} (${formatNumber(listed.length)} listed)${others}. A sheet holds at most 1,000, so nothing is known of a URL that is absent.`,
  );
  return { files, urls: own.length, listed: listed.length, clicks, elsewhere };
}
