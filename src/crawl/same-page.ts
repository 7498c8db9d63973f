import { unescape } from 'node:querystring';
import { readContent } from '../parse/html/content.js';
import { originOf } from '../site/url-map.js';
import type { ReadPage } from './visitor.js';

const REPEATS_ADDRESS = /no.such.page/i;
const NOT_FOUND = /\b404\b|not found|nicht gefunden|introuvable|non trouvée|no encontrad|non trovat|niet gevonden/i;

/** What a site shows for a URL that has no page. */
export interface ErrorPage {
  url: string;
  title: string | undefined;
  /** Its `titleWords`, unless they repeat the address. A page with others differs, whatever its HTML. */
  fixedTitle: string | undefined;
  h1: string | undefined;
  /** Of its main part. */
  text: string;
  /** The same without what may differ from one request to the next. */
  steadyText: string;
  /** Of its title, text and media. */
  digest: string;
}

export function summarizeErrorPage({ page: { url, title }, html }: ReadPage): ErrorPage {
  const { content, text } = readContent(html, url, title);
  const fixedTitle = REPEATS_ADDRESS.test(title ?? '') ? undefined : titleWords(title);
  return { url, title, fixedTitle, h1: content.h1, text, steadyText: steady(text), digest: content.digest };
}

/** Whether a page shows the same as an error page, apart from what such a page varies. */
export function isSamePage(read: ReadPage, error: ErrorPage): boolean {
  const { page } = read;
  const same = (text = '', errorText = ''): boolean => {
    if (text === errorText) return true;
    // An error page may repeat the address that was asked for. Scripts do that in the title of any page, though.
    const repeats =
      REPEATS_ADDRESS.test(errorText) && (!page.rendered || isCalledMissing(error) || errorText !== error.title);
    const address = new Set(repeats ? [page.url, error.url].flatMap((url) => wordsOf(decodedPath(url))) : []);
    const gist = (of: string): string[] => wordsOf(of).filter((word) => !address.has(word));
    return gist(text).join() === gist(errorText).join();
  };
  const { fixedTitle } = error;
  const hasSameTitle = fixedTitle === undefined ? same(page.title, error.title) : titleWords(page.title) === fixedTitle;
  if (!hasSameTitle) return false;
  const { content, text } = readContent(read.html, page.url, page.title);
  if (!same(content.h1, error.h1)) return false;
  // Headings that say so settle it, whatever suggestions follow them.
  if (isCalledMissing(error)) return true;
  return error.steadyText === '' ? content.digest === error.digest : same(steady(text), error.steadyText);
}

/** A title without its punctuation and letter case. */
export function titleWords(title = ''): string {
  return wordsOf(title).join();
}

/** The text may show the time or a request id. */
function steady(text: string): string {
  return wordsOf(text)
    .filter((word) => !/\d/.test(word))
    .join(' ');
}

function isCalledMissing({ title = '', h1 = '' }: ErrorPage): boolean {
  return NOT_FOUND.test(`${title} ${h1}`);
}

function wordsOf(text: string): string[] {
  return text.toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? [];
}

function decodedPath(url: string): string {
  const path = url.slice(originOf(url).length);
  return `${path} ${unescape(path)}`;
}
