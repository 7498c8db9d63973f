import { dataDrop } from '../../checks/change/data-drop.js';
import { Guard } from '../../checks/change/guard.js';
import { type Loss, withRemedy } from '../../checks/change/loss.js';
import { massRemoval } from '../../checks/change/mass-removal.js';
import { urlDrop } from '../../checks/change/url-drop.js';
import type { RunCheckId } from '../../checks/registry.js';
import type { GenerateResult } from '../../model/generate-result.js';
import type { DataKind } from '../../model/standing.js';
import type { KeptDates } from '../dates/kept-dates.js';
import type { GenerateState } from '../state.js';
import { compareSuites } from './compare-suites.js';
import type { PreviousEntry } from './previous-suite.js';

/** Holds the new suite against the previous one, and reports what it must not lose. Undefined when there is none. */
export async function guardSuite(
  previous: AsyncIterable<PreviousEntry[]>,
  state: GenerateState,
  keptDates?: KeptDates,
): Promise<GenerateResult['changes']> {
  const { options, sites, levels, findings } = state;
  const guard = new Guard({ ...options, sites }, (href) => levels.severityOf(urlDrop.id, href) !== undefined);
  const changes = await compareSuites(previous, state, guard, keptDates);
  const report = (check: RunCheckId, loss: Loss, advice: string): void => {
    const severity = levels.severityOf(check, loss.subject);
    if (severity) findings.report(check, { message: loss.message, remedy: withRemedy(loss, advice).remedy }, severity);
  };
  const isOfPages = state.pageDates !== undefined;
  const whole = isOfPages
    ? 'Check that the site is whole.'
    : 'Check that the export is whole, and keep deleted pages in it with the status "deleted".';
  for (const loss of guard.urls.drops()) report(urlDrop.id, loss, whole);
  for (const loss of guard.urls.massRemovals()) report(massRemoval.id, loss, 'Check the statuses of the pages.');
  for (const loss of guard.data.drops()) report(dataDrop.id, loss, adviseOnData(loss.kind, isOfPages));
  return changes;
}

function adviseOnData(kind: DataKind, isOfPages: boolean): string {
  const check = isOfPages
    ? `Check that the pages still have their ${kind}.`
    : `Check that the export still has its ${kind === 'alternates' ? 'keys or alternates' : kind}.`;
  return kind === 'dates' ? `${check} With --keep-dates, pages keep the dates that they had.` : check;
}
