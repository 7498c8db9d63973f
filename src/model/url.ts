/** An absolute http(s) URL in normal form. */
export interface Address {
  /** The identity of the page: two spellings of one URL share it. It has no fragment. */
  href: string;
  origin: string;
  path: string;
  /** With its `?`, or empty. */
  query: string;
  /** The text was already in normal form, with no escape or fragment, so syntax checks have nothing to find. */
  plain: boolean;
}

const BYTE = String.raw`(?:25[0-5]|2[0-4]\d|1\d\d|[1-9]?\d)`;
const HOST = String.raw`(?:(?!xn--)(?:[a-z0-9-]+\.(?!xn--))*[a-z][a-z0-9-]*|(?:${BYTE}\.){3}${BYTE})(?::[1-9]\d{3}|:[1-5]\d{4})?`;
const SEGMENT = String.raw`/(?!\.)[\w\-.~!$&()*+,;=:@]*(?:%[89A-F][\dA-F][\w\-.~!$&()*+,;=:@]*)*`;
/** These two match what the general case would leave as it is. */
const NORMAL_ORIGIN = new RegExp(`^https?://${HOST}$`);
const NORMAL_REST = new RegExp(String.raw`(?:${SEGMENT})+(?:\?[\w\-.~!$&()*+,;=:@/?]+)?$`, 'y');
const ABSOLUTE = /^https?:\/\/[^/\\]/i;
const UNRESERVED = /[\w\-.~]/;
/** The first byte of a character other than the Latin, Cyrillic and Han ones that Unicode NFC never changes. */
const MAY_COMPOSE = /%(?!C[2-9]|D[01]|E[4-9])[C-F]/;

export function hasHttpScheme(text: string): boolean {
  return /^https?:\/\//i.test(text);
}

/** For a start as long as an origin, `startsWith` is several times slower, and so is comparing a slice. */
export function urlStartsWith(url: string, start: string): boolean {
  return url.indexOf(start) === 0;
}

/** Undefined unless `text` is an absolute http(s) URL. */
export function parseAddress(text: string): Address | undefined {
  const slash = findPathStart(text);
  NORMAL_REST.lastIndex = slash;
  const origin = slash > 0 && text.length <= 4096 && NORMAL_REST.test(text) && findNormalOrigin(text, slash);
  if (!origin) return parseAnyAddress(text);
  const mark = text.indexOf('?', slash);
  const pathEnd = mark < 0 ? text.length : mark;
  return {
    href: text,
    origin,
    path: text.slice(slash, pathEnd),
    query: text.slice(pathEnd),
    plain: !text.includes('%'),
  };
}

const recentOrigins = ['', '', '', ''];
let oldestOrigin = 0;

/** Origins are keys of many maps. A string that is used again keeps its hash, equals itself at once, and needs no test. */
function findNormalOrigin(text: string, length: number): string | undefined {
  for (const recent of recentOrigins) if (recent.length === length && urlStartsWith(text, recent)) return recent;
  const origin = text.slice(0, length);
  if (!NORMAL_ORIGIN.test(origin)) return undefined;
  oldestOrigin = (oldestOrigin + 1) % recentOrigins.length;
  return (recentOrigins[oldestOrigin] = origin);
}

/** The general case of `parseAddress`. */
export function parseAnyAddress(text: string): Address | undefined {
  const url = ABSOLUTE.test(text) ? URL.parse(text) : null;
  if (!url) return undefined;
  const { origin } = url;
  const path = normalizeEscapes(url.pathname);
  const query = normalizeEscapes(url.search);
  return { href: origin + path + query, origin, path, query, plain: false };
}

/** Resolves a link as a browser would. Undefined for `mailto:` and the like. */
export function resolveAddress(reference: string, base: string): Address | undefined {
  const url = URL.parse(reference, base);
  return url ? parseAddress(url.href) : undefined;
}

/** RFC 3986, 6.2.2: escapes in upper case, and none for unreserved characters. */
export function normalizeEscapes(part: string): string {
  if (!part.includes('%')) return part;
  return part.replace(/%[0-9a-f]{2}/gi, (escape) => {
    const character = String.fromCharCode(parseInt(escape.slice(1), 16));
    return UNRESERVED.test(character) ? character : escape.toUpperCase();
  });
}

/** A URL in normal form with its accents composed (Unicode NFC): "e" and a combining acute become "é". */
export function withComposedAccents(href: string): string {
  if (!MAY_COMPOSE.test(href)) return href;
  try {
    const letters = href.replace(/(?:%[89A-F][\dA-F])+/g, decodeURIComponent);
    const composed = letters.normalize();
    return composed === letters ? href : composed.replace(/[^\0-\x7f]+/g, encodeURIComponent);
  } catch {
    // The escapes are not UTF-8.
    return href;
  }
}

/** The URL of the folder that holds `url`, with its closing slash. */
export function folderOf(url: string): string {
  return new URL('.', url).href;
}

/** A query may hold a session or a time, which differs from one answer to the next. */
export function withoutQuery(href: string): string {
  return href.replace(/\?.*/, '');
}

/** The scheme and host of a URL in normal form, without the cost of parsing it. */
export function originOf(href: string): string {
  return href.slice(0, findPathStart(href));
}

/** What follows the origin of a URL in normal form. */
export function pathAndQueryOf(href: string): string {
  return href.slice(findPathStart(href));
}

export function originAndPath(href: string): Pick<Address, 'origin' | 'path'> {
  const [start, query] = [findPathStart(href), href.indexOf('?')];
  return { origin: href.slice(0, start), path: href.slice(start, query < 0 ? undefined : query) };
}

function findPathStart(url: string): number {
  return url.indexOf('/', 'https://'.length);
}

/** Those of some URLs and paths that are on a site, in normal form. A path counts from the site's base URL. */
export function resolveUnder(baseUrl: string, urls: readonly string[]): string[] {
  return urls
    .flatMap((url) => resolveAddress(hasHttpScheme(url) ? url : url.replace(/^\/+/, ''), baseUrl)?.href ?? [])
    .filter((href) => href.startsWith(baseUrl));
}
