import type { KeptRuns } from '../../model/history.js';
import type { EarlierVisit } from '../../model/rotation.js';
import { PAGE_FAULTS } from '../run-file/recheck.js';
import { selectKnown } from './known-pages.js';
import { withBestInformed } from './last-checks.js';

/** Calls `see` for each URL that a history knows, and reads one file for that. */
export function readVisits(runs: KeptRuns['runs'], see: (visit: EarlierVisit) => void): void {
  withBestInformed(runs, ({ file, result }) => {
    for (const known of selectKnown('run', result)) {
      // A change is an event, which another look at the page would neither confirm nor clear.
      const visits = file.database.each<EarlierVisit>(
        `SELECT id, href, asked, listed, known_lastmod AS lastmod,
          (SELECT min(severity) FROM ${PAGE_FAULTS} AND place = href AND "check" NOT LIKE 'change/%') AS fault
        FROM (${known})`,
      );
      for (const visit of visits) see(visit);
    }
  });
}
