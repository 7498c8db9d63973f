import { sum } from '../model/counter.js';
import { OLD_URL_VERDICTS, type OldUrl, type OldUrlSummary, type OldUrlVerdict } from '../model/old-url.js';
import { counted, formatNumber } from '../model/wording.js';
import { predicateOf } from './predicate.js';

// The words for what became of the old URLs, which all formats share.

/** Gravest first: what loses visitors, what is weaker than it could be, what is unknown, and what is sound. */
export const VERDICT_TONES = {
  'off-plan': 'error',
  dead: 'error',
  'broken-target': 'error',
  'noindex-target': 'error',
  'not-canonical-target': 'error',
  'home-page': 'error',
  'other-language': 'error',
  temporary: 'warning',
  chain: 'warning',
  unchecked: 'muted',
  'still-served': 'muted',
  gone: 'muted',
  moved: 'good',
} as const satisfies Record<OldUrlVerdict, string>;

const NAMED_IN_BRIEF = 3;
const IN_BRIEF: Record<string, string> = { error: 'end at no page or a wrong one', warning: 'need a better redirect' };

/** The verdicts that some URL got, gravest first. */
export function countVerdicts(summary: OldUrlSummary | undefined): { verdict: OldUrlVerdict; count: number }[] {
  return (Object.keys(VERDICT_TONES) as OldUrlVerdict[])
    .map((verdict) => ({ verdict, count: summary?.verdicts[verdict] ?? 0 }))
    .filter(({ count }) => count > 0);
}

/** As it follows a count of URLs: "lead nowhere", "leads nowhere". */
export function describeVerdict(verdict: OldUrlVerdict, count: number): string {
  return predicateOf(OLD_URL_VERDICTS[verdict], count);
}

/** "5 lead nowhere; 95 moved for good, in one step". In brief, many verdicts are added up by how grave they are. */
export function oldUrlsLine(summary: OldUrlSummary, { brief = true } = {}): string | undefined {
  const counts = countVerdicts(summary);
  const describe = ({ verdict, count }: (typeof counts)[number]): string =>
    `${formatNumber(count)} ${describeVerdict(verdict, count)}`;
  const parts = [...new Set(counts.map(({ verdict }) => VERDICT_TONES[verdict]))].flatMap((tone) => {
    const own = counts.filter(({ verdict }) => VERDICT_TONES[verdict] === tone);
    const words = brief && counts.length > NAMED_IN_BRIEF && own.length > 1 ? IN_BRIEF[tone] : undefined;
    return words ? `${formatNumber(sum(own, ({ count }) => count))} ${words}` : own.map(describe);
  });
  return parts.join('; ') || undefined;
}

/** Where to find the suggestions, or else every URL that needs work. */
export function redirectsHint({ suggested, examples }: OldUrlSummary): string | undefined {
  if (suggested === 0) return examples.length > 0 ? '--format redirects lists each one' : undefined;
  return `${counted(suggested, 'redirect is', 'redirects are')} suggested: --format redirects lists all, --format redirect-rules writes the sure ones`;
}

/** "answers 301, and ends at https://www.shop.example/b after 2 redirects". Nothing for one that gave no answer. */
export function describeAnswer({ status, hops = 0, finalUrl }: OldUrl): string | undefined {
  if (status === undefined) return undefined;
  if (hops === 0) return `answers ${status}`;
  return `answers ${status}, and ${finalUrl === undefined ? 'has no end' : `ends at ${finalUrl}`} after ${counted(hops, 'redirect')}`;
}

/** "leads nowhere: answers 404; suggested: https://www.shop.example/b (high confidence); 700 clicks". */
export function describeOldUrl(old: OldUrl): string {
  const { verdict, expectedUrl, suggestedUrl, confidence, clicks } = old;
  return [
    describeVerdict(verdict, 1),
    describeAnswer(old),
    expectedUrl && `planned: ${expectedUrl}`,
    suggestedUrl && `suggested: ${suggestedUrl}${confidence ? ` (${confidence} confidence)` : ''}`,
    clicks && counted(clicks, 'click'),
  ]
    .filter(Boolean)
    .join('; ');
}
