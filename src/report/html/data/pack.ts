import { gzipSync } from 'node:zlib';
import { sum } from '../../../model/counter.js';
import type { Result } from '../../../model/result.js';
import type { RunDetails } from '../../../results/details.js';
import type { CauseWording } from '../../causes.js';
import type { Census } from './census.js';
import type { List } from './format.js';
import type { Lists } from './lists.js';
import { TableBuilder } from './table-builder.js';
import { UrlTable } from './url-table.js';

/** How much one report may hold. */
export interface Room {
  /** The size of the compressed data. With the page around it, the file stays under 10 MB. */
  bytes: number;
  /** Rows of lists: findings and changes. */
  rows: number;
  /** Listed URLs that are in no list. */
  otherUrls: number;
}

/** What a browser opens within seconds, and what a mail server lets through. */
export const ROOM: Room = { bytes: 9_000_000, rows: 500_000, otherUrls: 250_000 };

interface Packed {
  table: UrlTable;
  /** Undefined without a page table. */
  census: Census | undefined;
  /** The head and then the further URLs, each as gzipped JSON in Base64. */
  blocks: string[];
}

/** Takes as much as there is room for: first the causes, then old URLs, side effects and changes, and last sound URLs. */
export function pack(
  result: Result,
  wording: CauseWording,
  lists: Lists,
  details: RunDetails | undefined,
  room = ROOM,
): Packed {
  const hasPageTable = details?.listedPages !== undefined;
  const builder = new TableBuilder(lists.all, hasPageTable, room.otherUrls);
  const places = shareRows(lists.all, room.rows);
  for (const [list, row] of lists.rows()) {
    const left = places[list] ?? 0;
    if (left > 0) builder.addRow(list, row);
    else builder.skipRow(list, row);
    places[list] = left - 1;
  }
  for (const page of details?.listedPages?.() ?? []) builder.addPage(page);
  for (const url of details?.searchedUrls?.() ?? []) builder.addSearched(url);
  const head = builder.finish(result, wording);
  const blocks = [compress(head)];
  let bytes = sum(blocks, ({ length }) => length);
  const rows = head.entries.list.length;
  if (bytes > room.bytes && rows > 0 && room.rows > 0) {
    const fewer = Math.floor(Math.min(rows, room.rows) * (room.bytes / bytes) * 0.9);
    return pack(result, wording, lists, details, { ...room, rows: fewer });
  }
  for (const pages of builder.more) {
    const block = compress(pages);
    if ((bytes += block.length) > room.bytes) break;
    blocks.push(block);
  }
  const table = new UrlTable(head, builder.more.slice(0, blocks.length - 1));
  return { table, census: hasPageTable ? builder.census : undefined, blocks };
}

/** By list: how many rows it may have. The short lists stay whole, and the long ones share what is left evenly. */
function shareRows(lists: readonly List[], room: number): number[] {
  const tierOf = ({ kind, verdict }: List): number => (kind === 'cause' ? 0 : verdict ? 1 : 2);
  const caps = [0, 1, 2].map((tier) => {
    const totals = lists.filter((list) => tierOf(list) === tier).map(({ total }) => total);
    return findCap(totals, room - sum(lists, (list) => (tierOf(list) < tier ? list.total : 0)));
  });
  return lists.map((list) => caps[tierOf(list)] ?? 0);
}

/** The most rows that any list may keep, so that lists of these lengths together fit into the room. */
function findCap(totals: number[], room: number): number {
  let left = Math.max(0, room);
  for (const [at, total] of totals.sort((a, b) => a - b).entries()) {
    const even = Math.floor(left / (totals.length - at));
    if (total > even) return even;
    left -= total;
  }
  return Math.max(0, room);
}

function compress(value: unknown): string {
  return gzipSync(JSON.stringify(value)).toString('base64');
}
