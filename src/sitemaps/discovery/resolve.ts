import { dirname, relative, resolve } from 'node:path';
import { isStrayPrivate } from '../../model/hosts.js';
import { memoize } from '../../model/memoize.js';
import type { Mention } from '../../model/sitemap-file.js';
import { parseAddress, resolveAddress, withoutQuery } from '../../model/url.js';
import type { SiteAccess } from '../../site/access.js';
import { fileUnder, FolderListing } from '../../site/folder-listing.js';
import { FolderSite } from '../../site/folder-site.js';
import { isScript } from '../../site/hosting/server-side.js';
import { findByPath, pathUnder, urlOfPath } from './directory.js';
import { isFile } from './folder-files.js';
import { findGiven } from './given.js';
import { sitemapAsServed } from './hosted.js';
import type { PlannedSite, SitemapSource } from './plan.js';
import { sourceKey } from './discovered-sitemap.js';

/** Turns what an index or robots.txt names into something to read. */
export class Resolver {
  /** Files found by their name alone, each with the URL that it was taken for. */
  readonly #takenFor = new Map<string, string>();
  /** An index may name thousands of files, so each directory is listed once. */
  readonly #filesIn = memoize((folder) => new FolderListing(folder).at('/'));

  constructor(
    private readonly access: SiteAccess,
    private readonly sites: readonly PlannedSite[],
  ) {}

