import { ROOT_GROUP } from '../../catalog/layout.js';
import type { GroupRows } from '../../catalog/placement.js';
import type { LayoutGroup } from '../../model/layout.js';
import { LIMITS } from '../../model/limits.js';
import { PIECE } from '../prepare/pieces.js';
import type { GenerateState } from '../state.js';
import type { SuiteLocation } from '../suite-location.js';
import { URLSET_END, urlsetStart, USES } from '../xml.js';
import { findAddedSitemaps } from './added-sitemaps.js';
import { FileNames, numberFileName } from './file-names.js';
import { type IndexedFile, planIndexes } from './indexes.js';
import type { PlannedFile } from './planned-file.js';
import type { RowStore } from './row-store.js';
import { splitIntoFiles } from './split.js';
import { UrlsetRenderer } from './urlset-renderer.js';

/** The sitemaps and indexes of one site. */
export interface Suite {
  location: SuiteLocation;
  files: PlannedFile[];
  /** The URLs that robots.txt is to name. */
  roots: string[];
  /** The urlsets that an index names. The index is rendered with the dates that they have by then. */
  children: IndexedFile[];
  /** The URLs of other programs' sitemaps, which it names too. */
  added: string[];
}

interface Urlset {
  name: string;
  group: LayoutGroup;
  rows: Int32Array;
  renderer: UrlsetRenderer;
}

/** Plans the files of one site. */
export function planSuite(location: SuiteLocation, state: GenerateState): Suite {
  const children = planUrlsets(location, state);
  const urlset = (name: string, { rows, renderer }: Urlset): PlannedFile => ({
    path: `${location.folder}${name}.xml`,
    kind: 'urlset',
    entries: rows.length,
    gzip: true,
    content: () => renderer.render(rows, state.prolog),
  });
  const texts = state.options.text ? planTextFiles(location, children, state) : [];
  const [only, another] = children;
  const added = findAddedSitemaps(location, state);
  if (only?.group.file === ROOT_GROUP && !another && added.length === 0) {
    const files = [urlset(ROOT_GROUP, only), ...texts];
    return { location, files, roots: [`${location.url}sitemap.xml`], children: [], added };
  }
  const dated = children.map(({ name, rows }) => ({ name, lastmod: newestLastmod(rows, state.store) }));
  const indexes = planIndexes(location, dated, added, state.prolog, state.maxBytes);
  return {
    location,
    files: [...children.map((child) => urlset(child.name, child)), ...texts, ...indexes.files],
    roots: indexes.roots,
    children: dated,
    added,
  };
}

function planUrlsets(location: SuiteLocation, state: GenerateState): Urlset[] {
  const { store, layout, placement, maxEntries } = state;
  const bytes = state.maxBytes - state.prolog.length - urlsetStart(USES.all).length - URLSET_END.length;
  const capacity = { entries: maxEntries, bytes, news: LIMITS.news };
  const names = new FileNames(layout, state.brandFiles);
  const ofSite = placement.groupRows.filter(({ site }) => site.id === location.site.id);
  return layout.groups.flatMap((group) => {
    const renderer = new UrlsetRenderer(store, group, placement.promoted);
    const own = ofSite.filter((placed) => placed.group === group);
    const values = own.map(({ value }) => value);
    const groupNames = names.forGroup(group, values);
    const numberedFiles = (name: string, parts: Int32Array[]): Urlset[] =>
      parts.map((rows, index) => ({ name: numberFileName(name, group, index + 1), group, rows, renderer }));
    return own.flatMap((placed) => {
      const name = groupNames.get(placed.value) ?? group.file;
      const parts = splitIntoFiles(placed.rows, capacity, renderer);
      if (parts.length === 1 || !group.splitBy) return numberedFiles(name, parts);
      const bySeries = rowsBySeries(placed, store);
      return [...names.forSeries(name, [...bySeries.keys()])]
        .sort(([, a], [, b]) => (a < b ? -1 : 1))
        .flatMap(([series, seriesName]) =>
          numberedFiles(seriesName, splitIntoFiles(Int32Array.from(bySeries.get(series) ?? []), capacity, renderer)),
        );
    });
  });
}

function rowsBySeries({ rows }: GroupRows, store: RowStore): Map<string, number[]> {
  const bySeries = new Map<string, number[]>();
  for (const row of rows) {
    const series = store.readPiece(row, PIECE.series);
    if (!bySeries.get(series)?.push(row)) bySeries.set(series, [row]);
  }
  return bySeries;
}

/** A child's date in the index on a first run. Unlike the time of the run, it makes the output reproducible. */
function newestLastmod(rows: Int32Array, store: RowStore): string | undefined {
  const newest = rows.reduce((best, row) =>
    store.writtenLastmod.get(row) > store.writtenLastmod.get(best) ? row : best,
  );
  return store.readLastmod(newest) || undefined;
}

/** The text sitemaps, which list each live URL once and leave out the archived pages. */
function planTextFiles(
  location: SuiteLocation,
  children: Urlset[],
  { store, maxEntries, maxBytes }: GenerateState,
): PlannedFile[] {
  const all = Int32Array.from(children.flatMap(({ group, rows }) => (group.archived ? [] : [...rows]))).sort();
  const live = all.filter((row, index) => row !== all[index - 1]);
  const parts = splitIntoFiles(
    live,
    { entries: maxEntries, bytes: maxBytes },
    {
      byteLength: (row) => store.pieceLength(row, PIECE.loc),
      urlHash: (row) => store.cutHash.get(row),
    },
  );
  return parts.map((rows, index) => ({
    path: `${location.folder}sitemap${index === 0 ? '' : index + 1}.txt`,
    kind: 'text',
    entries: rows.length,
    content: () => [Buffer.from(Array.from(rows, (row) => `${store.readHref(row)}\n`).join(''))],
  }));
}
