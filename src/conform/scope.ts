import { dirname, resolve } from 'node:path';
import { isOnSite, type RecordSite } from '../catalog/sites.js';
import { locateLanguageSuites } from '../generate/suite-location.js';
import type { SitemapFile } from '../model/sitemap-file.js';
import type { SitemapSet } from '../sitemaps/sitemap-set.js';
import { siteKey } from './expected-files.js';
import type { ExpectedSuite } from './expected-suite.js';
import { isSearched } from './suites.js';

/** `read`: its sitemaps were read. `lacking`: they belong in the target and are not there. `elsewhere`: unknown. */
export type SiteState = 'read' | 'lacking' | 'elsewhere';

/** For which sites of the catalogue the run has read the sitemaps, so that it can tell a missing page. */
export class CatalogScope {
  readonly #baseUrls: string[];
  /** The public folder of each site's suite, the longest first. */
  readonly #suites: { site: RecordSite; url: string }[];
  readonly #listed = new Set<RecordSite>();

  constructor(
    private readonly set: SitemapSet,
    private readonly expected: ExpectedSuite,
  ) {
    const { settings, placement } = expected;
    this.#baseUrls = set.sites.flatMap(({ baseUrl, reference }) => (baseUrl && !reference ? baseUrl : []));
    const languages = placement.groupRows.flatMap(({ site }) => (site.id === '' ? [] : site));
    const suites = settings.byLanguage
      ? locateLanguageSuites(languages, settings.sites)
      : settings.sites.map((site) => ({ site, url: site.baseUrl }));
    this.#suites = suites.toSorted((a, b) => b.url.length - a.url.length);
  }

  /** The site in whose suite a file is, where its public URL shows that. */
  findSiteOf({ url, site }: SitemapFile): RecordSite | undefined {
    // The public URL of a lone file is only a guess.
    const isPlaced = this.set.sites.some((own) => own === site && (isSearched(own) || own.whole));
    return isPlaced ? this.#suites.find((suite) => url?.startsWith(suite.url))?.site : undefined;
  }

  findSuiteUrl(site: RecordSite): string {
    return this.#suites.find((suite) => siteKey(suite.site) === siteKey(site))?.url ?? site.baseUrl;
  }

  /** Notes that a sitemap lists a page of the site. */
  markListed(site: RecordSite): void {
    this.#listed.add(site);
  }

  /** Whether the page is under a base URL whose sitemaps were read, which may be only a section of its site. */
  covers(href: string): boolean {
    return this.#baseUrls.some((baseUrl) => isOnSite({ id: '', baseUrl }, href));
  }

  /** Ask once every listing has been seen. */
  stateOf(site: RecordSite): SiteState {
    const { files, sites } = this.set;
    const { settings, layout } = this.expected;
    const key = siteKey(site);
    const isSame = (other: RecordSite | undefined): boolean => other !== undefined && siteKey(other) === key;
    const url = this.findSuiteUrl(site);
    const isRelated = this.#baseUrls.some((base) => base.startsWith(site.baseUrl) || site.baseUrl.startsWith(base));
    const hasFiles = files.some((file) => isSame(this.findSiteOf(file)));
    if (hasFiles || (isRelated && [...this.#listed].some(isSame))) return 'read';
    if (this.#baseUrls.includes(url) || (isRelated && !layout && !settings.byLanguage)) return 'read';
    const hostFolders = this.#countHostFolders();
    // A host that only the catalogue names is expected only among several others.
    if (!this.#suites.some((suite) => isSame(suite.site))) return hostFolders > 1 ? 'lacking' : 'elsewhere';
    const isInTarget = sites.some((own) => {
      if (own.reference || !isSearched(own) || !url.startsWith(own.baseUrl ?? ' ')) return false;
      // A folder that is one language's own says nothing of the others.
      return !settings.byLanguage || files.some((file) => file.site === own && this.findSiteOf(file));
    });
    return isInTarget || hostFolders > 0 ? 'lacking' : 'elsewhere';
  }

  /** How many sites the targets hold in subfolders named after their hosts, as `generate` writes several. */
  #countHostFolders(): number {
    const { sites, access } = this.set;
    const targets = access.targets.map((target) => resolve(target));
    const folders = sites.flatMap(({ folder }) => (folder === undefined ? [] : resolve(folder)));
    return folders.filter((folder) => targets.includes(dirname(folder)) && !targets.includes(folder)).length;
  }
}
