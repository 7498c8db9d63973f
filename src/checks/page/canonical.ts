import { listsErrorPage } from '../../model/error-page.js';
import { canonicalsOf, isLive, isSameUrl } from '../../model/page.js';
import { parseAddress, withoutQuery } from '../../model/url.js';
import { createCheck } from '../check.js';
import type { PageContext } from '../context.js';
import { byRule, servedByRule } from '../hosting/rule.js';
import { CANONICAL_LOOP, findLoopingCanonical } from './canonical-loop.js';
import { audited, canonical, html, SOUND } from './page-example.js';
import { findWhyUnlistable } from './unlistable.js';
import { describeTarget, isOnSameSite, respelling } from './url-difference.js';

const CARRIERS = { html: '', header: ' in the Link header', script: ' that a script sets' };

const CORRECT = "Correct the canonical link, so that it names the page's own URL.";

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
  page(page, report, { toPublic, visitOf, isListed, entries }) {
    const [href, other] = canonicalsOf(page);
    if (href === undefined || other !== undefined || isSameUrl(href, page.url) || !isLive(page)) return;
    const named = `The canonical${CARRIERS[page.canonicals[0]?.carrier ?? 'html']} is ${href}${page.canonicals[0]?.carrier === 'header' ? byRule(page, 'link') : ''}`;
    const value = withoutQuery(href);
    if (isSameUrl(toPublic(href), page.url)) {
      const message = `${named}, on the mapped host (--staging reads it as public)`;
      const remedy = `${CORRECT} If only this copy of the site names that host, add --staging.`;
      report({ message, reason: 'have a canonical on the mapped host', remedy, value });
      return;
    }
    if (findLoopingCanonical(page, visitOf)) {
      const remedy = "Make the canonical link name the page's own URL. The sitemap is right to list that.";
      report({ message: `${named}, which redirects back to the page`, reason: CANONICAL_LOOP.reason, remedy, value });
      return;
    }
    const change = respelling(page.url, href);
    // Only a canonical on the page's own site is asked for, so another's would be known by chance.
    const flaw = isOnSameSite(href, page.url) ? findWhyUnlistable(visitOf(href)) : undefined;
    if (flaw) {
      const remedy = `${CORRECT} If the page is a copy, name the original, and list only that.`;
      report({ message: `${named}, which ${flaw.text}`, reason: `name a canonical that ${flaw.kind}`, remedy, value });
      return;
    }
    const isError = entries.some((entry) => listsErrorPage(entry, { isListed }));
    report({
      message: (change ? `${named}; the entry would have to ${change}` : named) + servedByRule(page),
      reason: change
        ? `would have to ${change} to be canonical`
        : `name ${describeTarget(page.url, href)} as canonical`,
      remedy: isError ? 'Take the URL out of the sitemap: it is an error page.' : advise(page.url, href, isListed),
      value,
    });
  },
});

/** Undefined where the canonical can simply be listed in the place of the page. */
function advise(url: string, canonical: string, isListed: PageContext['isListed']): string | undefined {
  const isRespelt = respelling(url, canonical) !== undefined;
  if (!isOnSameSite(canonical, url)) {
    return `${CORRECT} A theme or an old setting often leaves another host there. If the site is at that host, build the sitemap with it too; if the page is only a copy of that one, take it out of the sitemap.`;
  }
  if (!isRespelt && describeTarget(url, canonical) === 'the home page')
    return `${CORRECT} A layout that all pages share often gives each the home page's.`;
  if (isListed(canonical))
    return `Take the URL out of the sitemap, which lists its canonical already. If it is no copy of that page, correct the canonical link.`;
  return parseAddress(canonical)?.query && !parseAddress(url)?.query ? CORRECT : undefined;
}
