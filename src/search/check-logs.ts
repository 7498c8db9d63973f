import type { CheckRunner } from '../findings/check-runner.js';
import { UsageError } from '../model/errors.js';
import { type Crawls, describePeriod, type LogSummary } from '../model/search.js';
import { parseAddress } from '../model/url.js';
import { counted, formatNumber } from '../model/wording.js';
import type { AuditOptions } from '../options/types.js';
import { nameHosts } from '../sitemaps/set/evidence.js';
import type { SitemapSet } from '../sitemaps/sitemap-set.js';
import { CrawlLog, MAX_UNLISTED } from './crawl-log.js';
import type { SearchContext } from './unlisted-urls.js';

/** Reads access logs, and compares the sitemaps with what Googlebot fetched. */
export async function checkLogs(
  files: string[],
  known: SearchContext,
  checks: CheckRunner,
  options: Pick<AuditOptions, 'crawlerRanges' | 'signal' | 'onProgress'>,
): Promise<LogSummary> {
  const { set, sites, unlisted } = known;
  const { crawlerRanges } = options;
  const { coverage } = checks;
  const isGenuine =
    crawlerRanges === undefined
      ? undefined
      : await (await import('./crawler-ranges.js')).readCrawlerRanges(crawlerRanges);
  const log = new CrawlLog(set, sites, isGenuine);
  try {
    for (const file of new Set(files)) await log.read(file, options);
    if (log.counts.lines === 0)
      throw new UsageError(`${files.join(', ')} ${files.length > 1 ? 'are' : 'is'} empty. Give --logs an access log.`);
    const [from = '', to = ''] = [log.period.from, log.period.to].map((time) => new Date(time).toISOString());
    const summary = { files, from, to, days: log.days.size, ...log.counts, verified: isGenuine !== undefined };
    for (const note of describeLogs(summary, log)) coverage.note(note);
    for (const { href, crawls, isSitemap } of log.others()) if (!isSitemap) unlisted.addLogged(href, crawls);
    if (log.covered.size === 0) {
      coverage.lack('logs', `the logs have no request to ${nameHosts(sites.origins) || 'a listed site'}`);
      return summary;
    }
    coverage.have('logs');
    for (const origin of log.covered) checks.rows.logged?.(origin);
    judgeListed(log, set, checks);
    judgeOthers(log, known, checks);
    return summary;
  } finally {
    log.close();
  }
}

function judgeListed(log: CrawlLog, { store }: SitemapSet, checks: CheckRunner): void {
  const { period } = log;
  const { now, rows, coverage } = checks;
  const judge = checks.judgeListings('logs');
  const uncovered = new Set<string>();
  for (const listing of store.listings()) {
    if (listing.id !== listing.first) continue;
    if (!log.covered.has(listing.origin)) {
      uncovered.add(listing.origin);
      continue;
    }
    const crawls = log.listed.get(listing.id);
    if (crawls) rows.crawls?.(listing.href, crawls);
    judge(listing, { crawls, period, now });
  }
  if (uncovered.size > 0)
    coverage.havePartly('logs', `the logs have no request to ${nameHosts([...uncovered])}`, 'listing');
}

function judgeOthers(log: CrawlLog, { set, sites }: SearchContext, checks: CheckRunner): void {
  const { now, rows, coverage } = checks;
  const crawlsOf = (url = ''): Crawls | undefined => log.crawlsOf(parseAddress(url)?.href ?? '');
  const files = set.files.filter(({ twinOf }) => twinOf === undefined);
  const logged = files.filter(({ url = '' }) => log.covered.has(parseAddress(url)?.origin ?? ''));
  if (files.some(({ url }) => url === undefined))
    coverage.havePartly('logs', 'the public URL of a sitemap is unknown, which --base-url gives', 'file');
  else if (logged.length < files.length) {
    coverage.havePartly(
      'logs',
      `the logs do not cover the host of ${counted(files.length - logged.length, 'sitemap')}`,
      'file',
    );
  }
  const judgeFile = checks.judge('file', 'logs');
  for (const file of logged) {
    const twins = set.files.filter(({ twinOf }) => twinOf === file.location);
    const all = [file, ...twins].flatMap(({ url }) => crawlsOf(url) ?? []);
    const crawls = all.find(({ lastServed }) => lastServed) ?? all[0];
    judgeFile(file, { sitemap: file.location }, { crawls, period: log.period, now });
  }
  let unknown = 0;
  for (const { href, crawls, isSitemap } of log.others()) {
    if (set.store.find(href) < 0) rows.crawls?.(href, crawls);
    if (!isSitemap && sites.place(href) === 'unknown') unknown++;
  }
  if (unknown > 0)
    coverage.havePartly('logs', `${counted(unknown, 'URL')} may be in a sitemap that was not read`, 'unlisted');
  if (log.dropped > 0) {
    coverage.havePartly(
      'logs',
      `only the first ${formatNumber(MAX_UNLISTED)} unlisted URLs are kept, which leaves out ${counted(log.dropped, 'request')}`,
      'unlisted',
    );
  }
}

function describeLogs(
  { days, lines, oddLines, crawls, elsewhere, impostors, verified }: LogSummary,
  { period }: CrawlLog,
): string[] {
  const aside = [
    elsewhere > 0 && `${counted(elsewhere, 'more request')} went to other sites`,
    oddLines > 0 && `${counted(oddLines, 'odd line')} could not be read`,
  ].filter(Boolean);
  const dropped = `${counted(impostors, 'request')} claimed to be Googlebot from outside --crawler-ranges, and ${impostors === 1 ? 'is' : 'are'} left out.`;
  return [
    `The logs cover ${counted(days, 'day')}, ${describePeriod(period)} (UTC): ${counted(lines, 'line')}, with ${counted(crawls, 'request')} by Googlebot${aside.map((text) => `; ${String(text)}`).join('')}.`,
    ...(verified
      ? []
      : ['Those requests are unverified: anyone can call itself Googlebot. --crawler-ranges drops impostors.']),
    ...(impostors > 0
      ? [crawls > 0 ? dropped : `${dropped} Behind a CDN, the log must have the visitor's address, not the CDN's.`]
      : []),
  ];
}
