import { isLive } from '../../model/page.js';
import { createCheck } from '../check.js';
import { byRule, servedByRule } from '../hosting/rule.js';
import { listFirst } from './list-first.js';
import { audited, html, SOUND } from './page-example.js';

const CARRIERS = { html: 'a meta tag', header: 'an X-Robots-Tag header', script: 'a meta tag that a script adds' };

export const pageNoindex = createCheck({
  id: 'page/noindex',
  title: 'A listed page says noindex',
  severity: 'error',
  requiredBy: 'google',
  source: 'robotsMeta',
  why: 'The sitemap asks for the page to be indexed and the page refuses. The page wins. For an entry with a news block, a rule for Googlebot-News counts too.',
  remedy: 'Remove the noindex if the page should be found, or take the URL out of the sitemap.',
  needs: ['pages'],
  failing: audited({ 'boots.html': html('<meta name="robots" content="noindex">') }),
  passing: SOUND,
  page(page, report, { hasNews }) {
    if (!isLive(page)) return;
    const [first] = page.noindex;
    const forNews = hasNews && page.noindexFor?.find(({ crawler }) => crawler === 'googlebot-news');
    if (first) {
      const rules = page.noindex.map(({ carrier, text }) =>
        carrier === 'script' ? `${text}, which a script adds` : text,
      );
      report({
        message: `The page is kept out of the index by ${listFirst(rules)}${first.carrier === 'header' ? byRule(page, 'x-robots-tag') : servedByRule(page)}`,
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
