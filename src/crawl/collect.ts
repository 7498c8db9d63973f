import type { CheckRunner } from '../findings/check-runner.js';
import type { CoverageLog } from '../findings/coverage-log.js';
import { canonicalsOf, isLive, isPage, type Page } from '../model/page.js';
import { MAX_REDIRECTS } from '../model/redirects.js';
import type { Tries } from '../model/shard.js';
import { EFFECT_OF } from '../model/unchecked.js';
import { withoutQuery } from '../model/url.js';
import { counted } from '../model/wording.js';
import { bareHostOf } from '../site/url-map.js';
import { UrlList } from '../store/url-list.js';
import type { Fetcher, FetchOptions } from './fetcher.js';
import type { CrawlPlan } from './plan.js';

/** Fetches the planned pages, then what they lead to. Returns how the alternates and the media fared. */
export async function collect(
  plan: CrawlPlan,
  suspects: Iterable<string>,
  fetcher: Fetcher,
  { needs, coverage }: CheckRunner,
  withMedia: boolean,
): Promise<{ alternates: Tries; media: Tries }> {
  // The link back may be on the page of an alternate, where its sitemap lacks it.
  const wantsAlternates = needs.has('alternate-pages') || needs.has('alternate-sitemaps');
  const wantsMedia = withMedia && needs.has('media');
  const wantsCanonicals = needs.has('canonical-pages');
  const [hops, alternates, media] = [new UrlList(), new UrlList(), new UrlList()];
  try {
    await fetcher.fetch(plan.urls(), { noun: 'page' });
    for (const listing of fetcher.aborted ? [] : plan.listings()) {
      const entries = plan.entriesOf(listing);
      const page = fetcher.log.get(listing.href);
      if (!isPage(page)) continue;
      if (page.redirect) hops.add(page.redirect.to);
      else if (wantsCanonicals) for (const href of listCanonicalsToTrace(page)) hops.add(href);
      if (wantsMedia) for (const { href } of entries.flatMap((entry) => entry.media)) media.add(href);
      if (!wantsAlternates || !isLive(page)) continue;
      for (const link of entries.flatMap((entry) => entry.alternates))
        if (!plan.has(link.target)) alternates.add(link.href);
      for (const { href } of page.alternates) if (!plan.hasUrl(href)) alternates.add(href);
    }
    for (const href of suspects) if (!plan.hasUrl(href)) alternates.add(href);
    await fetchThroughRedirects(fetcher, hops, {});
    await fetcher.fetch(alternates.values(), { noun: 'alternate' });
    await fetchThroughRedirects(fetcher, media, { media: true, noun: 'media file' });
    return {
      alternates: countTries(coverage, fetcher, alternates, 'alternate-pages'),
      media: countTries(coverage, fetcher, media, 'media'),
    };
  } finally {
    for (const list of [hops, alternates, media]) list.close();
  }
}

/** The canonical, if it may redirect back to the page: one on its own site, with or without www, at another path. */
function listCanonicalsToTrace(page: Page): string[] {
  if (page.canonicals.every(({ href }) => href === page.url)) return [];
  const canonicals = canonicalsOf(page);
  if (canonicals.length > 1) return [];
  const own = withoutQuery(page.url);
  return canonicals.filter((href) => withoutQuery(href) !== own && bareHostOf(href) === bareHostOf(own));
}

/** Each round fetches what the last one redirected to, so a page that many URLs lead to is asked for once. */
async function fetchThroughRedirects(fetcher: Fetcher, urls: UrlList, batch: FetchOptions): Promise<void> {
  // Pages come here after their first redirect, and media before it.
  const rounds = MAX_REDIRECTS + (batch.media ? 1 : 0);
  for (let round = 0, start = 0; round < rounds && start < urls.size; round++) {
    const end = urls.size;
    await fetcher.fetch(urls.values(start, end), round === 0 ? batch : { media: batch.media });
    for (const url of urls.values(start, end)) {
      const visit = batch.media ? fetcher.log.getPeek(url) : fetcher.log.getUnlessIndexable(url);
      if (isPage(visit) && visit.redirect) urls.add(visit.redirect.to);
    }
    start = end;
  }
}

/** Also states which of the URLs could not be judged. */
function countTries(coverage: CoverageLog, { log }: Fetcher, urls: UrlList, need: 'alternate-pages' | 'media'): Tries {
  const noun = need === 'media' ? 'media file' : 'alternate';
  const tries = { tried: urls.size, failed: 0 };
  const reasons = new Map<string, { count: number; first: string }>();
  for (const url of urls.values()) {
    const visit = need === 'media' ? log.getPeek(url) : log.getUnlessIndexable(url);
    if (!visit || isPage(visit)) continue;
    if (EFFECT_OF[visit.code] === 'failed') tries.failed++;
    else tries.tried--;
    // For media, being blocked is the finding.
    if (visit.code === 'blocked' && need === 'media') continue;
    const { count = 0, first = url } = reasons.get(visit.reason) ?? {};
    reasons.set(visit.reason, { count: count + 1, first });
  }
  for (const [reason, { count, first }] of reasons) {
    coverage.havePartly(need, `${counted(count, noun)} went unchecked, such as ${first}: ${reason}`);
  }
  return tries;
}
