import type { SiteFacts } from '../../checks/context.js';
import type { Mention } from '../../model/sitemap-file.js';
import type { Answer } from '../../site/answer.js';
import type { FolderSite } from '../../site/folder-site.js';
import type { Cname } from '../../site/hosting/cname.js';

/** Where sitemaps usually are, the likeliest first. */
export const USUAL_NAMES = [
  'sitemap.xml',
  'sitemap_index.xml',
  'sitemap-index.xml',
  'sitemap.xml.gz',
  'sitemap_index.xml.gz',
  'wp-sitemap.xml',
  'sitemaps.xml',
  'sitemap.txt',
];

/** A site, with what discovery needs to find its files. */
export interface PlannedSite extends SiteFacts {
  /** What the user named. */
  target: string;
  kind: 'folder' | 'file' | 'site' | 'url';
  /** The folder in which its sitemaps are, for a folder or a file. */
  directory?: string;
  /** The public URL of `directory`, as far as it is known. */
  directoryUrl?: string;
  /** Nothing shows that `directory` is the top of the site: it may hold only the sitemaps, published further down. */
  pathIsGuessed?: boolean;
  cname?: Cname;
  /** Base URLs from the config, else from `against`, for a site whose own is not given. */
  candidates: string[];
  /** In an audit of a folder: how its host, such as Netlify, answers requests. */
  host?: FolderSite;
  /** Its files by name, when they are in memory. */
  given?: Map<string, SitemapSource>;
  /** Subfolders that are sites of their own. */
  hostFolders: string[];
  /** There is no sitemap here at all, as before a first deploy. */
  absent: boolean;
}

/** A sitemap that is to be read. It has a `path`, or else a `url`. */
export interface SitemapSource {
  site: PlannedSite;
  path?: string;
  url?: string;
  mention?: Mention;
  /** The listing of its directory shows a regular file at `path`. */
  isPlainFile?: true;
  /** A rule of the host leads from `url` to `path`. */
  isRouted?: true;
  /** Its bytes, when `path` is only its name. */
  content?: Buffer;
  /** Already fetched, when looking for it. */
  answer?: Answer;
}

/** Where the reading of one site starts. */
export interface SitePlan {
  site: PlannedSite;
  /** The sitemaps to start from. */
  sources: SitemapSource[];
  /** The lines of robots.txt that name the sitemaps, in place of `sources`. */
  mentions: Mention[];
}

export function plannedSite(target: string, kind: PlannedSite['kind'], details: Partial<PlannedSite>): PlannedSite {
  return {
    target,
    kind,
    baseUrl: undefined,
    inferred: false,
    whole: kind === 'folder' || kind === 'site',
    reference: false,
    expectsRobots: false,
    unreferenced: [],
    misaddressed: [],
    requiredUrls: [],
    candidates: [],
    hostFolders: [],
    absent: false,
    ...details,
  };
}
