import { quote } from '../../model/wording.js';
import { createCheck } from '../check.js';
import { listing, SITE, url } from '../example.js';
import { findHostTypo } from './origin-facts.js';

const INVALID = /[\s"<>\\\p{Cc}]|%(?![\da-f]{2})/iu;
const NAMES: Record<string, string> = {
  '"': 'a quote',
  '<': 'an angle bracket',
  '>': 'an angle bracket',
  '\\': 'a backslash',
  '%': 'a % that starts no escape',
  ' ': 'a space',
  '\n': 'a line break',
  '\r': 'a line break',
};
const BACKSLASH_REMEDY =
  'Write / in its place. The URL was probably made from a Windows file path, so correct the code that joins its parts.';

export const urlInvalidCharacters = createCheck({
  id: 'url/invalid-characters',
  severity: 'error',
  requiredBy: 'protocol',
  source: 'searchConsole',
  title: 'A URL has a character that must be escaped',
  why: 'Search Console reports it as "Invalid URL", and crawlers disagree on how to fetch it.',
  remedy:
    'Percent-encode the URL: a space is %20 and a % is %25. "sitemapctl lint --fix" does so where it is unambiguous.',
  replacesXsd: true,
  entry({ loc, address }, report) {
    if (!address || address.plain || !loc) return;
    const typo = findHostTypo(address.origin);
    const found = INVALID.exec(loc.text)?.[0];
    if (typo) {
      const what = typo === ',' ? 'a comma' : quote(typo);
      report(loc, {
        message: `The host of ${address.origin} contains ${what}, so it cannot exist.`,
        reason: `have ${what} in the host`,
        remedy: "Correct the host. The generator's setting for the site's URL usually decides it.",
      });
    } else if (found) {
      const what = NAMES[found] ?? 'an invisible character';
      const remedy = found === '\\' ? BACKSLASH_REMEDY : undefined;
      report(loc, { message: `The URL contains ${what}.`, reason: `contain ${what}`, remedy });
    }
  },
  failing: listing(url(`${SITE}dive watches`)),
  passing: listing(url(`${SITE}dive%20watches`)),
});
