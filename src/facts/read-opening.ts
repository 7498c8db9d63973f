import type { Page } from '../model/page.js';
import type { Served } from '../model/served.js';
import { mayNameError } from '../parse/html/not-found.js';
import { findOpeningEnd } from '../parse/html/opening.js';
import { readShown } from '../parse/html/shown.js';
import { isPlainlyUtf8 } from './encoding.js';
import { type ErrorPage, mayShareTitle } from './error-page.js';
import { type IndexingSettings, readIndexing } from './indexing.js';

/** What decides whether a page is one to list, besides the page. */
export interface PageCriteria extends IndexingSettings {
  /** Words that only the site's error pages show. */
  notFoundPhrases?: readonly string[];
  /** What the site gives URLs that cannot exist, in the folders above this one. */
  errorPages?: readonly ErrorPage[];
}

/**
 * Reads no more of a page than its opening, if the whole would have the same status, redirect, robots rules and
 * canonicals, and would be no error page. In any doubt it gives nothing, and the page is to be read whole.
 */
export function readOpening(served: Served, request: PageCriteria): Page | undefined {
  const { notFoundPhrases = [], errorPages = [] } = request;
  const end = notFoundPhrases.length === 0 && isPlainlyUtf8(served) ? findOpeningEnd(served.body) : undefined;
  if (end === undefined) return undefined;
  const { page, document } = readIndexing({ ...served, body: served.body.subarray(0, end) }, request);
  if (!document || page.notADocument) return undefined;
  const { title, refreshes } = document.signals;
  // A title may still come, and so may the script that makes a redirect of a refresh in a `noscript`.
  if (title === undefined || refreshes.length > 0) return undefined;
  // What looked like text in the bare bytes may be a no-break space.
  const isEmpty = readShown(document.html, 0).text === '';
  return isEmpty || mayNameError(title) || mayShareTitle(page, errorPages) ? undefined : page;
}
