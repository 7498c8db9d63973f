import type { Absence } from '../../checks/change/section.js';
import type { OldUrlTrace } from '../../checks/change/url-change.js';
import { Counter } from '../../model/counter.js';
import type { OldUrlVerdict } from '../../model/old-url.js';
import { isIndexable, isPage } from '../../model/page.js';
import { EFFECT_OF, type Unchecked } from '../../model/unchecked.js';
import { formatNumber } from '../../model/wording.js';
import type { UrlStore } from '../../store/url-store.js';
import type { KnownUrl } from './gather.js';

/** The redirects end at a sound page, whatever is wrong on the way. */
const ARRIVING: readonly OldUrlVerdict[] = ['moved', 'chain', 'temporary'];

const TO_UNLISTED = 'sent to a page that is not listed';
/** How `explain` words each verdict after a count, as in "12 dead". */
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

/** Decides for the guard whether each URL that left the sitemaps has moved or is lost. One that was not added is lost. */
export class Fates {
  /** How many redirect to a sound page, but count as lost because no sitemap lists that page. */
  unlisted = 0;
  readonly #fates = new Map<KnownUrl, Absence>();
  /** By listed URL: how many old URLs redirect to it, apart from those that the plan sends there. */
  readonly #arrivals = new Counter();

  constructor(private readonly present: UrlStore) {}

  /** `trace` is absent for a URL that the sample left out. */
  add(known: KnownUrl, trace?: OldUrlTrace): void {
    if (known.source === 'sitemaps') this.#fates.set(known, trace ? this.#decide(known, trace) : 'not-sampled');
  }

  of(known: KnownUrl): Absence {
    return this.sharesTarget(known) ? 'lost' : (this.#fates.get(known) ?? 'lost');
  }

  /** Whether it leads to a listed page that other removed URLs lead to as well. */
  sharesTarget(known: KnownUrl): boolean {
    const isShared = (this.#arrivals.get(known.landing ?? '') ?? 0) > 1;
    return isShared && this.#fates.get(known) === 'moved' && !isAsPlanned(known);
  }

  /** The remedy for a finding that too many URLs are lost. */
  explain(): string {
    const lost = [...this.#fates.keys()].filter((known) => this.of(known) === 'lost');
    const causes = new Counter();
    for (const known of lost)
      causes.add(this.sharesTarget(known) ? 'sent to a page that they share' : LOST_AS[known.row.verdict]);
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
    // A redirect that only differs from the plan is reported as that. Its visitors get a page, so it is not also lost.
    const isOnlyOffPlan = verdict === 'off-plan' && landing !== undefined && isPage(end) && isIndexable(end);
    if (verdict === 'unchecked') {
      if (!isPage(end) && mayAnswerLater(end)) return 'unanswered';
    } else if (!hasArrived(verdict) && !isOnlyOffPlan) return 'lost';
    if (landing !== undefined && isAsPlanned(known)) return 'moved';
    // This includes a listed page that could not be checked, which the verdict of the run accounts for already.
    if (landing !== undefined && this.present.find(landing) >= 0) {
      this.#arrivals.add(landing);
      return 'moved';
    }
    if (isPage(end)) this.unlisted++;
    // Googlebot sees no redirect behind robots.txt, or in an empty app shell. A URL on a host that the run may not
    // contact counts as lost, as it does for `lint`.
    return isPage(end) || ['script-shell', 'not-contactable', 'blocked'].includes(end.code) ? 'lost' : 'unanswered';
  }
}

function isAsPlanned({ row }: KnownUrl): boolean {
  return row.expectedUrl !== undefined && row.verdict !== 'off-plan';
}

function mayAnswerLater({ code }: Unchecked): boolean {
  return code === 'interrupted' || (EFFECT_OF[code] === 'failed' && code !== 'script-shell');
}
