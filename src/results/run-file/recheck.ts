import { EFFECT_OF, type UncheckedCode } from '../../model/unchecked.js';
import { UrlIndex } from '../../store/url-list.js';
import { openRun } from './open.js';

/** How a URL fared in a saved run. `failed` also covers a page that was asked for and could not be judged. */
export type EarlierOutcome = 'sound' | 'failed' | 'untried';

const [SOUND, FAILED] = [0, 1];

/** The errors and warnings that only fetching their page can clear, be they this run's or left unchecked by it. */
export const PAGE_FAULTS = `run.occurrences LEFT JOIN run.comparison ON occurrence = occurrences.id
  WHERE rests_on = 'page' AND severity <> 'info' AND NOT accepted AND since IS NOT 'fixed'`;

export function readOutcomes(path: string): (href: string) => EarlierOutcome {
  const run = openRun(path).file;
  const outcomes = new UrlIndex();
  try {
    const rows = run.database.each<{ href: string; code?: UncheckedCode; faulty: number }>(
      `SELECT listing AS id, href, unchecked_code AS code, EXISTS (SELECT 1 FROM ${PAGE_FAULTS} AND place = href) AS faulty
      FROM run.answers JOIN run.listings ON listings.id = listing`,
    );
    for (const { href, code, faulty } of rows) {
      if (faulty) outcomes.add(href, FAILED);
      else if (code === undefined || code === 'sound-before') outcomes.add(href, SOUND);
      else if (EFFECT_OF[code] !== 'chosen' && code !== 'interrupted') outcomes.add(href, FAILED);
    }
  } finally {
    run.close();
  }
  return (href) => {
    const outcome = outcomes.get(href);
    return outcome === SOUND ? 'sound' : outcome === FAILED ? 'failed' : 'untried';
  };
}
