import { headerOf, headerValues } from '../../model/served.js';
import type { Delivery } from '../../model/sitemap-file.js';
import type { SiteResponse } from '../../site/answer.js';

/** Vercel and Netlify keep a file for as long as its deploy lasts, and no longer. */
const HEADERS_OF_DEPLOY_CACHES = ['x-vercel-cache', 'x-nf-request-id'];

/** Undefined for the answer of a folder. `receivedAt` is by this machine's clock, whatever --now says. */
export function readDelivery(response: SiteResponse, receivedAt: number): Delivery | undefined {
  const { effort, undecoded, headers } = response;
  if (!effort) return undefined;
  const [date = ''] = headerValues(response, 'date');
  const dated = Date.parse(date) || undefined;
  const seconds = /^\s*(\d{1,10})\s*(?:,|$)/.exec(headerOf(response, 'age'))?.[1];
  // A cache that sends no Age still shows itself by the Date of its copy.
  const [age, header] =
    seconds === undefined
      ? [receivedAt - (dated ?? receivedAt), `Date: ${date}`]
      : [Number(seconds) * 1000, `Age: ${seconds}`];
  const endsWithDeploy = HEADERS_OF_DEPLOY_CACHES.some((name) => headers[name] !== undefined);
  return {
    ...effort,
    // Some caches put the present time in the Date of an old copy.
    madeAt: Number(seconds) > 0 ? receivedAt - age : dated,
    cached: age > 0 ? { age, header, endsWithDeploy } : undefined,
    encoding: headerOf(response, 'content-encoding'),
    falseCoding: undecoded,
  };
}
