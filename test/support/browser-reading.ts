import { parse } from 'parse5';

const XHTML = 'http://www.w3.org/1999/xhtml';
const UNSEEN = ['script', 'style', 'title', 'iframe', 'noembed', 'noframes', 'noscript'];

const matters = ({ rel = '', hreflang }) => rel.toLowerCase().split(/\s+/).includes('canonical') || hreflang;

/** What `readSignals` found, in the form of `readAsBrowser`. */
export function summarize({ title, base, lang, headLinks, strayLinks, robots, refreshes, anchors }) {
  return { title, base, lang, headLinks, strayLinks, robots, refreshes, anchors };
}

/** The signals and the text of a page, from the tree that parse5 builds. A `noscript` is parsed again, on its own. */
export function readAsBrowser(html) {
  const found = { headLinks: [], strayLinks: [], robots: [], refreshes: [], anchors: [], text: '' };

  function visit(node, { inHead, inNoscript, unseen }) {
    const name = node.namespaceURI === XHTML ? node.tagName : `foreign ${node.tagName}`;
    const attributes = Object.fromEntries((node.attrs ?? []).map(({ name, value }) => [name, value]));
    const { href, rel = '', content } = attributes;
    const ownText = node.childNodes?.[0]?.value ?? '';
    const named = attributes.name?.trim().toLowerCase();
    if (node.nodeName === '#text' && !unseen) found.text += node.value;
    if (name === 'link' && matters(attributes)) found[inHead ? 'headLinks' : 'strayLinks'].push(attributes);
    if (name === 'meta' && content !== undefined) {
      if (['robots', 'googlebot', 'googlebot-news'].includes(named)) found.robots.push({ name: named, content });
      if (attributes['http-equiv']?.trim().toLowerCase() === 'refresh') found.refreshes.push({ content, inNoscript });
    }
    if (['a', 'area'].includes(node.tagName) && href !== undefined) {
      found.anchors.push({ href, nofollow: rel.toLowerCase().split(/\s+/).includes('nofollow') });
    }
    if (!inNoscript) {
      if (name === 'title') found.title ??= ownText.replace(/\s+/g, ' ').trim();
      if (name === 'base') found.base ??= href;
      if (name === 'html') found.lang = attributes.lang ?? attributes['xml:lang'];
    }
    const inner = {
      inHead: inNoscript ? inHead : inHead || name === 'head',
      inNoscript,
      unseen: unseen || UNSEEN.includes(name) || name === 'foreign svg',
    };
    if (name === 'noscript' && !inNoscript) {
      visit(parse(`<body>${ownText}`, { scriptingEnabled: false }), { ...inner, inNoscript: true });
    } else for (const child of node.childNodes ?? []) visit(child, inner);
  }

  visit(parse(html), { inHead: false, inNoscript: false, unseen: false });
  return found;
}
