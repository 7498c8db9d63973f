import {
  choosesVersion,
  isLive,
  isPage,
  isSameUrl,
  isTemporaryRedirect,
  isXDefault,
  type Page,
  trailOf,
} from '../../model/page.js';
import { localePrefixOf } from '../../model/template.js';
import { parseAddress, withoutQuery } from '../../model/url.js';
import { createCheck } from '../check.js';
import { SITE, url } from '../example.js';
import { byRule } from '../hosting/rule.js';
import { CANONICAL_LOOP, findLoopingCanonical } from './canonical-loop.js';
import { audited, html } from './page-example.js';
import { describeAnswer } from './status.js';
import { describeTarget, respelling } from './url-difference.js';

const MEANS = { status: undefined, refresh: 'meta refresh', script: 'script' };

export const pageRedirect = createCheck({
  id: 'page/redirect',
  title: 'A listed URL redirects',
  severity: 'error',
  requiredBy: 'google',
  source: 'build',
  why: 'Google indexes the URL that a redirect leads to, so the entry and its alternates are lost and each crawl costs an extra request. An x-default may send each visitor on to their language, with a temporary redirect.',
  remedy: 'List the URL that the redirect ends at.',
  needs: ['pages'],
  failing: audited({ 'boots/index.html': html() }, [url(`${SITE}boots`)]),
  passing: audited({ 'boots/index.html': html() }, [url(`${SITE}boots/`)]),
  page(page, report, { visitOf, alternatesOf, isListed }) {
    if (!page.redirect) return;
    const { hops, end, fault } = trailOf(page, visitOf);
    const to = hops.at(-1);
    // A redirect that never ends is a page/status.
    if (fault || to === undefined) return;
    const namesAsDefault = (href: string): boolean =>
      alternatesOf(href).some((link) => isXDefault(link.hreflang) && isSameUrl(link.href, page.url));
    const endsWell = !isPage(end) || isLive(end);
    if (choosesVersion(page) && endsWell && [page.url, to].some(namesAsDefault)) return;
    const change = respelling(page.url, to);
    const means = MEANS[page.redirect.by];
    const how = `${means ?? page.status}${hops.length > 1 ? `, ${hops.length} hops` : ''}`;
    const deadEnd = isPage(end) && !isLive(end) ? `, which ${describeAnswer(end)}` : '';
    const hint =
      page.inFolder && !means && !page.hosted?.rule ? ' (if the host serves both, use --trailing-slash ignore)' : '';
    const message = `The URL redirects (${how}) to ${to}${byRule(page)}${change ? `, only to ${change}` : ''}${deadEnd}${hint}`;
    if (dependsOnVisitor(page, to)) {
      const remedy =
        'Serve each listed URL to every visitor, and offer the other version by a link. Googlebot mostly comes from the US and asks for no language, so it sees only where it is sent. Only an x-default may choose for the visitor.';
      // Where it leads depends on where the run is, so that is no part of the fault.
      report({ message, reason: "redirect by the visitor's country or language", remedy });
      return;
    }
    const canonical = isPage(end) ? findLoopingCanonical(end, visitOf) : undefined;
    if (canonical !== undefined && isSameUrl(canonical, page.url)) {
      report({
        message: `${message}. The canonical of that page leads back here`,
        reason: 'redirect to a page that names them as its canonical',
        remedy:
          'Settle on one of the two URLs. Either serve the page at the listed URL, without the redirect, or use only the other one, in both the canonical link and the sitemap.',
        value: withoutQuery(to),
        causedBy: isListed(to) ? CANONICAL_LOOP : undefined,
      });
      return;
    }
    report({
      message,
      reason: `redirect ${means ? `by ${means} ` : ''}to ${change ?? describeTarget(page.url, to)}`,
      value: withoutQuery(to),
    });
  },
});

/** A temporary redirect that says so in its headers, or that leads to the same page or the home page of another locale. */
function dependsOnVisitor(page: Page, to: string): boolean {
  if (!isTemporaryRedirect(page)) return false;
  const [from = '', target = ''] = [page.url, to].map((href) => parseAddress(href)?.path);
  const [was, now] = [localePrefixOf(from), localePrefixOf(target)];
  const rest = target.slice(now.length) || '/';
  return page.redirect?.byVisitor ?? (now !== '' && now !== was && (rest === '/' || rest === from.slice(was.length)));
}
