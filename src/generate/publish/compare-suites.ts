import type { Fate } from '../../checks/change/drop-tally.js';
import type { Guard } from '../../checks/change/guard.js';
import { BuildTime } from '../../model/build-time.js';
import type { GenerateResult } from '../../model/generate-result.js';
import { pageChooser } from '../../model/glob.js';
import { carries } from '../../model/layout.js';
import type { Standing } from '../../model/standing.js';
import { parseAddress } from '../../model/url.js';
import { readKnownDate } from '../../records/dates.js';
import { Column } from '../../store/column.js';
import { Standings } from '../../store/standings.js';
import { UrlList } from '../../store/url-list.js';
import type { KeptDates } from '../dates/kept-dates.js';
import { RowReader } from '../plan/row-reader.js';
import type { RowStore } from '../plan/row-store.js';
import type { GenerateState } from '../state.js';
import { countMediaAndAlternates, locIn } from '../xml.js';
import type { PreviousEntry } from './previous-suite.js';

const [LIVE, IMAGES, VIDEOS] = [1, 2, 4];

/**
 * Reads the previous suite, settles which of its dates are kept, and shows the guard every URL of both suites.
 * Undefined when there is no previous URL.
 */
export async function compareSuites(
  previous: AsyncIterable<PreviousEntry[]>,
  state: GenerateState,
  guard: Guard,
  keptDates?: KeptDates,
): Promise<GenerateResult['changes']> {
  const { options, store, placement, now } = state;
  // A previous URL is identified by its row in the new input, which saves memory. Those without one are numbered after
  // the rows.
  const [stood, others] = [new Standings(), new UrlList()];
  const buildTime = new BuildTime();
  let [isEmpty, isForeign] = [true, false];
  try {
    for await (const entries of previous) {
      for (const entry of entries) {
        let id = store.findRow(entry.url);
        const href = id >= 0 ? entry.url : parseAddress(entry.url)?.href;
        if (href === undefined) continue;
        if (id < 0) id = store.findRow(href);
        stood.add(id < 0 ? store.size + others.add(href) : id, entry);
        isEmpty = false;
        isForeign ||= entry.isForeign ?? false;
        if (entry.lastmod === undefined) continue;
        if (entry.isForeign) buildTime.add(readKnownDate(entry.lastmod)?.start ?? 0);
        if (id >= 0 && placement.listed.get(id)) keptDates?.offer(id, href, entry.lastmod, entry.isForeign);
      }
    }
    if (isEmpty) return undefined;
    const isTimeOfBuild = buildTime.isEveryDate(now);
    keptDates?.apply(isTimeOfBuild);
    if (isTimeOfBuild || (isForeign && options.keepDates === false)) stood.forgetDates();

    const isChosen = pageChooser(options);
    let [added, removed] = [0, 0];
    const remove = (id: number, href: string): void => {
      const before = stood.get(id);
      if (before) guard.addRemoved(href, before, isChosen(href) ? findFate(store, id) : 'excluded');
      removed++;
    };
    for (let at = 0; at < others.size; at++) remove(store.size + at, others.at(at));
    for (let row = 0; row < store.size; row++)
      if (stood.has(row) && !placement.listed.get(row)) remove(row, store.readHref(row));
    for (const { row, href, standing } of listRows(state)) {
      guard.addListed(href, stood.get(row), standing);
      if (!stood.has(row)) added++;
    }
    return { added, removed, ...guard.changes };
  } finally {
    others.close();
  }
}

/** Why a URL is no longer listed. A row with no reason to skip it was dropped by a group that keeps only the newest. */
function findFate(store: RowStore, id: number): Exclude<Fate, 'kept' | 'archived'> {
  if (id >= store.size) return 'lost';
  const reason = store.reasonToSkip(id);
  if (reason === undefined || reason === 'outsideWindow') return 'aged';
  return reason === 'deleted' || reason === 'unpublished' || reason === 'excluded' ? reason : 'lost';
}

/** Each listed row, with what its groups will write of it. */
function* listRows({ store, placement }: GenerateState): Generator<{ row: number; href: string; standing: Standing }> {
  const flags = new Column(Uint8Array);
  for (const { group, rows } of placement.groupRows) {
    const own =
      (group.archived ? 0 : LIVE) | (carries(group, 'images') ? IMAGES : 0) | (carries(group, 'videos') ? VIDEOS : 0);
    for (const row of rows) flags.set(row, flags.get(row) | own);
  }
  const reader = new RowReader(store);
  for (let row = 0; row < store.size; row++) {
    if (!placement.listed.get(row)) continue;
    const xml = reader.readText(row);
    const { images, videos, alternates } = countMediaAndAlternates(xml);
    const has = flags.get(row);
    const standing = {
      isLive: (has & LIVE) !== 0,
      images: has & IMAGES ? images : 0,
      videos: has & VIDEOS ? videos : 0,
      alternates,
      dates: store.writtenLastmod.get(row) === 0 ? 0 : 1,
    };
    yield { row, href: locIn(xml), standing };
  }
}
