import { UsageError } from '../model/errors.js';
import { streamEntries } from '../sitemaps/read-entries.js';
import type { SitemapSet } from '../sitemaps/sitemap-set.js';
import type { UrlList } from '../store/url-list.js';

/** Adds the URLs that only sitemaps which nothing names list. Such a sitemap is reported as one fault, and its pages are not. */
export async function readUnreferenced({ sites, store }: SitemapSet, urls: UrlList): Promise<void> {
  const paths = sites.flatMap(({ unreferenced }) => unreferenced);
  if (paths.length === 0) return;
  try {
    for await (const { entry } of streamEntries(paths, { offline: true })) {
      if (entry.address && store.find(entry.address.href) < 0) urls.add(entry.address.href);
    }
  } catch (error) {
    // The pages of a part that is too broken to read are as good as unlisted.
    if (!(error instanceof UsageError)) throw error;
  }
}
