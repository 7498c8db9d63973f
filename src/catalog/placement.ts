import { Counter } from '../model/counter.js';
import type { SkipReason } from '../model/generate-result.js';
import { type Layout, type LayoutGroup, valueForType } from '../model/layout.js';
import { Column } from '../store/column.js';
import { parseFileTemplate } from './layout.js';
import type { Selection } from './selection.js';
import type { RecordSite } from './sites.js';
import type { RowTraits } from './traits.js';

/** The rows that go under one file name on one site, such as `Rolex`, before they are split for size. */
export interface GroupRows {
  site: RecordSite;
  group: LayoutGroup;
  /** The brand, series or type that fills the placeholder of the group's name. */
  value: string;
  /** A typed array, so that collecting garbage does not slow down as the site grows. */
  rows: Int32Array;
}

type GrowingRows = GroupRows & { count: number };

export interface Placement {
  groupRows: GroupRows[];
  /** 1 for a row that some group holds. */
  listed: Column;
  /** By row: the priority that a `promote` group gives it in every file. */
  promoted: Map<number, number>;
  /** Distinct URLs by site id. */
  urls: Counter;
}

/**
 * Decides which rows are listed and in which groups, and adds every record that is not to `skipped`. Where a group has
 * room for only some of the rows that are equally new, those come first for which `isPreferred` holds.
 */
export function placeRows(
  selection: Selection,
  layout: Layout,
  skipped = new Counter<SkipReason>(),
  isPreferred: (row: number, group: LayoutGroup) => boolean = () => false,
): Placement {
  const groupRows = sortIntoGroups(selection, layout);
  const listed = new Column(Uint8Array);
  const promoted = new Map<number, number>();
  for (const placed of groupRows) {
    const { newest, promote, priority } = placed.group;
    if (newest !== undefined)
      placed.rows = keepNewest(placed.rows, newest, selection, (row) => isPreferred(row, placed.group));
    for (const row of placed.rows) {
      listed.set(row, 1);
      const raised = promote ? valueForType(priority, selection.traitsAt(row).type) : undefined;
      if (raised !== undefined && !promoted.has(row)) promoted.set(row, raised);
    }
  }
  const urls = new Counter();
  for (let row = 0; row < selection.size; row++) {
    const { site, role } = selection.traitsAt(row);
    if (listed.get(row)) urls.add(site.id);
    // A record with two rows is counted at its second. A `passedOver` row was counted when it was read.
    else if (role !== 'copy' && role !== 'passedOver') skipped.add(selection.reasonToSkip(row) ?? 'outsideWindow');
  }
  return { groupRows, listed, promoted, urls };
}

function sortIntoGroups(selection: Selection, { groups }: Layout): GroupRows[] {
  const lists = new Map<string, GrowingRows>();
  const findLists = (traits: RowTraits): GrowingRows[] =>
    groups.flatMap((group, index) => {
      if (!traits.groups.includes(index)) return [];
      const { field } = parseFileTemplate(group);
      const value = field ? traits[field] : '';
      const key = `${traits.site.id}\0${traits.site.baseUrl}\0${index}\0${value}`;
      const list = lists.get(key) ?? { site: traits.site, group, value, rows: new Int32Array(), count: 0 };
      lists.set(key, list);
      return list;
    });
  const listsByTraits = new Map(selection.traits.all.map((traits) => [traits, findLists(traits)]));
  const forEachPlace = (visit: (list: GrowingRows, row: number) => void): void => {
    for (let row = 0; row < selection.size; row++) {
      if (selection.reasonToSkip(row)) continue;
      for (const list of listsByTraits.get(selection.traitsAt(row)) ?? []) visit(list, row);
    }
  };
  // Counting first spares an ordinary array, which takes five times the memory as it grows.
  forEachPlace((list) => list.count++);
  for (const list of lists.values()) [list.rows, list.count] = [new Int32Array(list.count), 0];
  forEachPlace((list, row) => (list.rows[list.count++] = row));
  return [...lists.values()]
    .filter(({ count }) => count > 0)
    .sort(
      (a, b) =>
        groups.indexOf(a.group) - groups.indexOf(b.group) || (a.value < b.value ? -1 : Number(a.value > b.value)),
    );
}

/** Newest first; among equals, the preferred and then the first in the input. */
function keepNewest(
  rows: Int32Array,
  count: number,
  { publishedAt }: Selection,
  isPreferred: (row: number) => boolean,
): Int32Array {
  const times = Float64Array.from(rows, (row) => publishedAt.get(row)).sort();
  const oldest = times[Math.max(0, times.length - count)] ?? 0;
  return rows
    .filter((row) => publishedAt.get(row) >= oldest)
    .sort((a, b) => publishedAt.get(b) - publishedAt.get(a) || Number(isPreferred(b)) - Number(isPreferred(a)) || a - b)
    .slice(0, count);
}
