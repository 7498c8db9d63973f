import { withoutComments } from './config-text.js';
import type { FoundSite } from './find-build.js';
import { readSitemaps } from './find-contents.js';

/** What generators call the site's address. `url` may also be that of a menu's link, so it counts last. */
const URL_KEYS = ['site|siteUrl|site_url|baseURL|baseurl|html_baseurl|hostname', 'url'];
const BASE_PATH_KEYS = 'base|baseUrl|baseurl|basePath|pathPrefix';

/**
 * The site's URL from the generator's config, or else `fallback`. For a built site it counts only if the sitemap lists
 * it as a page. That shows that the URL is in use and has the right base path.
 */
export function findSiteUrl(site: FoundSite, fallback?: string): string | undefined {
  const url = readWrittenUrl(site) ?? fallback;
  return url !== undefined && (site.state !== 'built' || listsPage(site.folder, url)) ? url : undefined;
}

export function listsPage(folder: string, url: string): boolean {
  const spellings = [url, url.replace(/\/$/, '')].map((spelling) => `<loc>${spelling}</loc>`);
  for (const text of readSitemaps(folder)) if (spellings.some((loc) => text.includes(loc))) return true;
  return false;
}

function readWrittenUrl({ project }: FoundSite): string | undefined {
  const { path = '', text = '' } = project?.files.config ?? {};
  const code = /\.[cm]?[jt]s$/.test(path) ? withoutComments(text) : text.replace(/(^|\s)#.*/g, '');
  // Values that code computes are kept too, so that a computed base path is not mistaken for none.
  const valuesOf = (keys: string): string[] =>
    [...code.matchAll(new RegExp(`(?:^|[{,])[ \\t]*["']?(?:${keys})["']?[ \\t]*[:=][ \\t]*([^,}\\n]*)`, 'gm'))].map(
      ([, value = '']) => value.trim().replace(/^(["'`])([^"'`$]*)\1$/, '$2'),
    );
  const isUrl = (value: string): boolean => /^https?:\/\/[^\s"'`]+$/.test(value);
  const [urls = []] = URL_KEYS.map((keys) => [...new Set(valuesOf(keys).filter(isUrl))]).filter(
    (found) => found.length > 0,
  );
  const [basePath = '', ...others] = valuesOf(BASE_PATH_KEYS).filter((value) => !isUrl(value));
  const address = urls.length === 1 ? URL.parse(urls[0] ?? '') : null;
  if (!address || others.length > 0 || !/^(\/[\w./~-]*)?$/.test(basePath)) return undefined;
  return address.origin + (address.pathname === '/' ? basePath : address.pathname).replace(/\/?$/, '/');
}
