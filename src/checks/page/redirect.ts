import {
  choosesVersion,
  isLive,
  isPage,
  isSameUrl,
  isTemporaryRedirect,
  isXDefault,
  localesOf,
  type Page,
  trailOf,
} from '../../model/page.js';
import { localePrefixOf } from '../../model/template.js';
import { parseAddress, withoutQuery } from '../../model/url.js';
import { createCheck } from '../check.js';
import type { PageContext } from '../context.js';
import { SITE, url } from '../example.js';
import { byRule } from '../hosting/rule.js';
import { CANONICAL_LOOP, findLoopingCanonical } from './canonical-loop.js';
import { audited, html } from './page-example.js';
import { adviseOnEnd, adviseOnLogin } from './redirect-advice.js';
import { describeAnswer } from './status.js';
import { describeTarget, respelling } from './url-difference.js';

const MEANS = { status: undefined, refresh: 'meta refresh', script: 'script' };

const SERVE_TO_ALL =
  'Remove the redirect. Serve each listed URL to every visitor, and offer the other version by a link. Googlebot mostly comes from the US and asks for no language, so it sees only where it is sent. Only an x-default may choose for the visitor.';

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
  page(page, report, context) {
    if (!page.redirect) return;
    const { visitOf, alternatesOf, isListed } = context;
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
    const wall = adviseOnLogin(page, hops, end);
    if (wall) {
      report({ message, ...wall, value: withoutQuery(to) });
      return;
    }
    if (dependsOnVisitor(page, to)) {
      // Where it leads depends on where the run is, so that is no part of the fault.
      report({ message, reason: "redirect by the visitor's country or language", remedy: SERVE_TO_ALL });
      return;
    }
    if (leadsToOtherVersion(page, to, context)) {
      const reason = `redirect ${means ? `by ${means} ` : ''}to their version in another language`;
      report({ message, reason, remedy: SERVE_TO_ALL, value: withoutQuery(to) });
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
      remedy: adviseOnEnd(page, to, end, context),
      value: withoutQuery(to),
    });
  },
});

/** A temporary redirect that says so in its headers, or that leads to another locale. */
function dependsOnVisitor(page: Page, to: string): boolean {
  return isTemporaryRedirect(page) && (page.redirect?.byVisitor ?? changesLocale(page.url, to));
}

/** Whether a script or a temporary redirect sends visitors from one language's version of a page to another's. */
function leadsToOtherVersion(page: Page, to: string, { alternatesOf }: PageContext): boolean {
  if (!choosesVersion(page)) return false;
  const alternates = [...page.alternates, ...alternatesOf(page.url), ...alternatesOf(to)];
  const [was, now] = [localesOf(page.url, alternates), localesOf(to, alternates)];
  // A script that only stands in for a refresh is a stub, with no page of its own to serve.
  const hasPage = page.redirect?.by === 'script' && !page.redirect.isInstant;
  if (now.some((code) => !was.includes(code)) && (was.length > 0 || localesOf(to, page.alternates).length > 0))
    return true;
  return hasPage && changesLocale(page.url, to);
}

/** Whether `to` is the same page, or the home page, under another locale's prefix. */
function changesLocale(url: string, to: string): boolean {
  const [from = '', target = ''] = [url, to].map((href) => parseAddress(href)?.path);
  const [was, now] = [localePrefixOf(from), localePrefixOf(target)];
  const rest = target.slice(now.length) || '/';
  return now !== '' && now !== was && (rest === '/' || rest === from.slice(was.length));
}