  /**
   * `from` is the file that has the mentions. Where `source` is a string, it says why the sitemap cannot be read.
   * `isTaken` says whether a file is being read already.
   */
  resolveAll(
    mentions: readonly Mention[],
    from: SitemapSource,
    isTaken: (path: string) => boolean,
  ): { mention: Mention; source: SitemapSource | string }[] {
    const resolved = mentions.map((mention) => ({ mention, source: this.#resolve(mention, from) }));
    const { site } = from;
    const isSettled = resolved.every(({ source }) => typeof source !== 'string');
    if (isSettled || site.folder === undefined || from.path === undefined) return resolved;
    // A URL on the wrong host is read from the folder's file of that path, so that the file is still checked. Not if a
    // correct URL names that file too: then the other host's sitemap is a different one.
    const taken = new Set(resolved.flatMap(({ source }) => (typeof source === 'string' ? [] : sourceKey(source))));
    for (const one of resolved) {
      const address = typeof one.source === 'string' ? parseAddress(one.mention.url) : undefined;
      const path = address && findByPath(site, address);
      if (path === undefined || isScript(path) || isTaken(path) || taken.has(sourceKey({ path }))) continue;
      taken.add(sourceKey({ path }));
      one.source = { site, path, url: address?.href, mention: one.mention };
    }
    return resolved;
  }

  #resolve(mention: Mention, from: SitemapSource): SitemapSource | string {
    const { site } = from;
    if (site.given) {
      const named = parseAddress(mention.url);
      const found = findGiven(named?.path ?? mention.url, from, this.sites);
      return typeof found === 'string' ? found : { ...found, url: named?.href, mention };
    }
    const isRelative = mention.url !== '' && !/^\W?[a-z][a-z\d+.-]*:/i.test(mention.url);
    const fromUrl = isRelative && (from.url ?? (from.path === undefined ? undefined : urlOfPath(site, from.path)));
    const address = fromUrl ? resolveAddress(mention.url, fromUrl) : parseAddress(mention.url);
    if (!address) {
      const path = isRelative ? this.#relativePath(mention.url, from) : undefined;
      return path === undefined ? 'its address is not an http(s) URL' : { site, path, mention };
    }

    const url = this.access.web.toPublic(address.href);
    // Only a local file can lead to another. A remote one reaches folders through the map alone.
    if (from.path !== undefined && !this.#isMappedBelow(url, site)) {
      const local = this.#localFile(url, site, from.path);
      if (local?.site.kind === 'folder' && isFile(local.path) && isScript(local.path ?? '')) {
        const reason = 'a script writes it, which only a server can run (--start can run yours)';
        return { site, url, mention, answer: { kind: 'unchecked', code: 'needs-server', reason } };
      }
      const served = local?.site.host && sitemapAsServed(local.site, url, isFile(local.path) ? local.path : undefined);
      if (served) return { ...served, mention };
      if (local) return { ...local, url, mention };
      // It is under the base URL but would lead out of the folder, so the folder has no such file.
      const { directory, directoryUrl } = site;
      if (directory !== undefined && directoryUrl !== undefined && url.startsWith(directoryUrl)) {
        return { site, url, mention, answer: FolderSite.plain(directory).get(url, directoryUrl, 0) };
      }
    }
    if (this.access.web.reach(url)) return { site, url, mention };
    const { origin } = address;
    const named = [site.target, site.baseUrl ?? ''].flatMap((own) => parseAddress(own)?.origin ?? []);
    if (site.kind !== 'file' && isStrayPrivate(origin, new Set(named)))
      return `${origin} is a private address, which no engine can reach`;
    if (this.access.offline)
      return `it is outside the base URL, and lint fetches nothing (add --map ${origin}=<folder>)`;
    const staging = parseAddress(site.target)?.origin ?? '<url or folder>';
    return `this run may not contact ${origin} (add --map ${origin}=${staging}, or --allow-host)`;
  }

  /** Whether `--map` sends this part of the folder's site elsewhere. The map then wins, as it does for pages. */
  #isMappedBelow(url: string, { kind, directoryUrl = '' }: PlannedSite): boolean {
    const prefix = this.access.web.routeOf(url)?.prefix ?? '';
    return (
      kind === 'folder' &&
      prefix !== directoryUrl &&
      url.startsWith(directoryUrl) &&
      prefix.startsWith(directoryUrl) &&
      !!this.access.web.reach(url)
    );
  }

  #localFile(
    url: string,
    own: PlannedSite,
    from: string,
  ): Pick<SitemapSource, 'site' | 'path' | 'isPlainFile'> | undefined {
    const folders = this.sites.filter(({ kind }) => kind === 'folder');
    // Where one folder is published under another's URL, the URL is the inner one's.
    const depth = ({ directoryUrl = '' }: PlannedSite): number => (own.kind === 'folder' ? directoryUrl.length : 0);
    const sites = [...new Set([own, ...folders])].sort((a, b) => depth(b) - depth(a));
    const likeliest = sites.find(({ directoryUrl }) => directoryUrl !== undefined && url.startsWith(directoryUrl));
    if (likeliest?.folder !== undefined && !url.includes('?')) {
      const path = this.#filesIn(likeliest.folder).find(`/${url.slice(likeliest.directoryUrl?.length)}`);
      if (path !== undefined) return { site: likeliest, path, isPlainFile: true };
    }
    const places = sites.flatMap((site) => {
      const path = pathUnder(site, url);
      return path === undefined ? [] : { site, path };
    });
    const found = places.find(({ path }) => isFile(path));
    if (found || own.kind !== 'file') return found ?? places[0];

    const beside = fileUnder(dirname(from), withoutQuery(url).replace(/.*\//, ''));
    if (beside !== undefined && isFile(beside) && resolve(beside) !== resolve(from)) {
      if (!this.#takenFor.has(beside)) this.#takenFor.set(beside, url);
      if (this.#takenFor.get(beside) === url) return { site: own, path: beside };
    }
    if (this.access.web.reach(url)) return undefined;
    const { origin, pathname } = new URL(url);
    const path = own.directoryUrl?.startsWith(`${origin}/`) ? fileUnder(dirname(from), pathname) : undefined;
    return places[0] ?? (path === undefined ? undefined : { site: own, path });
  }

  /** For a relative address in a file whose own public URL is unknown. */
  #relativePath(reference: string, { site, path }: SitemapSource): string | undefined {
    if (site.directory === undefined || path === undefined) return undefined;
    const from = relative(site.directory, path).split(/[/\\]/).map(encodeURIComponent).join('/');
    const target = URL.parse(reference, `https://directory.invalid/${from}`);
    return target?.host === 'directory.invalid' ? fileUnder(site.directory, target.pathname) : undefined;
  }
}
