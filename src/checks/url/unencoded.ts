import { quote } from '../../model/wording.js';
import { createCheck } from '../check.js';
import { listing, SITE, url } from '../example.js';

export const urlUnencoded = createCheck({
  id: 'url/unencoded',
  severity: 'warning',
  requiredBy: 'protocol',
  source: 'protocol',
  title: 'A URL has raw non-ASCII characters',
  why: 'The protocol asks for percent-encoding. Most engines cope, but tools that compare URLs may not.',
  remedy: 'Percent-encode the path as UTF-8, and write the host in punycode. "sitemapctl lint --fix" does so.',
  entry({ loc, address }, report) {
    if (!address || address.plain || !loc || loc.damaged || !/[^\0-\x9f\s]/.test(loc.text)) return;
    report(loc, {
      message: `The URL is not percent-encoded. Write ${quote(address.href)}.`,
      reason: 'have raw non-ASCII characters',
    });
  },
  failing: listing(url(`${SITE}café`)),
  passing: listing(url(`${SITE}caf%C3%A9`)),
});
