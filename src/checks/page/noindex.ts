import type { RootCause } from '../../model/finding.js';
import { isLive, type Page } from '../../model/page.js';
import { createCheck } from '../check.js';
import { byRule, servedByRule } from '../hosting/rule.js';
import type { Detail } from '../report.js';
import { listFirst } from './list-first.js';
import { audited, html, SOUND } from './page-example.js';

const CARRIERS = { html: 'a meta tag', header: 'an X-Robots-Tag header', script: 'a meta tag that a script adds' };

export const HIDDEN_HOME = {
  check: 'page/noindex',
  reason: 'are the noindex home page of a site without a sitemap',
} as const satisfies RootCause;

export const pageNoindex = createCheck({
  id: 'page/noindex',
  title: 'A listed page says noindex',
  severity: 'error',
  requiredBy: 'google',
  source: 'robotsMeta',
  why: 'The sitemap asks for the page to be indexed and the page refuses. The page wins. For a news entry, a noindex for Googlebot-News counts too. If a site has no sitemap, its home page is checked instead.',
  remedy: 'Remove the noindex if the page should be found, or take the URL out of the sitemap.',
  needs: ['pages'],
  failing: audited({ 'boots.html': html('<meta name="robots" content="noindex">') }),
  passing: SOUND,
  page(page, report, { hasNews }) {
    if (!isLive(page)) return;
    const [first] = page.noindex;
    const forNews = hasNews && page.noindexFor?.find(({ crawler }) => crawler === 'googlebot-news');
    if (first) {
      report({
        message: `The page is kept out of the index by ${describeRules(page)}`,
        reason: `are noindex by ${CARRIERS[first.carrier]}`,
      });
    } else if (forNews) {
      report({
        message: `The entry has a news block, and the page is kept out of Google News by ${forNews.text}`,
        reason: 'are noindex for Google News',
        remedy: "Remove the rule if the article should be in Google News, or drop the entry's news block.",
        value: forNews.crawler,
      });
    }
  },
});

/** For the home page of a site in which no sitemap was found. */
export function describeHiddenHome(page: Page): Detail {
  return {
    message: `The home page is kept out of the index by ${describeRules(page)}, so the whole site is probably hidden`,
    reason: HIDDEN_HOME.reason,
    remedy:
      'If the site should be found, remove the noindex first: the setting that hides a site often turns its sitemap off too. If there is still no sitemap then, publish one and name it in robots.txt.',
  };
}

function describeRules(page: Page): string {
  const rules = page.noindex.map(({ carrier, text }) => (carrier === 'script' ? `${text}, which a script adds` : text));
  return listFirst(rules) + (page.noindex[0]?.carrier === 'header' ? byRule(page, 'x-robots-tag') : servedByRule(page));
}
