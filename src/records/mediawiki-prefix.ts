import { UsageError } from '../model/errors.js';
import { quote } from '../model/wording.js';

/** Stands for the host of a main page that is given without one. */
const NO_ORIGIN = 'https://wiki.invalid';
/**
 * A title starts with a capital, so folders in lower case are no part of it, nor is anything up to `wiki/` or a script.
 */
const FOLDERS = /^(?:.*?(?:\/wiki|\.php)(?=\/)|(?:\/[a-z~][^/]*(?=\/))*)\//;

/** What comes before a title in a URL. An export's `base` is the main page, and `--base-url` can move or replace it. */
export function articlePrefix(mainPage: string | undefined, baseUrl: string | undefined, file: string): string {
  const main = mainPage ? URL.parse(mainPage, NO_ORIGIN) : null;
  const found = main ? findTitleStart(main) : undefined;
  if (baseUrl !== undefined) {
    const base = new URL(baseUrl);
    return found?.path.startsWith(base.pathname) ? base.origin + found.path : base.href;
  }
  if (!main || main.origin === NO_ORIGIN) {
    throw new UsageError(
      `${file} does not say where the wiki is. Give --base-url with all that comes before a title, which often ends in /wiki/.`,
    );
  }
  if (found?.isCertain) return main.origin + found.path;
  throw new UsageError(
    `${file} has the main page ${quote(main.href)}, which does not show where a title starts. Give --base-url with all that comes before a title, such as ${main.origin}${found?.path ?? '/wiki/'}.`,
  );
}

/** Undefined where the URL has no title, as when the main page is the root of the host. */
function findTitleStart({ pathname, search, searchParams }: URL): { path: string; isCertain: boolean } | undefined {
  if (search) return searchParams.has('title') ? { path: `${pathname}?title=`, isCertain: true } : undefined;
  if (/(\/|\.php)$/.test(pathname)) return undefined;
  const path = /^.*\/(?=Main_Page$)/.exec(pathname)?.[0] ?? FOLDERS.exec(pathname)?.[0] ?? '/';
  // A further slash may be that of a subpage, as in Main_Page/en, or of a folder with a capital.
  return { path, isCertain: !pathname.includes('/', path.length) };
}
