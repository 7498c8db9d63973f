import type { Lastmod } from '../model/changes.js';
import type { ContentDigest } from '../model/date-proof.js';
import { isPage } from '../model/page.js';
import type { AuditOptions } from '../options/types.js';
import { readLastChecks } from '../results/history/last-checks.js';
import type { SiteAccess } from '../site/access.js';
import type { UrlStore } from '../store/url-store.js';
import type { PreviousSet } from './previous.js';

/** What a previous set knew of a page that it listed. */
export interface EarlierPage {
  href: string;
  /** When a run looked at it, in epoch milliseconds. A folder does not say when it was built. */
  time?: number;
  /** What the sitemaps said of it then. */
  lastmod?: Lastmod;
  title?: string;
  /** Absent when the answer did not show the page, and in run files of version 1. */
  digest?: ContentDigest;
}

export interface EarlierPageRequest extends Pick<AuditOptions, 'jobs' | 'signal'> {
  now: number;
  /** Only these URLs, which are in normal form, are read from a folder. */
  isWanted: (href: string) => boolean;
}

/** True for a run file or a folder. The pages of a live site are not fetched, since that would double the requests. */
export function hasEarlierPages({ run, access }: PreviousSet): boolean {
  return run !== undefined || access.web.routes.some(({ kind }) => kind === 'folder');
}

/** Each wanted page that the set knows, once, in no certain order. */
export async function* readEarlierPages(
  { run, access, store }: PreviousSet,
  request: EarlierPageRequest,
): AsyncGenerator<EarlierPage> {
  if (!run) yield* readFolder(access, store, request);
  else for (const check of readLastChecks(run)) if (request.isWanted(check.href)) yield check;
}

async function* readFolder(
  access: SiteAccess,
  store: UrlStore,
  { now, jobs, signal, isWanted }: EarlierPageRequest,
): AsyncGenerator<EarlierPage> {
  function* listWanted(): Generator<string> {
    for (const { id, first, href } of store.listings())
      if (id === first && access.web.reach(href) === 'folder' && isWanted(href)) yield href;
  }
  // Loaded late, because `lint` needs only `hasEarlierPages` of this file.
  const [{ Fetcher }, { Visitor }] = await Promise.all([import('../crawl/fetcher.js'), import('../crawl/visitor.js')]);
  const visitor = new Visitor(access, { now, jobs, factsOf: () => ['digest'] });
  visitor.invented.inventIn(access.web.routes.flatMap(({ kind, prefix }) => (kind === 'folder' ? prefix : [])));
  const fetcher = new Fetcher(visitor, { signal });
  try {
    await fetcher.fetch(listWanted());
    for (const { id, first, href, lastmod, dateOnly } of store.listings()) {
      const page = id === first ? fetcher.log.get(href) : undefined;
      if (!isPage(page)) continue;
      const { title, digest } = page;
      yield { href, lastmod: lastmod === undefined ? undefined : { time: lastmod, dateOnly }, title, digest };
    }
  } finally {
    await fetcher.close();
  }
}
