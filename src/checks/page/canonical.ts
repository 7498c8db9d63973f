import { canonicalsOf, isLive, isSameUrl } from '../../model/page.js';
import { withoutQuery } from '../../model/url.js';
import { createCheck } from '../check.js';
import { byRule, servedByRule } from '../hosting/rule.js';
import { CANONICAL_LOOP, findLoopingCanonical } from './canonical-loop.js';
import { audited, canonical, html, SOUND } from './page-example.js';
import { describeTarget, respelling } from './url-difference.js';

const CARRIERS = { html: '', header: ' in the Link header', script: ' that a script sets' };

export const pageCanonical = createCheck({
  id: 'page/canonical',
  title: 'A listed page names another URL as its canonical',
  severity: 'error',
  requiredBy: 'google',
  source: 'canonical',
  why: 'A sitemap should list canonical URLs only. When it disagrees with the page, Google usually believes the page and leaves the listed URL out.',
  remedy: 'List the canonical URL instead, or correct the canonical link.',
  needs: ['pages', 'canonical-pages'],
  failing: audited({ 'boots.html': html(canonical('shoes.html')) }),
  passing: SOUND,
  page(page, report, { toPublic, visitOf }) {
    const [href, other] = canonicalsOf(page);
    if (href === undefined || other !== undefined || isSameUrl(href, page.url) || !isLive(page)) return;
    const named = `The canonical${CARRIERS[page.canonicals[0]?.carrier ?? 'html']} is ${href}${page.canonicals[0]?.carrier === 'header' ? byRule(page, 'link') : ''}`;
    const value = withoutQuery(href);
    if (isSameUrl(toPublic(href), page.url)) {
      const message = `${named}, on the mapped host (--staging reads it as public)`;
      report({ message, reason: 'have a canonical on the mapped host', value });
      return;
    }
    if (findLoopingCanonical(page, visitOf)) {
      const remedy = "Make the canonical link name the page's own URL. The sitemap is right to list that.";
      report({ message: `${named}, which redirects back to the page`, reason: CANONICAL_LOOP.reason, remedy, value });
      return;
    }
    const change = respelling(page.url, href);
    report({
      message: (change ? `${named}; the entry would have to ${change}` : named) + servedByRule(page),
      reason: change
        ? `would have to ${change} to be canonical`
        : `name ${describeTarget(page.url, href)} as canonical`,
      value,
    });
  },
});
