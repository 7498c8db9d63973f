import { isAbsolute, relative, sep } from 'node:path';
import type { Listing } from '../../model/listing.js';
import type { Site } from '../../model/sitemap-file.js';
import { hasHttpScheme, resolveAddress } from '../../model/url.js';
import { listReadFiles, type SitemapSet } from '../../sitemaps/sitemap-set.js';
import { Dictionary } from '../../store/dictionary.js';
import type { Database } from './database.js';
import { Inserter } from './inserter.js';

/** Writes the listings, and the sites, files and robots.txt that they belong to. The occurrences must be in. */
export function recordSet(database: Database, set: SitemapSet, logged: ReadonlySet<string>): void {
  const own = set.sites.filter(({ reference }) => !reference);
  const [sites, files] = [new Dictionary(), new Dictionary()];
  for (const { baseUrl } of own) if (baseUrl !== undefined) sites.idOf(baseUrl);
  for (const { location } of set.files) files.idOf(location);
  recordListings(database, set, sites, files);

  const siteRows = sites.words.map((url, id) => {
    const same = own.filter(({ baseUrl }) => baseUrl === url);
    const whole = same.some((site) => site.whole);
    return { id, url, own: same.length > 0, whole, logged: logged.has(new URL(url).origin) };
  });
  Inserter.addAll(database, 'sites', siteRows);
  const robotsRows = [...new Set(sites.words.map((url) => new URL(url).origin))].flatMap((origin) => {
    const file = set.access.robots.peek(origin);
    return file ? { origin, file } : [];
  });
  Inserter.addAll(database, 'robots', robotsRows);

  const read = new Set(listReadFiles(set));
  for (const location of read) files.idOf(location);
  const named = database.all<{ sitemap: string }>('SELECT DISTINCT sitemap FROM run.occurrences WHERE sitemap NOTNULL');
  for (const { sitemap } of named) files.idOf(sitemap);
  // Where a lone file is served is unknown. Its name at the root of its site is the likeliest place.
  const urls = new Map(
    set.files.map(({ location, url, name, site }) => [
      location,
      url ?? (site.baseUrl && site.baseUrl + encodeURIComponent(name)),
    ]),
  );
  const fileRows = files.words.map((location, id) => {
    return { id, location, url: urls.get(location) ?? findPublicUrl(location, own), read: read.has(location) };
  });
  Inserter.addAll(database, 'files', fileRows);
  // So that a fault of dist/sitemap.xml is known again in the sitemap of the live site.
  database.exec(`UPDATE run.occurrences SET place = coalesce((SELECT url FROM run.files WHERE location = sitemap), place)
    WHERE url IS NULL`);
}

function recordListings(database: Database, { store }: SitemapSet, sites: Dictionary, files: Dictionary): void {
  const listings = new Inserter(database, 'listings');
  const alternates = new Inserter(database, 'alternates');
  const templates = new Dictionary();
  const bases = sites.words.toSorted((a, b) => b.length - a.length);
  const siteOf = ({ href, origin }: Listing): string => bases.find((base) => href.startsWith(base)) ?? `${origin}/`;

  for (const listing of store.listings()) {
    const site = sites.idOf(siteOf(listing));
    listings.add({
      listing,
      site,
      template: templates.idOf(listing.template),
      file: files.idOf(listing.file.location),
    });
    for (const link of listing.alternates) alternates.add({ id: listing.id, link, target: link.target, onPage: false });
  }
  for (const table of [listings, alternates]) table.flush();
  Inserter.addAll(database, 'templates', templates.words.entries());
}

/** For a file that is not among the sitemaps, such as robots.txt. */
function findPublicUrl(location: string, sites: readonly Site[]): string | undefined {
  if (hasHttpScheme(location)) return location;
  for (const { folder, baseUrl } of sites) {
    if (folder === undefined || baseUrl === undefined) continue;
    const path = relative(folder, location);
    if (!path.startsWith('..') && !isAbsolute(path))
      return resolveAddress(`./${path.replaceAll(sep, '/')}`, baseUrl)?.href;
  }
  return undefined;
}
