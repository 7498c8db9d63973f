import { isLive } from '../model/page.js';
import type { Served } from '../model/served.js';
import { findNotFoundSign } from '../parse/html/not-found.js';
import { isShell } from '../parse/html/shown.js';
import { skimPage } from '../parse/html/skim.js';
import { decodeHtml } from './encoding.js';
import { compareWithErrorPages } from './error-page.js';
import { type HtmlDocument, type PageDraft, readIndexing, type Reading } from './indexing.js';
import { NAMED_FACTS, type NamedFact, type PageWith } from './named.js';
import { type PageCriteria, readOpening } from './read-opening.js';
import { compareWithHtml } from './scripts.js';

/** Of white space and byte order marks, in UTF-8 and UTF-16. Testing for them first spares decoding a page twice. */
const BLANK_BYTES = new Set(Buffer.from('\t\n\f\r \0\xc2\xa0\xef\xbb\xbf\xfe\xff', 'latin1'));

export interface FactRequest extends PageCriteria {
  facts?: readonly NamedFact[];
  /** It only matters whether the page is one to list, so the facts that do not decide that may be missing. */
  isBrief?: boolean;
}

/** Turns an answer into facts. It is pure, so any thread can run it, and nothing looks at the answer afterwards. */
export function readPage(served: Served, request: FactRequest): PageWith {
  const opening = request.isBrief && readOpening(served, request);
  if (opening) return opening;
  const { facts = [], toPublic = (href: string) => href } = request;
  const read = (answer: Served): Reading => readIndexing(answer, request, facts.includes('anchors'));
  const { page, document } = served.drawn ? applyScripts(served, served.drawn, read) : read(served);
  if (isLive(page) && !served.peeked) {
    if (isBlank(served)) page.errorSign = { kind: 'blank' };
    else if (document) addAppearance(page, document, request);
  }
  const source = { served, page, document, toPublic };
  for (const name of facts) Object.assign(page, { [name]: NAMED_FACTS[name](source) });
  return page;
}

function applyScripts(
  served: Served,
  { html, redirect, missed }: NonNullable<Served['drawn']>,
  read: (served: Served) => Reading,
): Reading {
  const before = read(served);
  if (redirect !== undefined) {
    Object.assign(before.page, { redirect: { to: redirect, by: 'script' }, rendered: { changes: [], missed } });
    return before;
  }
  const headers = { ...served.headers, 'content-type': `${before.page.contentType ?? 'text/html'}; charset=utf-8` };
  const after = read({ ...served, headers, body: Buffer.from(html ?? '') });
  const { changes, ...scripted } = compareWithHtml(after.page, before.page);
  Object.assign(after.page, scripted, { rendered: { changes, missed } });
  return after;
}

/** Whether the answer has nothing but white space, after any byte order mark. */
function isBlank(served: Served): boolean {
  const { body, truncated } = served;
  return !truncated && body.every((byte) => BLANK_BYTES.has(byte)) && decodeHtml(served).trim() === '';
}

/** Whether a page is an error page decides whether it is indexable, so this is read whatever checks are on. */
function addAppearance(page: PageDraft, { html, body }: HtmlDocument, request: FactRequest): void {
  const skim = skimPage(html, body, page.title);
  page.textDigest = skim.digest;
  if (!page.rendered && isShell(skim.shown)) page.shell = 'own';
  page.errorSign = findNotFoundSign(page, html, skim.shown, request.notFoundPhrases ?? []);
  Object.assign(page, compareWithErrorPages(page, html, request.errorPages ?? []));
}
