import { ROOT_GROUP } from '../catalog/layout.js';
import type { RecordSite } from '../catalog/sites.js';
import type { RecordFault } from '../checks/catalog/facts.js';
import type { Misplacement } from '../checks/layout/facts.js';
import { type Place, placeOf } from '../checks/report.js';
import type { CoverageLog } from '../findings/coverage-log.js';
import type { LayoutGroup } from '../model/layout.js';
import type { Listing } from '../model/listing.js';
import type { SitemapFile } from '../model/sitemap-file.js';
import { counted } from '../model/wording.js';
import { describePlace } from '../records/batch.js';
import type { SitemapSet } from '../sitemaps/sitemap-set.js';
import { Column } from '../store/column.js';
import { type ExpectedFile, type ExpectedFiles, siteKey } from './expected-files.js';
import type { ExpectedSuite } from './expected-suite.js';
import { CatalogScope } from './scope.js';
import { isSearched } from './suites.js';

/** Bits for a row: some file lists it; it was reported as being in the wrong main file; `#reportSite` has counted it. */
const MARK = { listed: 1, strayed: 2, settled: 4 };

/** Ticks off each expected page as a file lists it, and reports those in the wrong file or in none. */
export class PageChecklist {
  readonly #scope: CatalogScope;
  readonly #marks = new Column(Uint8Array);
  /** For each group, by row: 1 once the right file has listed it. */
  readonly #present: Map<LayoutGroup, Column>;
  /** A cache for the file that is being read: the expected file that it corresponds to, by the site of its rows. */
  #current: { file?: SitemapFile; bySite: Map<RecordSite, ExpectedFile | undefined> } = { bySite: new Map() };

  constructor(
    private readonly set: SitemapSet,
    private readonly expected: ExpectedSuite,
    private readonly files: ExpectedFiles,
    private readonly judge: (fault: RecordFault, place?: Place) => void,
  ) {
    this.#scope = new CatalogScope(set, expected);
    this.#present = new Map(expected.settings.layout.groups.map((group) => [group, new Column(Uint8Array)]));
    // A file counts as there even if it lists none of its pages.
    for (const file of expected.layout ? set.files.filter(({ twinOf }) => !twinOf) : []) {
      const site = this.#scope.findSiteOf(file);
      if (site) this.#identify(site, file);
    }
  }

  /** For a row that is to be listed. Gives the expected file that the entry is to be compared by, if there is one. */
  mark(listing: Listing, row: number): ExpectedFile | undefined {
    const { file } = listing;
    const { site, status } = this.expected.store.traitsAt(row);
    this.#scope.markListed(site);
    this.#setMark(row, MARK.listed);
    if (!this.expected.layout || file.kind !== 'urlset') return undefined;
    if (!file.group) {
      // The file itself is reported as not belonging to the layout, so its entries are not reported again.
      this.#setMark(row, MARK.strayed);
      return this.files.findHome(row);
    }
    const own = this.#findExpected(file, site);
    if (own && this.files.findHolder(row, own.group) === own) {
      this.#present.get(own.group)?.set(row, 1);
      return own;
    }
    // `archive/leak` reports an archived page in a live file.
    if (status === 'archived' && !file.archive) return undefined;
    if (!file.group.also) this.#setMark(row, MARK.strayed);
    this.#reportStray(listing, row);
    return undefined;
  }

  /** For a row that no group of the layout takes. */
  markUngrouped(listing: Listing, row: number): void {
    if (this.expected.layout) this.#reportStray(listing, row);
  }

  /** Call once every listing has been marked. */
  reportAbsences(coverage: CoverageLog): void {
    const partial = this.#explainPartialRead(coverage);
    if (partial !== undefined) {
      coverage.havePartly('absent-records', partial);
      return;
    }
    const bySite = new Map<string, ExpectedFile[]>();
    for (const file of this.files.all)
      if (!bySite.get(siteKey(file.site))?.push(file)) bySite.set(siteKey(file.site), [file]);
    let elsewhere = 0;
    for (const files of bySite.values()) elsewhere += this.#reportSite(files);
    if (elsewhere > 0)
      coverage.skipPartly('catalog/missing', `${counted(elsewhere, 'record')} on sites whose sitemaps were not read`);
  }

