import { createCheck } from '../check.js';
import { listing, SITE, url } from '../example.js';

/** `amp%3B` is what is left of `&amp;` once the URL around it has been percent-encoded. */
const TWICE = /&amp;|%26amp;|(?<![a-z])amp%(?:25)*3B|%25[\da-f]{2}/i;

export const urlDoubleEncoded = createCheck({
  id: 'url/double-encoded',
  severity: 'warning',
  requiredBy: 'house',
  title: 'A URL looks encoded twice',
  why: 'It names another page than was meant, usually one that does not exist.',
  remedy: 'Encode once: percent-encode the URL, then escape the result for XML.',
  entry({ loc, address }, report) {
    const found = address && loc && (!address.plain || loc.text.includes('&')) && TWICE.exec(loc.text)?.[0];
    if (!found) return;
    if (found.startsWith('&'))
      report(loc, { message: 'The URL has &amp;amp;: its & was escaped twice.', reason: 'are escaped twice' });
    else if (/amp/i.test(found))
      report(loc, {
        message: `The URL has ${found}, which is left of an &amp; that was then percent-encoded.`,
        reason: 'have a percent-encoded &amp;',
        remedy: 'Build the URL from text that is not yet escaped for HTML or XML, and escape it last.',
      });
    else
      report(loc, {
        message: `The URL has ${found}, which is %${found.slice(3)} encoded again.`,
        reason: 'are percent-encoded twice',
      });
  },
  failing: listing(url(`${SITE}caf%25C3%25A9`)),
  passing: listing(url(`${SITE}caf%C3%A9`)),
});
