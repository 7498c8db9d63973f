// Spells an address so that it stays the same from build to build, and from visit to visit, while it means the same thing.

import { isPreviewHost, isPrivateHost } from '../../model/hosts.js';
import { withoutSessionId } from '../../model/session-id.js';
import { TRACKING } from '../../model/tracking.js';
import { type Address, parseAddress } from '../../model/url.js';
import { resolveReference } from '../indexing.js';
import { withoutBuildIds } from './build-ids.js';

/** Where a page is. */
export interface PagePlace {
  url: string;
  /** The public URL that a reference on the page means, without a session id. Undefined unless that is http(s). */
  locate: (reference: string) => string | undefined;
}

const MEDIUM = /\.(?:avif|bmp|gif|ico|jpe?g|png|svg|webp|m3u8|m4[av]|mov|mp[34]|og[gv]|wav|webm)$/i;
const DOWNLOAD = /\.(?:css|csv|docx?|epub|gz|ics|js|json|pdf|pptx?|txt|xlsx?|xml|zip)$/i;

/** Of a file's parameters, only these can make it another file. */
const NAMES_A_FILE = /^(?:id|file|image|img|name|sku|src|url)$/i;
/** Besides the tracking parameters, these change from visit to visit. */
const TOKEN =
  /^(?:_g|x-(?:amz|goog)-.+|sig|signature|expires|_|cb|dpl|no_?cache|cache[-_]?bust\w*|sesskey|.*(?:csrf|xsrf|nonce|token))$/i;
/** These are as often a video, a topic or a story, so the value decides. */
const MAYBE_TOKEN = /^(?:v|ver|version|rev|t|ts|time|timestamp|hash|build|s|sid|session(?:_?id)?)$/i;
const TIME_OR_HASH = /^(?:1\d{9}(?:\d{3})?|20\d{12}|(?=\d*[a-f])[\da-f]{7,})$/;
const RENDITION = /^(?:w|h|q|width|height|quality|dpr|f|fm|format|fit|auto)$/i;
/** An address in a parameter may have one in a parameter of its own, and so on. */
const MAX_NESTING = 2;

/** `url` is the public one, and `base` is what its references start from. */
export function placePage(url: string, base: string, toPublic: (href: string) => string): PagePlace {
  return {
    url,
    locate(reference) {
      const href = resolveReference(reference, base);
      return href && withoutSessionId(toPublic(href));
    },
  };
}

/** Empty for a link that leads nowhere else: to a place on the page, or to a script. */
export function steadyLink(reference: string, place: PagePlace, nesting = 0): string {
  if (reference.startsWith('#')) return '';
  const address = locate(reference, place);
  if (!address) return /^(?:mailto|tel):/i.test(reference) ? reference : '';
  const { origin, path } = address;
  if (MEDIUM.test(path)) return spellMedium(address, place, nesting);
  const host = hostOf(origin);
  const isOwn = host === hostOf(place.url) || isPrivateHost(host) || isPreviewHost(host);
  const start = isOwn ? '' : origin;
  if (DOWNLOAD.test(path))
    return start + withoutBuildIds(path) + spellQuery(address, place, nesting, (name) => NAMES_A_FILE.test(name));
  const isSteady = (name: string, value: string): boolean =>
    !isToken(name) && !(MAYBE_TOKEN.test(name) && TIME_OR_HASH.test(value));
  // A host may serve one page as `/a`, `/a/` or `/a.html`.
  const page = isOwn ? path.replace(/(?:\/index)?\.html$|\/$/, '') || '/' : path;
  return start + page + spellQuery(address, place, nesting, isSteady);
}

/** Of a picture or a video. The host is left out, since a build may move its media to another. */
export function steadyMedium(reference: string, place: PagePlace, nesting = 0): string {
  const address = locate(reference, place);
  return address ? spellMedium(address, place, nesting) : '';
}

function spellMedium(address: Address, place: PagePlace, nesting: number): string {
  const { path, query } = address;
  // The resizers of Next.js, Vercel, Netlify and Astro take the picture as a parameter.
  const parameters = /\/[_.](?:\w+\/)?images?\/?$/.test(path) ? new URLSearchParams(query) : undefined;
  const original = parameters?.get('url') ?? parameters?.get('href');
  if (original && nesting < MAX_NESTING) return steadyMedium(original, place, nesting + 1);
  const isSteady = MEDIUM.test(path)
    ? (name: string) => NAMES_A_FILE.test(name)
    : (name: string) => !isToken(name) && !MAYBE_TOKEN.test(name) && !RENDITION.test(name);
  return withoutBuildIds(path) + spellQuery(address, place, nesting, isSteady);
}

function spellQuery(
  { query }: Address,
  place: PagePlace,
  nesting: number,
  isSteady: (name: string, value: string) => boolean,
): string {
  if (query === '') return '';
  const pairs = [...new URLSearchParams(query)].flatMap(([name, value]) => {
    if (!isSteady(name, value) || (value === '' && TIME_OR_HASH.test(name))) return [];
    // A link for sharing the page holds its address.
    const isAddress = nesting < MAX_NESTING && /^(?:https?:\/)?\//.test(value);
    return `${name}=${isAddress ? steadyLink(value, place, nesting + 1) : value}`;
  });
  return pairs.length > 0 ? `?${pairs.sort().join('&')}` : '';
}

function isToken(name: string): boolean {
  return TRACKING.test(name) || TOKEN.test(name);
}

function locate(reference: string, place: PagePlace): Address | undefined {
  return parseAddress(place.locate(reference) ?? '');
}

function hostOf(url: string): string {
  return url.split('/', 3)[2]?.replace(/^www\.|:\d+$/g, '') ?? '';
}
