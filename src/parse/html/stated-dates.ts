import type { PageContent } from '../../model/page.js';
import { type DataNode, hasType } from './structured-data.js';
import { words } from './syntax.js';
import type { Attributes } from './tags.js';

/** The dates that a page gives itself. The first of each kind counts. */
export type StatedDates = Pick<PageContent, 'modified' | 'published'>;

const MODIFIED = words('article:modified_time og:updated_time datemodified last-modified dcterms.modified');
const PUBLISHED = words('article:published_time datepublished dcterms.issued');

export function readTagDate(dates: StatedDates, { property, name, itemprop, content, datetime }: Attributes): void {
  const value = (content ?? datetime)?.trim();
  for (const key of value ? [property, name, itemprop] : []) {
    if (MODIFIED.has(key?.toLowerCase() ?? '')) dates.modified ??= value;
    else if (PUBLISHED.has(key?.toLowerCase() ?? '')) dates.published ??= value;
  }
}

/** Call it for the top nodes of JSON-LD only. The dates further down belong to reviews and the like. */
export function readDataDates(dates: StatedDates, node: DataNode): void {
  if (hasType(node, /Review|Comment/)) return;
  if (typeof node.dateModified === 'string') dates.modified ??= node.dateModified;
  if (typeof node.datePublished === 'string') dates.published ??= node.datePublished;
}
