import type { Occurrence } from '../model/finding.js';
import type { CheckSummary } from '../model/result.js';
import type { CheckExample } from './example.js';

/** What a check needs before it can judge. Without it, the check is reported as skipped. */
export type Evidence =
  | 'sitemap'
  | 'xml'
  | 'folder'
  | 'http'
  | 'location'
  | 'robots'
  | 'required-urls'
  | 'pages'
  | 'live-pages'
  | 'media'
  | 'all-pages'
  | 'links'
  | 'catalog'
  | 'layout'
  | 'previous';

/** What a run needs to know of any check, built in or custom. */
export interface CheckRule extends CheckSummary {
  id: string;
  needs: readonly Evidence[];
  /** The `protocol` preset keeps a check that sitemaps.org requires, and one that sets this. */
  inProtocol?: boolean;
}

/** What a built-in check says about itself. It drives `explain`, the docs, SARIF metadata and its first tests. */
export interface CheckInfo extends CheckRule {
  failing: CheckExample;
  passing: CheckExample;
}

/** What a check says about one fault. `severity` is for a case milder than the check's default. */
export type Detail = Omit<Occurrence, 'check' | 'severity'> & Partial<Pick<Occurrence, 'severity'>>;

export type Report = (detail: Detail) => void;
