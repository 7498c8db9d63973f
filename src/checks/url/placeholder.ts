import { quote } from '../../model/wording.js';
import { createCheck } from '../check.js';
import { listing, SITE, url } from '../example.js';
import type { Remark } from '../report.js';
import { hasSchemeAsHost, isSampleOrigin } from './origin-facts.js';

/** Every path that is at fault has one of these, and few others do. */
const SUSPECT = /[:[]|\/(?:\/|undefined|null)|%[357][ABC]/;
const MISSING_VALUE =
  /(?<=\/)(?:undefined|null)(?=[/.]|$)|%7B%7B.{0,200}?%7D%7D|\$%7B.{0,200}?%7D|\[object%20Object]|https?:\/\/?/;
/** How routers write a parameter: `:slug`, `[id]`, `[...path]`, `<name>`, `<int:id>` and `{id}`. */
const ROUTE_PARAMETER =
  /(?<=\/)(?::[a-z]\w*[*+]?|\[{1,2}(?:\.{3})?[a-z][\w-]*]{1,2}|<(?:[a-z]+:)?[a-z]\w*>)(?=[/.]|$)|{[A-Za-z][A-Za-z_-]*}/;
/** Where a segment is a title with any punctuation, as in `/wiki//dev/null` or `/CSS/:hover`. */
const TITLES = /\/(?:wiki|css|selectors|pseudo-class(?:es)?)\/(.*)/i;
/** Where these words are what the page is about, as in `/dev/null` or `/Global_Objects/undefined`. */
const AS_A_TERM = /\/(?:dev|dictionary|global_objects|glossary|javascript|keywords|operators)\/(?:undefined|null)\b/i;
const NEVER_A_TITLE = /^\W+(?:id|slug)\W*$/;

export const urlPlaceholder = createCheck({
  id: 'url/placeholder',
  severity: 'warning',
  requiredBy: 'house',
  title: 'A URL looks like a template gone wrong',
  why: "A missing value, a route's pattern such as /blog/:slug, a doubled slash or base URL, or a sample host such as example.com gives an address that leads nowhere.",
  remedy: 'Correct the record or the setting that produced it.',
  entry({ loc, address }, report, { namedOrigins }) {
    if (!address || !loc) return;
    const { origin, path } = address;
    if (isSampleOrigin(origin) && !namedOrigins.has(origin)) {
      report(loc, {
        message: `The URL is on ${origin}, which looks like the sample host of a template.`,
        reason: `are on ${origin}`,
        remedy: `Give the generator the site's real URL. If the site really is there, say so with --base-url ${origin}.`,
      });
    }
    // A second scheme in the place of the host is url/private-host.
    const remark = SUSPECT.test(path) && !hasSchemeAsHost(origin) ? judgePath(path) : undefined;
    if (remark) report(loc, remark);
  },
  failing: listing(url(`${SITE}brands/undefined`)),
  passing: listing(url(`${SITE}brands/omega`)),
});

function judgePath(path: string): Remark | undefined {
  const missing = MISSING_VALUE.exec(path.replace(AS_A_TERM, ''))?.[0];
  if (missing) return contains(missing.startsWith('http') ? 'a second scheme' : quote(withBrackets(missing)));

  const title = TITLES.exec(path)?.[1] ?? '';
  const beforeTitle = path.slice(0, path.length - title.length);
  const judged = NEVER_A_TITLE.test(withBrackets(title)) ? path : beforeTitle;
  const parameter = ROUTE_PARAMETER.exec(withBrackets(judged))?.[0];
  if (parameter) {
    const remedy = 'List the pages that the route serves, and not its pattern.';
    return { ...contains(`the route parameter ${quote(parameter)}`), remedy };
  }
  if (!beforeTitle.includes('//')) return undefined;
  const remedy =
    'Write one slash. Usually a base URL ends in a slash and the path starts with one, or a value is empty.';
  return { ...contains('a doubled slash'), remedy };
}

function contains(what: string): Remark {
  return { message: `The path contains ${what}.`, reason: `contain ${what}` };
}

/** Decodes brackets of all kinds, spaces and colons. */
function withBrackets(path: string): string {
  return path.replace(/%(?:[57][BD]|3[ACE]|20)/g, decodeURIComponent);
}
