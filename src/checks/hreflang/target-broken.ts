import { choosesVersion, findOtherCanonical, isLive, isPage, isXDefault, type Page } from '../../model/page.js';
import { createCheck } from '../check.js';
import { alternate, SITE, url } from '../example.js';
import { audited, html } from '../page/page-example.js';
import { findListedFault } from '../page/listed-fault.js';
import { describeAnswer } from '../page/status.js';
import { unlistedAlternate } from './target-missing.js';

const NAMES_FRENCH = html(`<link rel="alternate" hreflang="fr" href="${SITE}fr/bottes.html">`);
const CLUSTER = [alternate('en', `${SITE}boots.html`), alternate('fr', `${SITE}fr/bottes.html`)];

export const hreflangTargetBroken = createCheck({
  id: 'hreflang/target-broken',
  title: 'An alternate is not an indexable page',
  severity: 'error',
  requiredBy: 'google',
  source: 'hreflang',
  why: 'Google ignores an alternate that fails, redirects, is noindex or is not canonical, so searchers in that country get another version, or none.',
  remedy: 'Name the canonical URL of that version, or leave the alternate out where the page does not exist.',
  needs: ['pages', 'alternate-pages'],
  failing: audited({ 'boots.html': NAMES_FRENCH }),
  passing: audited({ 'boots.html': NAMES_FRENCH, 'fr/bottes.html': html() }, [
    url(`${SITE}boots.html`, ...CLUSTER),
    url(`${SITE}fr/bottes.html`, ...CLUSTER),
  ]),
  page(page, report, context) {
    const { alternates, visitUnlessIndexable, isListed } = context;
    // The alternates of a page that is itself gone say nothing.
    if (!isLive(page)) return;
    const seen = new Set([page.url]);
    for (const [at, { hreflang, href, ...position }] of [...alternates, ...page.alternates].entries()) {
      if (seen.has(href)) continue;
      const target = visitUnlessIndexable(href);
      if (isXDefault(hreflang) && isPage(target) && choosesVersion(target)) continue;
      seen.add(href);
      const fault = isPage(target) ? faultOf(target) : undefined;
      if (!fault) continue;
      const isInSitemap = at < alternates.length;
      const namer = isInSitemap ? '' : ', which the page itself names,';
      report({
        ...position,
        message: `The ${hreflang} alternate ${href}${namer} ${fault.detail ?? fault.kind}`,
        subject: href,
        locale: hreflang,
        reason: `have an alternate that ${fault.kind}`,
        causedBy: isInSitemap && !isListed(href) ? unlistedAlternate(hreflang) : findListedFault(href, context),
      });
    }
  },
});

function faultOf(target: Page): { kind: string; detail?: string } | undefined {
  if (target.redirect) return { kind: 'redirects', detail: `redirects to ${target.redirect.to}` };
  if (!isLive(target)) return { kind: describeAnswer(target) };
  if (target.noindex.length > 0) return { kind: 'is noindex' };
  const canonical = findOtherCanonical(target);
  return canonical ? { kind: 'is not canonical', detail: `names ${canonical} as its canonical` } : undefined;
}
