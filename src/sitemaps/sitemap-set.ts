import type { SiteFacts } from '../checks/context.js';
import type { SitemapFile } from '../model/sitemap-file.js';
import type { SiteAccess } from '../site/access.js';
import type { UrlStore } from '../store/url-store.js';

/** Everything that the targets of a run list. */
export interface SitemapSet {
  /** How the targets were reached. Folders have their base URL by now, and answer for the pages under it. */
  access: SiteAccess;
  /** Reference sites included: see `Site.reference`. */
  sites: SiteFacts[];
  /** In discovery order, without those of reference sites. */
  files: SitemapFile[];
  store: UrlStore;
  /** The targets have no sitemap at all, as before a first deploy: each is missing, or answers 404 or 410. */
  absent: boolean;
  /** It comes from a run file of version 1, whose listings do not count their images and videos. */
  lacksMedia?: boolean;
}

/** The locations of the sitemaps and the robots.txt files that were read to their end. */
export function listReadFiles({ files, sites, access }: SitemapSet): string[] {
  const robots = sites.flatMap(({ baseUrl }) => access.robots.peek(URL.parse(baseUrl ?? '')?.origin ?? '') ?? []);
  return [
    ...files.filter(({ complete }) => complete).map(({ location }) => location),
    ...robots.flatMap((file) => (file.state === 'read' ? file.location : [])),
  ];
}
