import type { ListingReport } from '../checks/report.js';
import type { Occurrence } from '../model/finding.js';
import type { Listing } from '../model/listing.js';
import { counted } from '../model/wording.js';
import type { AnyCheckId } from './custom-checks.js';
import type { FindingLog } from './finding-log.js';
import type { Levels } from './levels.js';

/**
 * Places what hooks say of the `current` listing. Each check keeps one report function for the whole run, since making
 * one for each of millions of listings is slow.
 */
export class ListingReporter {
  current: Listing | undefined;
  /** By check and file. */
  readonly #folded = new Map<string, { first: Occurrence; count: number }>();

  constructor(private readonly checks: { levels: Levels; findings: FindingLog }) {}

  for(check: AnyCheckId): ListingReport {
    return (remark, at) => {
      const listing = this.current;
      const severity = listing && this.checks.levels.severityOf(check, listing.url, remark.severity);
      if (!listing || !severity) return;
      const { message, subject, reason, remedy, locale = listing.locale } = remark;
      const { line, column } = at ?? listing;
      const sitemap = listing.file.location;
      if (!remark.oncePerFile) {
        const occurrence = {
          check,
          severity,
          message,
          url: listing.url,
          subject,
          reason,
          locale,
          sitemap,
          line,
          column,
          remedy,
          value: remark.value,
          onPage: remark.onPage,
          rendered: remark.rendered,
        };
        this.checks.findings.add(occurrence, listing.template);
        return;
      }
      const known = this.#folded.get(`${check} ${severity} ${sitemap}`);
      if (known) known.count++;
      else
        this.#folded.set(`${check} ${severity} ${sitemap}`, {
          first: { check, severity, message, sitemap, line, column, remedy },
          count: 1,
        });
    };
  }

  /** Reports the faults that count once a file. */
  finish(): void {
    for (const { first, count } of this.#folded.values()) {
      const others = count > 1 ? ` The same holds for ${counted(count - 1, 'more URL')} of this file.` : '';
      this.checks.findings.add({ ...first, message: first.message + others }, undefined);
    }
  }
}
