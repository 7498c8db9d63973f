import { findCommentEnd } from './syntax.js';

const DATA = /^(?:[{[]|<(?:rss|feed|rdf:rdf|urlset|sitemapindex|svg|opml)[\s>/])/i;
const DOCUMENT = /^<(?:title|meta)[\s>]|<(?:!doctype\s+html|html|head|body)[\s>]/i;

/** Site builders also give the name `.html` to JSON, feeds, verification tokens and fragments for scripts to load. */
export function isHtmlDocument(html: string): boolean {
  let rest = html.trimStart();
  while (rest.startsWith('<?') || rest.startsWith('<!--')) rest = rest.slice(findCommentEnd(rest, 0)).trimStart();
  return !DATA.test(rest) && DOCUMENT.test(rest);
}
