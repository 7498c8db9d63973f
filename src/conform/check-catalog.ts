import { setImmediate } from 'node:timers/promises';
import type { UnlistableRecord } from '../checks/catalog/facts.js';
import { placeOf } from '../checks/report.js';
import type { CheckRunner } from '../findings/check-runner.js';
import { RowStore } from '../generate/plan/row-store.js';
import type { Listing } from '../model/listing.js';
import { describePlace } from '../records/batch.js';
import type { SitemapSet } from '../sitemaps/sitemap-set.js';
import { Spool } from '../store/spool.js';
import { ExpectedFiles } from './expected-files.js';
import { type ExpectedSuite, findRow, planExpectedSuite } from './expected-suite.js';
import type { ConformOptions } from './options.js';
import { PageChecklist } from './page-checklist.js';
import { ValueComparer } from './value-comparer.js';

/** The comparison pauses after this many listings, so that Ctrl-C is noticed. */
const LISTINGS_A_TURN = 50_000;

/** Compares the sitemaps with the suite that `generate` would write from the catalogue. */
export async function checkCatalog(
  catalog: string,
  set: SitemapSet,
  checks: CheckRunner,
  options: ConformOptions,
): Promise<((href: string) => boolean) | undefined> {
  const store = new RowStore(new Spool());
  try {
    const expected = await planExpectedSuite(catalog, store, set, checks, options);
    checks.coverage.have('catalog');
    await compare(expected, set, checks, options.signal);
  } catch (error) {
    if (options.signal?.aborted) return undefined;
    throw error;
  } finally {
    store.spool.close();
  }
  if (!store.traits.all.some(({ status }) => status === 'archived')) return undefined;
  return (href) => {
    const row = findRow(store, href);
    return row >= 0 && store.traitsAt(row).status === 'archived';
  };
}

async function compare(
  expected: ExpectedSuite,
  set: SitemapSet,
  checks: CheckRunner,
  signal?: AbortSignal,
): Promise<void> {
  const { store, placement, layout } = expected;
  const judge = checks.judge('record');
  const checklist = new PageChecklist(set, expected, new ExpectedFiles(expected), judge);
  const values = new ValueComparer(expected, (listing, difference) =>
    judge({ kind: 'different', difference }, placeOf(listing)),
  );
  const wantsValues = checks.needs.has('record-values');
  // Lines of text and the items of a feed cannot carry a record's values.
  const hasValues = ({ kind, isAdded }: Listing['file']): boolean => kind === 'urlset' && !isAdded && wantsValues;

  for (const listing of set.store.listings(({ isAdded }) => !isAdded)) {
    if (listing.id % LISTINGS_A_TURN === LISTINGS_A_TURN - 1) {
      await setImmediate();
      signal?.throwIfAborted();
    }
    const row = findRow(store, listing.href);
    if (row < 0 || !placement.listed.get(row)) {
      const record = row < 0 ? undefined : describeUnlistable(store, row);
      judge({ kind: 'unwanted', record }, placeOf(listing));
      if (record?.reason === 'unmatched' || record?.reason === 'outsideWindow') checklist.markUngrouped(listing, row);
      continue;
    }
    const file = checklist.mark(listing, row);
    if (!hasValues(listing.file)) continue;
    if (!layout) values.compareStated(listing, row);
    else if (file) values.compareInFile(listing, row, file);
  }
  for (const listing of values.isAnyLacked ? set.store.listings(hasValues) : []) {
    const row = findRow(store, listing.href);
    if (row >= 0) values.reportLacking(listing, row);
  }
  checklist.reportAbsences(checks.coverage);
}

function describeUnlistable(store: RowStore, row: number): UnlistableRecord {
  return {
    place: describePlace(store.placeOf(row)),
    // A row that no group took and that has no reason was not new enough for the only group that it fits.
    reason: store.reasonToSkip(row) ?? 'outsideWindow',
    canonical: store.traitsAt(row).role === 'copy' ? store.readHref(row + 1) : undefined,
  };
}
