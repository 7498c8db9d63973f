import { quote } from '../../model/wording.js';
import { createCheck } from '../check.js';
import { listing, SITE, url } from '../example.js';

export const urlFragment = createCheck({
  id: 'url/fragment',
  severity: 'warning',
  requiredBy: 'google',
  source: 'canonical',
  title: 'A URL has a fragment',
  why: 'Crawlers drop everything from the #, so it names no page of its own.',
  remedy: 'List the URL without it.',
  entry({ loc, address }, report) {
    if (address && !address.plain && loc?.text.includes('#')) {
      report(loc, {
        message: `The URL ends in the fragment ${quote(loc.text.slice(loc.text.indexOf('#')))}.`,
        reason: 'have a fragment',
      });
    }
  },
  failing: listing(url(`${SITE}help#returns`)),
  passing: listing(url(`${SITE}help`)),
});
