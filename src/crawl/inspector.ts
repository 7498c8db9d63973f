import { isLive, type Visit } from '../model/page.js';
import { clip } from '../model/wording.js';
import { type AppearanceOptions, readAppearance } from '../parse/html/appearance.js';
import { readContent } from '../parse/html/content.js';
import { headerOf } from '../site/answer.js';
import { packSource } from '../store/page-source.js';
import type { InventedPages } from './invented-pages.js';
import type { Renderer } from './render/renderer.js';
import type { ReadPage } from './visitor.js';

export interface PageInspection extends AppearanceOptions {
  /** Without `findsErrorPages`, a URL is invented only to recognise a script shell. */
  invented: InventedPages;
  renderer: Renderer | undefined;
  /** Whether a URL's scripts are to be run. */
  renders: (url: string) => boolean;
  /** Whether the sitemaps give a URL a video whose title is to be compared. */
  readsHeadline: (url: string) => boolean;
  /** Custom checks need each page's headers and HTML. */
  keepsSource: boolean;
}

/** The `titleWords` for which `inspectPage` would want the HTML of a page that a thread has read. Undefined for any. */
export function titlesToInspect(url: string, inspection: PageInspection): string[] | undefined {
  return inspection.keepsSource || inspection.readsHeadline(url) ? undefined : inspection.invented.titlesToCompare(url);
}

/** Adds to a page's signals what an audit needs to know of its content, while the HTML is at hand. */
export async function inspectPage(served: ReadPage, inspection: PageInspection): Promise<Visit> {
  const { renderer, invented } = inspection;
  let read = served;
  if (renderer && served.page.html && isLive(served.page) && inspection.renders(served.page.url)) {
    const drawn = await renderer.render(served);
    if ('page' in drawn) read = drawn;
    // A noindex in the HTML stands whatever scripts would have done.
    else if (!served.page.noindex.some(({ carrier }) => carrier === 'html')) return drawn;
  }

  const { page, response } = read;
  if (page.html && isLive(page)) {
    Object.assign(page, read.appearance ?? readAppearance(page, read.html, response.body, inspection));
    if (inspection.findsErrorPages || page.shell) await invented.compare(read);
    if (inspection.readsHeadline(page.url)) {
      const { h1, itemDescription } = readContent(read.html, page.url).content;
      page.headline = { h1: h1 && clip(h1, 1000), itemDescription: itemDescription && clip(itemDescription, 4000) };
    }
  }
  if (inspection.keepsSource) {
    // The source is saved with --state, where a session must not end up.
    const names = Object.keys(response.headers).filter((name) => name !== 'set-cookie');
    const headers = Object.fromEntries(names.map((name) => [name, headerOf(served.response, name)]));
    page.source = packSource({ headers, html: page.html ? read.html : undefined });
  }
  return page;
}
