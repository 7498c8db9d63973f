import { clip, counted } from '../../model/wording.js';
import type { Dialect } from './rule.js';

const EXAMPLES = 3;

/** Each follows "3 old URLs got no rule: ". */
const REASONS = {
  limit: ({ name }) => `${name} reads no more rules, and those for the most clicked URLs came first`,
  query: ({ name }) => `${name} cannot match such a query`,
  domain: ({ name }) => `a rule of ${name} cannot tell one domain from another`,
  text: ({ name }) => `${name} cannot take the characters or the length of such a URL, or of its target`,
  loop: () => 'it would loop, as the target leads back or differs only in what the rule cannot tell, such as https',
  page: () => 'it would also catch a listed URL, a sitemap or the target of another rule',
  clash: ({ name }) => `${name} cannot tell such a URL from one that leads elsewhere`,
  unasked: () =>
    'it went unchecked, and most of its neighbours are redirected already, so a suggestion could only undo that. To find out, audit with --sample all',
  temporary: () =>
    'the temporary redirect ends at a page that is not listed or that many share, so it may be meant. To make it permanent, add it to the plan (--redirects)',
} satisfies Record<string, (dialect: Dialect) => string>;

export type Reason = keyof typeof REASONS;
const HAVE_OTHER_WAY: readonly Reason[] = ['limit', 'query', 'domain'];

/** The old URLs that have a target and get no rule. */
export class LeftOut {
  readonly byReason = new Map<Reason, string[]>();

  add(reason: Reason, url: string): void {
    if (!this.byReason.get(reason)?.push(url)) this.byReason.set(reason, [url]);
  }

  describe(dialect: Dialect): string[] {
    return [...this.byReason].map(([reason, urls]) => {
      const examples = urls.slice(0, EXAMPLES).map((url) => clip(url, 200));
      const advice = dialect.otherWay && HAVE_OTHER_WAY.includes(reason) ? ` ${dialect.otherWay}` : '';
      return `${counted(urls.length, 'old URL')} got no rule: ${REASONS[reason](dialect)}.${advice} (${examples.join(' ')}${urls.length > EXAMPLES ? ' and more' : ''})`;
    });
  }
}
