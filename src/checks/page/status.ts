import { isUsersRule } from '../../model/hosting.js';
import { isLive, isPage, type Page, trailOf } from '../../model/page.js';
import { MAX_REDIRECTS } from '../../model/redirects.js';
import { adviseOnStatus } from '../../model/status.js';
import { createCheck } from '../check.js';
import { byRule } from '../hosting/rule.js';
import { audited, SOUND } from './page-example.js';

const MEANINGS: Record<number, string> = {
  204: 'No Content',
  400: 'Bad Request',
  401: 'Unauthorized',
  403: 'Forbidden',
  404: 'Not Found',
  410: 'Gone',
  500: 'Internal Server Error',
  502: 'Bad Gateway',
  503: 'Service Unavailable',
  504: 'Gateway Timeout',
};

const RESPELL = 'List the URL that the host serves, or turn on its clean URLs.';
const MEND_RULE = 'Mend the rule that gives this answer. If it is meant, take the URL out of the sitemap.';
const ENDLESS = 'Mend the redirect rules, so that the URL answers with its page.';
const WITHOUT_COOKIE =
  'Serve the page without the cookie. Googlebot keeps none, so it never gets further than the redirect.';

/** "answers 404 Not Found". */
export function describeAnswer(page: Page): string {
  const { status, inFolder, hosted } = page;
  if (hosted?.servedAs) return `answers 404, since the host serves its file as ${hosted.servedAs}`;
  if (inFolder && status === 404 && !hosted?.rule) return 'has no file in the folder';
  if (status >= 300 && status < 400) return `answers ${status} with no address to go to`;
  return `answers ${status} ${MEANINGS[status] ?? ''}`.trimEnd() + byRule(page);
}

export const pageStatus = createCheck({
  id: 'page/status',
  title: 'A listed page answers with an error',
  severity: 'error',
  requiredBy: 'google',
  source: 'statuses',
  why: 'Google drops a URL that answers 4xx or redirects without end, and crawls a site less when pages answer 5xx.',
  remedy: 'Restore the page, or take the URL out of the sitemap.',
  needs: ['pages'],
  failing: audited({}),
  passing: SOUND,
  page(page, report, { visitOf }) {
    if (page.redirect) {
      const { hops, fault } = trailOf(page, visitOf);
      const setsCookie = (href: string): boolean => {
        const visit = visitOf(href);
        return isPage(visit) && visit.redirect?.setsCookie === true;
      };
      const way = hops.join(' → ');
      const say = (message: string, reason: string, remedy = ENDLESS): void =>
        report({ message: `The page redirects ${message}`, reason: `redirect ${reason}`, remedy, value: 'redirects' });
      if (fault === 'loop' && hops.some(setsCookie)) {
        say(`until a cookie is sent back, by way of ${way}`, 'until they get a cookie', WITHOUT_COOKIE);
      } else if (fault === 'loop') {
        say(`in a loop${byRule(page)}, by way of ${way}`, 'in a loop');
      } else if (fault) {
        const often = `more than ${MAX_REDIRECTS} times`;
        say(`${often}${byRule(page)}, where Googlebot gives up`, often);
      }
    } else if (!isLive(page)) {
      const hint = page.status === 401 ? ' (--header sends credentials)' : '';
      const reason =
        page.inFolder && !page.hosted?.rule && !page.hosted?.servedAs
          ? 'have no file in the folder'
          : `answer ${page.status}`;
      // A failing server says 500 one day and 502 the next.
      const value = `${Math.floor(page.status / 100)}xx`;
      report({
        message: `The page ${describeAnswer(page)}${hint}`,
        reason,
        value,
        remedy: adviseOnStatus(page.status),
        ...(page.hosted?.servedAs && { remedy: RESPELL }),
        ...(isUsersRule(page.hosted?.rule) && !page.file && { remedy: MEND_RULE }),
      });
    }
  },
});
