import { statSync } from 'node:fs';
import { type Placement, placeRows } from '../catalog/placement.js';
import type { CoverageLog } from '../findings/coverage-log.js';
import { collectRows } from '../generate/collect.js';
import { GenerateFindings } from '../generate/findings.js';
import { openRecords } from '../generate/open-records.js';
import { linkAlternates } from '../generate/plan/link-alternates.js';
import type { RowStore } from '../generate/plan/row-store.js';
import { DROPPED_VALUE, INVALID_RECORD, LISTED_WITHOUT } from '../generate/prepare/preparer.js';
import type { GenerateSettings } from '../generate/settings.js';
import { locateLanguageSuites } from '../generate/suite-location.js';
import { UsageError } from '../model/errors.js';
import { pageChooser } from '../model/glob.js';
import type { Layout, LayoutGroup } from '../model/layout.js';
import { hasHttpScheme } from '../model/url.js';
import { counted } from '../model/wording.js';
import { describePlace } from '../records/batch.js';
import { encodedStrictly } from '../records/urls.js';
import type { SitemapSet } from '../sitemaps/sitemap-set.js';
import { Column } from '../store/column.js';
import type { ConformOptions } from './options.js';

const INVALID_ADVICE = 'Mend the catalogue, or leave such records out with --skip-invalid.';

/** What `generate` knows just before it cuts the groups into files. */
export interface ExpectedSuite {
  store: RowStore;
  placement: Placement;
  settings: GenerateSettings;
  /** Undefined when the options name none. The rows are then placed as `generate` would by default. */
  layout: Layout | undefined;
  /** An entry may have a date that its record lacks, kept from an earlier suite. */
  keepsDates: boolean;
}

/** The row that decides for a listed URL, or -1. */
export function findRow(store: RowStore, href: string): number {
  return store.findRow(encodedStrictly(href));
}

/** Takes the catalogue through the stages of `generate`, and writes nothing. */
export async function planExpectedSuite(
  catalog: string,
  store: RowStore,
  set: SitemapSet,
  { now, coverage }: { now: number; coverage: CoverageLog },
  given: ConformOptions,
): Promise<ExpectedSuite> {
  const options = adaptOptions(catalog, given);
  const read = set.sites.filter(({ reference }) => !reference);
  const baseUrls = new Set(read.flatMap(({ baseUrl }) => baseUrl ?? []));
  const { settings, prepared, remarks } = await openRecords(catalog, options, {
    // Only built pages look there, for the dates that earlier runs gave them.
    out: read[0]?.folder ?? options.out ?? catalog,
    now,
    comparing: { statedOnly: options.layout === undefined, skipInvalid: options.skipInvalid ?? false },
    knownSites: [...baseUrls].map((baseUrl) => ({ id: '', baseUrl })),
  });
  const findings = new GenerateFindings(1);
  await collectRows(store, prepared, findings, options, INVALID_ADVICE);
  noteUnusable(findings, coverage);
  for (const { message } of remarks.warnings) coverage.note(`${message}.`);
  const { only } = options;
  if (only?.include ?? only?.exclude) excludeUnlisted(store, set, pageChooser(only));

  const { layout, byLanguage } = settings;
  const placement = placeRows(store, layout, undefined, preferListed(store, set, layout));
  const used = store.traits.all.map(({ site }) => site);
  const sites = byLanguage ? locateLanguageSuites(used, settings.sites).map(({ site }) => site) : settings.sites;
  linkAlternates({ store, placement, findings, sites, byLanguage });
  const keepsDates = options.keepDates ?? options.lastmod === 'git';
  return { store, placement, settings, layout: options.layout === undefined ? undefined : layout, keepsDates };
}

function adaptOptions(catalog: string, options: ConformOptions): ConformOptions {
  if (hasHttpScheme(catalog)) throw new UsageError('--catalog takes a file, not a URL. Download the catalogue first.');
  // A config may have `from` for generate, which reads pages, and a file of records for the checks.
  const isFolder = statSync(catalog, { throwIfNoEntry: false })?.isDirectory() ?? false;
  const from = options.from === 'site' || (options.from === 'html' && !isFolder) ? 'records' : options.from;
  // Without a layout, what only the config would add to an entry is not expected of it.
  const unstated = options.layout === undefined && { imageLicense: undefined, publication: undefined };
  return { ...options, ...unstated, from, maxExamples: 1 };
}

/** A page that the flags of an audit leave out is right whether it is listed or not. */
function excludeUnlisted(store: RowStore, set: SitemapSet, isChosen: (url: string) => boolean): void {
  const listed = new Column(Uint8Array);
  for (const { href } of set.store.listings()) {
    const row = findRow(store, href);
    if (row >= 0) listed.set(row, 1);
  }
  for (let row = 0; row < store.size; row++)
    if (!listed.get(row) && !store.reasonToSkip(row) && !isChosen(store.readHref(row))) store.exclude(row);
}

/** A group of the newest pages may have room for only some that are equally new. Whichever the sitemap lists is right. */
function preferListed(store: RowStore, set: SitemapSet, layout: Layout): (row: number, group: LayoutGroup) => boolean {
  const listed = new Map(layout.groups.map((group) => [group.file, new Set<number>()]));
  for (const { href, file } of set.store.listings(({ group }) => group?.newest !== undefined))
    listed.get(file.group?.file ?? '')?.add(findRow(store, href));
  return (row, group) => listed.get(group.file)?.has(row) ?? false;
}

function noteUnusable(findings: GenerateFindings, coverage: CoverageLog): void {
  for (const { check, count, examples } of findings.list()) {
    const [first] = examples;
    if (!first || (check !== INVALID_RECORD && check !== DROPPED_VALUE)) continue;
    const what = check === INVALID_RECORD ? counted(count, 'invalid record') : counted(count, 'unusable value');
    const problem = first.message.replace(LISTED_WITHOUT, '');
    coverage.note(`${what} of the catalogue left out, first at ${describePlace(first)}: ${problem}`);
  }
}
