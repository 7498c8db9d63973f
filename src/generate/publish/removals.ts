import { counted, formatNumber } from '../../model/wording.js';
import { DEFAULTS } from '../../options/definitions.js';
import type { GenerateState } from '../state.js';

const WARN_PAST_PERCENT = 50;

/** What became of a URL of the previous suite. `aged` is too old for its group; `withdrawn` went on purpose. */
export type Fate = 'kept' | 'aged' | 'withdrawn' | 'lost';

/**
 * Counts the URLs that leave each site. Those marked as withdrawn count too, since a wrong status column marks them
 * all.
 */
export class Removals {
  /** By base URL. */
  readonly #sites = new Map<string, { before: number; removed: number; onPurpose: number; example?: string }>();

  /** For each distinct URL of the previous suite. */
  add(baseUrl: string, url: string, fate: Fate): void {
    let site = this.#sites.get(baseUrl);
    if (!site) this.#sites.set(baseUrl, (site = { before: 0, removed: 0, onPurpose: 0 }));
    site.before++;
    if (fate === 'kept' || fate === 'aged') return;
    site.removed++;
    if (fate === 'withdrawn') site.onPurpose++;
    site.example ??= url;
  }

  report({ options: { maxRemoved, minDrop = DEFAULTS.minDrop }, findings }: GenerateState): void {
    for (const [baseUrl, { before, removed, onPurpose, example = '' }] of this.#sites) {
      const describe = (count: number): string =>
        `${formatNumber(count)} of the ${counted(before, 'URL')} of ${baseUrl} (${Math.floor((count / before) * 1000) / 10}%)`;
      if (maxRemoved !== undefined && removed * 100 > before * maxRemoved) {
        const message = `${describe(removed)} would go, such as ${example}, and the limit is ${maxRemoved}%`;
        const remedy =
          'Check the statuses in the export. If the pages are meant to go, raise --max-removed for this run.';
        findings.report('suite/mass-removal', { message, remedy }, 'error');
      } else if (maxRemoved === undefined && onPurpose >= minDrop && onPurpose * 100 > before * WARN_PAST_PERCENT) {
        findings.report('suite/mass-removal', {
          message: `${describe(onPurpose)} are unpublished, deleted or excluded at once, such as ${example}`,
          remedy: 'Check the statuses in the export. --max-removed 50 stops such a run before it publishes.',
        });
      }
    }
  }
}
