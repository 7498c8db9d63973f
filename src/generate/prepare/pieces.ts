import { attributeOf, type Element } from '../../model/element.js';
import { elementLine } from '../../model/element-lines.js';
import type { Entry } from '../../model/entry.js';
import { NAMESPACES } from '../../model/namespaces.js';
import { alternateLine, ENTRY_START, escapeUrl, LOC_END, namespaceBit, valueLine } from '../xml.js';

/** An entry's XML is stored in these pieces, in order, so that a file can take only those that its group carries. */
export const PIECE = {
  loc: 0,
  lastmod: 1,
  changefreq: 2,
  priority: 3,
  alternates: 4,
  extras: 5,
  images: 6,
  videos: 7,
  news: 8,
  /** Not XML, and never written: the series by which an overflowing file is split. */
  series: 9,
} as const;
export const PIECES = 10;

const MEDIA_PIECES = new Map<string, number>([
  [NAMESPACES.image, PIECE.images],
  [NAMESPACES.video, PIECE.videos],
  [NAMESPACES.news, PIECE.news],
]);

export function renderLoc(href: string): string {
  return ENTRY_START + escapeUrl(href) + LOC_END;
}

/** The entry's XML in the order of `PIECE`, and the namespaces that its extras and media use. */
export function renderPieces(entry: Entry): { pieces: string[]; namespaces: number } {
  const line = (child?: Element): string => (child ? valueLine(child.name, child.text) : '');
  let alternates = '';
  for (const { hreflang, href = '' } of entry.alternates) alternates += alternateLine({ hreflang, url: href });
  const loc = renderLoc(entry.loc?.text ?? '');
  const pieces = [loc, line(entry.lastmod), line(entry.changefreq), line(entry.priority), alternates, '', '', '', ''];
  let namespaces = 0;
  for (const child of entry.element.children) {
    if (child.namespace === NAMESPACES.sitemap || attributeOf(child, 'hreflang') !== undefined) continue;
    const piece = MEDIA_PIECES.get(child.namespace) ?? PIECE.extras;
    pieces[piece] = (pieces[piece] ?? '') + elementLine(child);
    namespaces |= namespaceBit(child);
  }
  return { pieces, namespaces };
}
