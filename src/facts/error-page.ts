import { unescape } from 'node:querystring';
import { isIndexable, isSameUrl, type Page } from '../model/page.js';
import type { Served } from '../model/served.js';
import { pathAndQueryOf } from '../model/url.js';
import { readContent } from '../parse/html/content.js';
import { hasEmptyMount, isShell, readShown } from '../parse/html/shown.js';
import { digestLook } from './content/digest.js';
import { decodeHtml } from './encoding.js';

const REPEATS_ADDRESS = /no.such.page/i;
const NOT_FOUND = /\b404\b|not found|nicht gefunden|introuvable|non trouvée|no encontrad|non trovat|niet gevonden/i;
const HOME_PAGE = /^([a-z]{2}([-_][a-z]+)?\/)?(index\.\w+)?$/i;
/** In characters. With more text around it, an empty mount point is for a widget and not for the page. */
const SHELL_TEXT = 300;

/** What a site shows for a URL that has no page. */
export interface ErrorPage {
  /** The URL of the folder in which it was asked for. */
  folder: string;
  page: Page;
  /** It came with an error status, or is a folder's `404.html`. */
  isRealError: boolean;
  /** It is a frame for scripts to fill. */
  isShell: boolean;
  /** Its `titleWords`, unless they repeat the address. A page with others differs, whatever its HTML. */
  fixedTitle: string | undefined;
  h1: string | undefined;
  /** The text of its main part, without what may differ from one request to the next. */
  steadyText: string;
  /** Of its title, text and media. */
  digest: string;
}

/** `page` is what was read from `served`. */
export function summarizeErrorPage(served: Served, page: Page, folder: string, isRealError: boolean): ErrorPage {
  const html = served.drawn?.html ?? decodeHtml(served);
  const content = readContent(html, page.url);
  const { h1, text } = content;
  const shown = readShown(html);
  return {
    folder,
    page,
    isRealError,
    isShell: isShell(shown) || (shown.hasScripts && hasEmptyMount(html) && text.length < SHELL_TEXT && !h1),
    fixedTitle: REPEATS_ADDRESS.test(page.title ?? '') ? undefined : titleWords(page.title),
    h1,
    steadyText: steady(text),
    digest: digestLook(page.title, content),
  };
}

/** What it says of a live page that it is the same as one of its site's error pages. */
export function compareWithErrorPages(
  page: Page,
  html: string,
  errorPages: readonly ErrorPage[],
): Pick<Page, 'shell' | 'errorSign'> {
  const isFrameOf = (error: ErrorPage): boolean => error.isShell && page.textDigest === error.page.textDigest;
  const same = errorPages.find((error) => mayBeCopy(page, error) && isSamePage(page, html, error));
  const isKnown = same?.isRealError && page.errorSign;
  return {
    ...(!page.rendered && errorPages.some(isFrameOf) && { shell: 'shared' }),
    ...(same && !isKnown && { errorSign: { kind: same.isRealError ? 'copy' : 'invented', text: same.page.url } }),
  };
}

/** False if the page's title alone shows that `compareWithErrorPages` would find nothing. */
export function mayShareTitle({ title }: Page, errorPages: readonly ErrorPage[]): boolean {
  return errorPages.some(({ fixedTitle }) => fixedTitle === undefined || fixedTitle === titleWords(title));
}

function mayBeCopy(page: Page, { folder, isRealError, page: error }: ErrorPage): boolean {
  const names = ({ canonicals }: Page, url: string): boolean => canonicals.some(({ href }) => isSameUrl(href, url));
  // A host that answers everything with its home page, or with one that has this canonical, has not lost that page.
  if (HOME_PAGE.test(page.url.slice(folder.length)) || names(error, page.url)) return false;
  // Frameworks add a noindex and drop the canonical where they know that the status is 404.
  return isRealError || (names(page, page.url) === names(error, error.url) && isIndexable(page) === isIndexable(error));
}

/** Whether a page shows the same as an error page, apart from what such a page varies. */
function isSamePage(page: Page, html: string, error: ErrorPage): boolean {
  const { url, title } = error.page;
  const same = (text = '', errorText = ''): boolean => {
    if (text === errorText) return true;
    // An error page may repeat the address that was asked for. Scripts do that in the title of any page, though.
    const repeats =
      REPEATS_ADDRESS.test(errorText) && (!page.rendered || isCalledMissing(error) || errorText !== title);
    const address = new Set(repeats ? [page.url, url].flatMap((href) => wordsOf(decodedPath(href))) : []);
    const gist = (of: string): string[] => wordsOf(of).filter((word) => !address.has(word));
    return gist(text).join() === gist(errorText).join();
  };
  const { fixedTitle } = error;
  const hasSameTitle = fixedTitle === undefined ? same(page.title, title) : titleWords(page.title) === fixedTitle;
  if (!hasSameTitle) return false;
  const content = readContent(html, page.url);
  if (!same(content.h1, error.h1)) return false;
  // Headings that say so settle it, whatever suggestions follow them.
  if (isCalledMissing(error)) return true;
  if (error.steadyText === '') return digestLook(page.title, content) === error.digest;
  return same(steady(content.text), error.steadyText);
}

/** A title without its punctuation and letter case. */
function titleWords(title = ''): string {
  return wordsOf(title).join();
}

/** The text may show the time or a request id. */
function steady(text: string): string {
  return wordsOf(text)
    .filter((word) => !/\d/.test(word))
    .join(' ');
}

function isCalledMissing({ page: { title = '' }, h1 = '' }: ErrorPage): boolean {
  return NOT_FOUND.test(`${title} ${h1}`);
}

function wordsOf(text: string): string[] {
  return text.toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? [];
}

function decodedPath(url: string): string {
  const path = pathAndQueryOf(url);
  return `${path} ${unescape(path)}`;
}
