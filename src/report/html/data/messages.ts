// The messages of one cause differ mostly in the URLs that they name, and those differ little from the page's own. So a
// report stores each message once without its URLs, and each URL as a patch to the page's.

/** Stands in a message where a URL was cut out. */
export const GAP = '\0';

/** Stands in a patch for the slug of the page's URL, which a moved page mostly keeps. No URL has a space. */
const SAME_SLUG = ' ';
const SLUG = /[^/.]{4,}(?=(?:\.\w+)?\/?$)/;

const URLS = /https?:\/\/[^\s\0]+?(?=[.,:;")]*(?:\s|$))/g;

export function cutUrls(message: string): { pattern: string; urls: string[] } {
  const urls: string[] = [];
  const pattern = message.replaceAll(GAP, '\\u0000').replace(URLS, (url) => {
    urls.push(url);
    return GAP;
  });
  return { pattern, urls };
}

/**
 * The edit that turns `from` into `to`, as "position, length to drop, text to insert". A negative position counts from
 * the end.
 */
export function makePatch(from: string, to: string): string {
  const most = Math.min(from.length, to.length);
  let [start, end] = [0, 0];
  while (start < most && from[start] === to[start]) start++;
  while (start + end < most && from[from.length - 1 - end] === to[to.length - 1 - end]) end++;
  const text = to.slice(start, to.length - end).replace(slugOf(from), SAME_SLUG);
  // Counted from the nearer end, so that "add a slash" is the same patch for every URL.
  return `${end < start ? -end - 1 : start} ${from.length - start - end} ${text}`;
}

export function applyPatch(from: string, patch: string): string {
  const first = patch.indexOf(' ');
  const second = patch.indexOf(' ', first + 1);
  const [at, dropped] = [Number(patch.slice(0, first)), Number(patch.slice(first + 1, second))];
  const text = patch.slice(second + 1);
  const start = at < 0 ? from.length + at + 1 - dropped : at;
  return from.slice(0, start) + text.replace(SAME_SLUG, () => slugOf(from)) + from.slice(start + dropped);
}

function slugOf(url: string): string {
  return SLUG.exec(url.slice(url.lastIndexOf('/', url.length - 2)))?.[0] ?? SAME_SLUG;
}
