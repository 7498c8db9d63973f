import type { Result } from '../../model/result.js';
import type { RunDetails } from '../../results/details.js';
import type { CauseWording } from '../causes.js';
import { type Content, type Markup, markup } from '../markup.js';
import type { Census } from './data/census.js';
import type { List } from './data/format.js';
import type { Lists } from './data/lists.js';
import type { FilteredRows } from './data/selection.js';
import type { UrlTable } from './data/url-table.js';
import { FIRST_ROWS, headline, isShown, listRows, shareCell } from './views/list.js';

/** How many rows all lists together have before the script runs. It keeps the page small however many causes there are. */
const PRINTED_ROWS = 1200;

/** What the sections of a report are made from. */
export interface Context {
  result: Result;
  wording: CauseWording;
  /** Undefined when the report is made from the result alone. */
  details: RunDetails | undefined;
  lists: Lists;
  table: UrlTable;
  census: Census | undefined;
  /** The rows with no filter on. */
  selection: FilteredRows;
}

interface Placing {
  open?: boolean;
  /** The list is its finding's only one, so the finding's heading already shows the share. */
  isOnly?: boolean;
  before?: Content;
  after?: Content;
}

/** One list with its first rows, which the script fills anew for each filter. Nothing for an empty one. */
export function listBlock(
  { table, selection }: Context,
  id: number,
  { open, isOnly, before, after }: Placing = {},
): Markup | false {
  if (!isShown(table, selection, id)) return false;
  const list = table.head.lists[id] as List;
  const limit = Math.min(FIRST_ROWS, Math.ceil(PRINTED_ROWS / table.held.filter(Boolean).length));
  const detail =
    list.kind === 'effect'
      ? markup`<small>Side effect · <code>${list.check}</code></small>`
      : list.spread && markup`<small class="unfiltered">${list.spread}</small>`;
  return markup`<details class="list ${list.kind}" id="list-${id}" data-list="${id}"${open && markup` open`}>
<summary><span class="title"><span class="headline">${headline(table, selection, id)}</span>${detail}</span>${!isOnly && shareCell(list)}</summary>
<div class="inner">${before}<div class="held">${listRows(table, selection, id, limit)}</div>${after}</div></details>`;
}
