import type { CoverageLog } from '../../findings/coverage-log.js';
import { Counter } from '../../model/counter.js';
import { EFFECT_OF, type Unchecked } from '../../model/unchecked.js';
import { originOf } from '../../model/url.js';
import { counted, formatNumber } from '../../model/wording.js';
import type { KnownUrl } from './gather.js';

export const NOT_SAMPLED: Unchecked = { code: 'not-sampled', reason: 'beyond the sample (--sample all fetches them)' };
export const NOT_CHOSEN: Unchecked = { code: 'not-included', reason: 'left out by --include or --exclude' };
export const OUT_OF_REACH: Unchecked = { code: 'not-contactable', reason: 'this run may not contact their host' };
export const SERVER_ERROR: Unchecked = { code: 'no-answer', reason: 'the server answered with an error' };

/** The old URLs that went unchecked, and what that means for the run. */
export class Gaps {
  readonly #reasons = new Counter();
  /** The same for the URLs of the plan, without those that the user left out on purpose. */
  readonly #planned = new Counter();
  readonly #hosts = new Set<string>();
  #isSampled = false;

  /** `url` is the one that gave no answer: the old URL, or one that it redirects to. */
  add({ row, source }: KnownUrl, { code, reason }: Unchecked, url = row.url): void {
    this.#reasons.add(url === row.url ? reason : `they redirect to a page that could not be judged, since ${reason}`);
    this.#isSampled ||= code === 'not-sampled' && source === 'sitemaps';
    const isPlanned = row.expectedUrl !== undefined;
    // A URL that has reached its planned target is as the plan wants it, whatever that page holds.
    if (isPlanned && EFFECT_OF[code] !== 'chosen' && row.finalUrl !== row.expectedUrl) this.#planned.add(reason);
    if (code === 'not-contactable' && url === row.url && (isPlanned || source === 'sitemaps'))
      this.#hosts.add(originOf(url));
  }

  /** This and `adviseOnHosts` are empty or end in a space, so that another sentence can follow. */
  adviseOnSample(): string {
    return this.#isSampled ? 'To ask them all, add --sample all. ' : '';
  }

  adviseOnHosts(): string {
    const hosts = [...this.#hosts].slice(0, 3);
    if (hosts.length === 0) return '';
    const flags = hosts.map((origin) => `--allow-host ${origin}`).join(' ');
    return `This run may not ask ${hosts.join(' or ')} for redirects. If the site has moved from there, add ${flags}. `;
  }

  /** `planned` counts all the URLs of the plan, and `maxUnchecked` is a percentage. */
  addToCoverage(coverage: CoverageLog, planned: number, maxUnchecked: number): void {
    for (const [reason, count] of this.#reasons)
      coverage.havePartly('removed-pages', `${counted(count, 'old URL')} went unchecked: ${reason}`);
    const { total } = this.#planned;
    if (total * 100 <= planned * maxUnchecked) return;
    const [[reason] = ['']] = this.#planned.ranked();
    coverage.noVerdict(
      `${formatNumber(total)} of the ${counted(planned, 'URL')} of the plan could not be checked, and --max-unchecked allows ${maxUnchecked}%: ${reason}. ${this.adviseOnHosts()}`.trimEnd(),
    );
  }
}
