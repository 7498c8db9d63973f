import { pageDuplicate } from '../../checks/page/duplicate.js';
import { isChangeCheck } from '../../checks/registry.js';
import type { AnyCheckId } from '../../findings/custom-checks.js';
import type { KeptRuns } from '../../model/history.js';
import type { EarlierVisit } from '../../model/rotation.js';
import { UrlIndex } from '../../store/url-list.js';
import { PAGE_FAULTS } from '../run-file/recheck.js';
import { selectKnown } from './known-pages.js';
import { withBestInformed } from './last-checks.js';

export interface EarlierFault {
  href: string;
  check: AnyCheckId;
  /** It was found after scripts had run. */
  rendered?: number;
}

/**
 * Calls `see` for each URL that a history knows, and reads one file for that. A fault counts only if it `isLookedFor`
 * now: one that no run can confirm or clear would claim a place in every sample.
 */
export function readVisits(
  runs: KeptRuns['runs'],
  isLookedFor: (fault: EarlierFault) => boolean,
  see: (visit: EarlierVisit) => void,
): void {
  withBestInformed(runs, ({ file: { database }, result }) => {
    const faulty = { error: new UrlIndex(), warning: new UrlIndex() };
    const faults = database.each<EarlierFault & { severity: keyof typeof faulty; earlier: number }>(
      `SELECT id, place AS href, "check", severity, rendered, earlier FROM ${PAGE_FAULTS}`,
    );
    for (const fault of faults) {
      // Fetching the page again can clear neither a change nor page/duplicate, which takes a run of all pages.
      if (isChangeCheck(fault.check) || (fault.earlier && fault.check === pageDuplicate.id)) continue;
      if (isLookedFor(fault)) faulty[fault.severity].add(fault.href);
    }
    const severities = (['error', 'warning'] as const).filter((severity) => faulty[severity].size > 0);
    for (const known of selectKnown('run', result)) {
      const query = `SELECT id, href, asked, listed, known_lastmod AS lastmod FROM (${known})`;
      for (const visit of database.each<EarlierVisit>(query)) {
        visit.fault = severities.find((severity) => faulty[severity].has(visit.href));
        see(visit);
      }
    }
  });
}
