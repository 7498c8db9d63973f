import type { PageContent } from '../../model/page.js';
import { readContent } from '../../parse/html/content.js';
import type { HtmlDocument } from '../indexing.js';
import { digestContent, digestLook } from './digest.js';
import { placePage } from './steady-address.js';
import { findVideos } from './videos.js';

/** `url` is the public one. */
export function readPageContent(document: HtmlDocument, url: string, toPublic: (href: string) => string): PageContent {
  const { html, base, signals } = document;
  const content = readContent(html, base);
  const place = placePage(url, base, toPublic);
  const { h1, itemDescription, metaDescription, modified, published } = content;
  return {
    h1,
    itemDescription,
    metaDescription,
    modified,
    published,
    images: content.images.map((image) => ({ ...image, url: toPublic(image.url) })),
    videos: findVideos(content, place),
    digest: digestContent(signals.title, content, place),
    // Version 1 of the page dates took a title only from the head, and this must match what it stored.
    lookDigest: digestLook(signals.isTitleLate ? undefined : signals.title, content),
  };
}
