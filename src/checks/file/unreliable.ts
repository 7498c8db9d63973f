import { describeDuration } from '../../model/wording.js';
import { createCheck } from '../check.js';
import { SITE, sitemapsOnly, url, urlset } from '../example.js';

const SLOW = 15_000;
/** The time that a large file needs on this machine's line is not the server's. */
const BYTES_A_MILLISECOND = 5000;
const BODY = urlset(url(SITE));

export const fileUnreliable = createCheck({
  id: 'file/unreliable',
  severity: 'warning',
  requiredBy: 'house',
  source: 'searchConsole',
  title: 'A sitemap fails at first, or is slow',
  why: 'A search engine that gets the error, or gives up waiting, has to come back later, and Search Console says "Couldn\'t fetch". Usually the sitemap is built on request, and only a cache makes the next answer quick.',
  remedy: 'Build the sitemap ahead of the request, on a schedule or at the deploy, and serve the stored file.',
  needs: ['http'],
  judgesTwins: true,
  file({ http, bytes }, report) {
    if (!http?.delivery) return;
    const { failedWith, waited } = http.delivery;
    const time = waited >= SLOW + bytes / BYTES_A_MILLISECOND ? describeDuration(Math.round(waited / 1000)) : undefined;
    if (failedWith.length > 0) {
      const slow = time ? ` One try took ${time}.` : '';
      report({ message: `The sitemap answered ${failedWith.join(', then ')}, and came only when asked again.${slow}` });
    } else if (time) report({ message: `A request for the sitemap took ${time}.` });
  },
  failing: sitemapsOnly({ 'sitemap.xml': { status: 200, body: BODY, atFirst: 504 } }),
  passing: sitemapsOnly({ 'sitemap.xml': { status: 200, body: BODY } }),
});
