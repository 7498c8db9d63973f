import type { Page } from '../../model/page.js';
import { createCheck } from '../check.js';
import { SITE, url } from '../example.js';
import { audited, canonical, html } from '../page/page-example.js';
import type { Detail } from '../report.js';

const FILES = {
  'boots/index.html': html(canonical('boots/')),
  '404.html': html('', '<h1>Not found</h1>'),
  _redirects: '/boots/ /shoes/ 301\n',
};

/** Undefined when the hosts agree. */
export function describeDisagreement({ url, hosted }: Pick<Page, 'url' | 'hosted'>): Detail | undefined {
  if (!hosted?.answers) return undefined;
  return {
    url,
    message: `The answer depends on the host: ${hosted.answers.map(({ host, answer }) => `${host} ${answer}`).join('; ')}`,
    reason: `get different answers from ${hosted.answers.map(({ host }) => host).join(' and ')}`,
  };
}

export const hostingAmbiguous = createCheck({
  id: 'hosting/ambiguous',
  title: "A URL's answer depends on which host the folder is for",
  severity: 'warning',
  requiredBy: 'house',
  why: "The folder's files fit more than one host, and these would answer differently. For example, if a URL has both a file and a redirect, Netlify serves the file and Cloudflare redirects. A page that only some of the hosts would serve is unchecked.",
  remedy: 'Name the host with --hosting, or as "hosting" in the config.',
  needs: ['pages'],
  failing: audited(FILES, [url(`${SITE}boots/`)]),
  passing: audited(FILES, [url(`${SITE}boots/`)], { hosting: 'netlify' }),
  page(page, report) {
    // page/redirect reports a listed URL that redirects, whether permanently or not.
    const detail = page.hosted?.differInPermanence ? undefined : describeDisagreement(page);
    if (detail) report(detail);
  },
});
