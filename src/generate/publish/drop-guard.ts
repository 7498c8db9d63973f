import { Sites } from '../../catalog/sites.js';
import { allowDropFlag, DropTally } from '../../checks/change/drop-tally.js';
import { urlDrop } from '../../checks/change/url-drop.js';
import { checksOf } from '../../findings/custom-checks.js';
import { Levels } from '../../findings/levels.js';
import type { GenerateResult } from '../../model/generate-result.js';
import { pageChooser } from '../../model/glob.js';
import { parseAddress } from '../../model/url.js';
import { Column } from '../../store/column.js';
import { UrlIndex } from '../../store/url-list.js';
import type { KeptDates } from '../dates/kept-dates.js';
import type { RowStore } from '../plan/row-store.js';
import type { GenerateState } from '../state.js';
import type { PreviousEntry } from './previous-suite.js';
import { type Fate, Removals } from './removals.js';

/** Runs the guards against the previous suite's entries, and offers their dates. Undefined when there are none. */
export async function compareWithPreviousSuite(
  previous: AsyncIterable<PreviousEntry[]>,
  state: GenerateState,
  keptDates?: KeptDates,
): Promise<GenerateResult['changes']> {
  const { options, store, placement, findings } = state;
  const sites = new Sites(state.sites);
  const isChosen = pageChooser(options);
  const removals = new Removals();
  const levels = new Levels(checksOf(options), options);
  const tally = new DropTally(options);
  // A URL counts once, however many files listed it. One that has a row is remembered by that, which takes less memory.
  const seenRows = new Column(Uint8Array);
  const seenOthers = new UrlIndex();
  let [kept, removed] = [0, 0];
  for await (const entries of previous) {
    for (const { url, lastmod } of entries) {
      const address = parseAddress(url);
      if (!address) continue;
      const row = store.findRow(address.href);
      if (row < 0 ? !seenOthers.add(address.href) : seenRows.get(row) === 1) continue;
      if (row >= 0) seenRows.set(row, 1);
      const isListed = row >= 0 && placement.listed.get(row) === 1;
      if (isListed) kept++;
      else removed++;
      if (isListed && lastmod !== undefined) keptDates?.offer(row, address.href, lastmod);
      const fate = isListed ? 'kept' : isChosen(address.href) ? findFate(store, row) : 'withdrawn';
      tally.add(address, fate === 'lost' && levels.severityOf(urlDrop.id, address.href) ? 'lost' : 'kept');
      const site = row < 0 ? sites.findByUrl(address.href) : store.traitsAt(row).site;
      removals.add(site?.baseUrl ?? `${address.origin}/`, address.href, fate);
    }
  }
  for (const { message, subject = '' } of tally.drops()) {
    const severity = levels.severityOf(urlDrop.id, subject);
    const remedy = `Check that the export is whole. If the pages went on purpose, mark them deleted, or add ${allowDropFlag(subject)}.`;
    if (severity) findings.report(urlDrop.id, { message, remedy }, severity);
  }
  removals.report(state);
  return kept + removed === 0 ? undefined : { added: placement.urls.total - kept, removed };
}

/** Why a URL is no longer listed. A row with no reason to skip it was dropped by a group that keeps only the newest. */
function findFate(store: RowStore, row: number): Fate {
  if (row < 0) return 'lost';
  const reason = store.reasonToSkip(row);
  if (reason === undefined || reason === 'outsideWindow') return 'aged';
  return reason === 'deleted' || reason === 'unpublished' || reason === 'excluded' ? 'withdrawn' : 'lost';
}
