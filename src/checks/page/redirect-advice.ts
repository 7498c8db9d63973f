import { judgeGate, UNLOCK } from '../../model/login-page.js';
import { choosesVersion, isIndexable, isPage, type Page, type Visit } from '../../model/page.js';
import { parseAddress } from '../../model/url.js';
import type { PageContext } from '../context.js';
import type { Remark } from '../report.js';
import { findWhyUnlistable } from './unlistable.js';
import { describeTarget, respelling } from './url-difference.js';

const TAKE_OUT = 'Take the URL out of the sitemap';

/** For a redirect that asks the visitor for a password. */
export function adviseOnLogin(
  page: Page,
  hops: readonly string[],
  end: Visit | undefined,
): Pick<Remark, 'reason' | 'remedy'> | undefined {
  // A login page may itself have moved, and a guide to logging in may have any name.
  if (judgeGate(page.url) || respelling(page.url, hops.at(-1) ?? '')) return undefined;
  if (isOrdinaryMove(page, end)) return undefined;
  const walls = hops.map(judgeGate);
  if (walls.includes('lock')) return { reason: 'redirect to the password page of a locked site', remedy: UNLOCK };
  if (!walls.includes('login') && !(isPage(end) && end.status === 401)) return undefined;
  return {
    reason: 'redirect to a login page',
    remedy: `${TAKE_OUT}: engines cannot log in. If the page is meant to be public, serve it without the login.`,
  };
}

/** A login is asked for by a temporary redirect, or else on a page that keeps itself out of the index. */
function isOrdinaryMove(page: Page, end: Visit | undefined): boolean {
  return !choosesVersion(page) && isPage(end) && isIndexable(end) && !end.url.includes('?');
}

/** Undefined where the end of the redirect, `to`, can simply be listed in the place of the page. */
export function adviseOnEnd(
  page: Page,
  to: string,
  end: Visit | undefined,
  { isListed }: PageContext,
): string | undefined {
  const flaw = findWhyUnlistable(end);
  if (flaw?.kind === 'has another canonical')
    return 'Correct the canonical link of the page that it leads to, and list that page instead. If that page really is a copy, list only its canonical.';
  if (flaw) return `${TAKE_OUT}, or restore its page. The URL that it leads to ${flaw.kind}, so do not list that.`;
  if (isListed(to)) return `${TAKE_OUT}: the page that it leads to is listed already.`;
  if (respelling(page.url, to)) return undefined;
  if (parseAddress(to)?.origin !== parseAddress(page.url)?.origin)
    return `${TAKE_OUT}: a sitemap cannot list another host. If the whole site has moved, build it with its new URL.`;
  const isHome = describeTarget(page.url, to) === 'the home page';
  return isHome ? `${TAKE_OUT}, or restore its page.` : undefined;
}
