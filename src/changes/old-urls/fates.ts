import type { Absence } from '../../checks/change/section.js';
import type { OldUrlTrace } from '../../checks/change/url-change.js';
import { Counter } from '../../model/counter.js';
import type { OldUrlVerdict } from '../../model/old-url.js';
import { isIndexable, isPage } from '../../model/page.js';
import { EFFECT_OF, type Unchecked } from '../../model/unchecked.js';
import { formatNumber } from '../../model/wording.js';
import type { UrlStore } from '../../store/url-store.js';
import type { KnownUrl } from './gather.js';

const ARRIVING: readonly OldUrlVerdict[] = ['moved', 'chain', 'temporary'];

const TO_UNLISTED = 'sent to a page that is not listed';
/** Each follows a count. */
const LOST_AS: Record<OldUrlVerdict, string> = {
  moved: TO_UNLISTED,
  temporary: TO_UNLISTED,
  chain: TO_UNLISTED,
  'home-page': 'sent to the home page',
  'other-language': 'sent to another language',
  'broken-target': 'sent to a broken page',
  'noindex-target': 'sent to a page that cannot be indexed',
  'not-canonical-target': 'sent to a page that is not canonical',
  'off-plan': 'without the planned redirect',
  dead: 'dead',
  gone: 'answered with 410',
  'still-served': 'still served but not listed',
  unchecked: 'hidden by robots.txt or by scripts, or sent out of reach',
};

export function hasArrived(verdict: OldUrlVerdict): boolean {
  return ARRIVING.includes(verdict);
}

/** What the guard makes of the verdicts on the URLs that left the sitemaps. Any that it is not told of is lost. */
export class Fates {
  /** How many reach a sound page and are lost all the same, since that is not listed. */
  unlisted = 0;
  readonly #fates = new Map<KnownUrl, Absence>();
  /** By listed URL: how many lead there without a plan that says so. */
  readonly #arrivals = new Counter();

  constructor(private readonly present: UrlStore) {}

  /** `trace` is absent for a URL that the sample left out. */
  add(known: KnownUrl, trace?: OldUrlTrace): void {
    if (known.source === 'sitemaps') this.#fates.set(known, trace ? this.#decide(known, trace) : 'not-sampled');
  }

  of(known: KnownUrl): Absence {
    return this.isCrowded(known) ? 'lost' : (this.#fates.get(known) ?? 'lost');
  }

  /** Whether it leads to a listed page that other removed URLs lead to as well. */
  isCrowded(known: KnownUrl): boolean {
    const isShared = (this.#arrivals.get(known.landing ?? '') ?? 0) > 1;
    return isShared && this.#fates.get(known) === 'moved' && !isAsPlanned(known);
  }

  /** Where to look when too many are lost. */
  explain(): string {
    const lost = [...this.#fates.keys()].filter((known) => this.of(known) === 'lost');
    const causes = new Counter();
    for (const known of lost)
      causes.add(this.isCrowded(known) ? 'sent to a page that they share' : LOST_AS[known.row.verdict]);
    const parts = causes.ranked().map(([cause, count]) => `${formatNumber(count)} ${cause}`);
    const hasRules = lost.some(({ row }) => row.confidence === 'high' || row.verdict === 'off-plan');
    return [
      'Find out why the URLs are missing.',
      ...(parts.length > 0 ? [`Counted as lost: ${parts.join(', ')}.`] : []),
      ...(hasRules ? ['For those with a successor, --format redirect-rules=<file> writes the redirects.'] : []),
    ].join(' ');
  }

  #decide(known: KnownUrl, { first, end }: OldUrlTrace): Absence {
    if (isPage(first) && first.status >= 500) return 'unanswered';
    const { row, landing } = known;
    const { verdict } = row;
    // It has an error of its own, and its visitors do get a page.
    const isOnlyOffPlan = verdict === 'off-plan' && landing !== undefined && isPage(end) && isIndexable(end);
    if (verdict === 'unchecked') {
      if (!isPage(end) && mayAnswerLater(end)) return 'unanswered';
    } else if (!hasArrived(verdict) && !isOnlyOffPlan) return 'lost';
    if (landing !== undefined && isAsPlanned(known)) return 'moved';
    // A listed page that the run has no way to judge counts against the verdict already.
    if (landing !== undefined && this.present.find(landing) >= 0) {
      this.#arrivals.add(landing);
      return 'moved';
    }
    if (isPage(end)) this.unlisted++;
    // Googlebot sees no redirect behind robots.txt, or in a shell. A host that is out of reach is lost, as it is to `lint`.
    return isPage(end) || ['script-shell', 'not-contactable', 'blocked'].includes(end.code) ? 'lost' : 'unanswered';
  }
}

function isAsPlanned({ row }: KnownUrl): boolean {
  return row.expectedUrl !== undefined && row.verdict !== 'off-plan';
}

function mayAnswerLater({ code }: Unchecked): boolean {
  return code === 'interrupted' || (EFFECT_OF[code] === 'failed' && code !== 'script-shell');
}