  #explainPartialRead(coverage: CoverageLog): string | undefined {
    if (coverage.unreadSitemaps.length > 0) return 'a page may be in a sitemap that was not read';
    const { sites, files } = this.set;
    const isPart = ({ group, name }: SitemapFile): boolean => group !== undefined && !name.startsWith(`${ROOT_GROUP}.`);
    const isLone = sites.every((site) => site.reference || !(site.whole || isSearched(site)));
    return isLone && files.every(isPart) ? 'only a part of a suite was read' : undefined;
  }

  /** Reports the site's missing pages and files. Returns how many of its pages belong in sitemaps that were not read. */
  #reportSite(files: ExpectedFile[]): number {
    const { store, layout } = this.expected;
    const { site } = files[0] ?? {};
    if (!site) return 0;
    const state = this.#scope.stateOf(site);
    const baseUrl = this.#scope.findSuiteUrl(site);
    const count = { pages: 0, elsewhere: 0 };
    for (const row of rowsOf(files)) {
      const marks = this.#marks.get(row);
      if (marks & MARK.settled) continue;
      this.#setMark(row, MARK.settled);
      count.pages++;
      if (marks & MARK.listed || store.traitsAt(row).status !== 'published') continue;
      const url = state === 'elsewhere' ? undefined : store.readHref(row);
      if (url === undefined || (state === 'read' && !this.#scope.covers(url))) count.elsewhere++;
      else this.judge({ kind: 'unlisted', url, place: this.#placeOf(row) });
    }
    if (layout && state === 'lacking') this.#reportMisplaced({ kind: 'no-suite', baseUrl, pages: count.pages }, {});
    else if (layout && state === 'read') for (const file of files) this.#reportFile(file, baseUrl);
    return count.elsewhere;
  }

  #reportFile({ name, group, rows, found }: ExpectedFile, baseUrl: string): void {
    const { store } = this.expected;
    const present = this.#present.get(group);
    const absent = rows.filter((row) => !present?.get(row) && this.#scope.covers(store.readHref(row)));
    const [first] = absent;
    if (first === undefined) return;
    if (!found) {
      const sitemap = this.set.files.find(({ url }) => url === `${baseUrl}sitemap.xml`)?.location;
      const place = this.#placeOf(first);
      this.#reportMisplaced({ kind: 'no-file', baseUrl, file: name, pages: absent.length, place }, { sitemap });
      return;
    }
    for (const row of absent) {
      const marks = this.#marks.get(row);
      // `catalog/missing` reports a published page that is in no file, and one in a wrong file has been reported there.
      const isReported = marks & MARK.strayed || !(marks & MARK.listed || group.archived);
      if (isReported && !group.also) continue;
      const place = { url: store.readHref(row), sitemap: found.location };
      this.#reportMisplaced({ kind: 'absent', file: name, group, place: this.#placeOf(row) }, place);
    }
  }

  #reportStray(listing: Listing, row: number): void {
    const { file } = listing;
    const { store, settings } = this.expected;
    const traits = store.traitsAt(row);
    const { group } = file;
    const suite = this.#scope.findSiteOf(file);
    const isAbroad = suite !== undefined && siteKey(suite) !== siteKey(traits.site);
    const fits = group !== undefined && traits.groups.includes(settings.layout.groups.indexOf(group));
    const holder = group && this.files.findHolder(row, group);
    const home = holder ?? this.files.findHome(row);
    // The matcher leaves out a group with `hours` that the page is too old for, so only its type can tell.
    const fitsType = group?.types?.some((type) => type.toLowerCase() === traits.type) ?? true;
    const isTooOld =
      !holder && !isAbroad && (fits || (group?.hours !== undefined && (fitsType || traits.skip === 'outsideWindow')));
    this.#reportMisplaced(
      {
        kind: 'stray',
        place: this.#placeOf(row),
        listedIn: file.name,
        file: home && (isAbroad ? this.#scope.findSuiteUrl(home.site) : '') + home.name,
        tooOldFor: isTooOld ? group : undefined,
      },
      placeOf(listing),
    );
  }

  /** Undefined for a file that stands for none, or is in the suite of another site. */
  #findExpected(file: SitemapFile, site: RecordSite): ExpectedFile | undefined {
    if (this.#current.file !== file) this.#current = { file, bySite: new Map() };
    const { bySite } = this.#current;
    if (!bySite.has(site)) {
      const suite = this.#scope.findSiteOf(file);
      bySite.set(site, suite && siteKey(suite) !== siteKey(site) ? undefined : this.#identify(site, file));
    }
    return bySite.get(site);
  }

  #identify(site: RecordSite, file: SitemapFile): ExpectedFile | undefined {
    const match = this.files.identify(site, file);
    if (!match || match.file.found) return match?.file;
    match.file.found = file;
    if (match.isMisnamed)
      this.#reportMisplaced({ kind: 'misnamed', name: file.name, file: match.file.name }, { sitemap: file.location });
    return match.file;
  }

  #reportMisplaced(misplacement: Misplacement, place: Place): void {
    this.judge({ kind: 'misplaced', misplacement }, place);
  }

  #setMark(row: number, mark: number): void {
    this.#marks.set(row, this.#marks.get(row) | mark);
  }

  #placeOf(row: number): string {
    return describePlace(this.expected.store.placeOf(row));
  }
}

function* rowsOf(files: readonly ExpectedFile[]): Generator<number> {
  for (const { rows } of files) yield* rows;
}
