import { findTagEnd, words } from './syntax.js';
import { type Attributes, collapseSpaces, hasWord, scanTags, type Tag } from './tags.js';

/** What the markup tells a crawler. URLs are as written. */
export interface Signals {
  title?: string;
  /** An element had ended the head before the title. */
  isTitleLate?: true;
  base?: string;
  lang?: string;
  /** The attributes of each canonical and hreflang `link` in the head. */
  headLinks: Attributes[];
  /** Those after it. */
  strayLinks: Attributes[];
  /** What ended the head early, if that is why the first of them is outside: an element's name, or `#text`. */
  endedEarlyBy?: string;
  /** The robots meta tags that Google's crawlers obey. */
  robots: { name: string; content: string }[];
  /** The content of each meta refresh. */
  refreshes: { content: string; inNoscript: boolean }[];
  anchors: { href: string; nofollow: boolean }[];
}

/** To Google, any other element ends the head. */
const HEAD_ELEMENTS = words('html head title meta link script style base noscript template');
/** Browsers pass over any other end tag in the head. */
const ENDING_TAGS = words('body html br');
const ROBOTS_NAMES = words('robots googlebot googlebot-news');
const SIGNAL_TAG = /<(base|html|link|meta|title)[\s/>]/gi;
/**
 * Only a `meta` or a `link` with one of these is worth parsing: a telling word, or a letter that is written as a number.
 * A `<` counts too, which keeps `mayMatter` from reading to the end of the page for each of many unclosed tags.
 */
const SIGNAL_WORD = /robots|googlebot|http-equiv|canonical|hreflang|&#(?:0*(?:[6-9]|1\d)\d(?!\d)|x0*[4-7])|</i;

/**
 * Most pages are read only as far as their head. `anchors` asks for links, and so for the whole page.
 * Google reads the HTML before it runs scripts, so the robots rules and the links in a `noscript` count.
 */
export function readSignals(html: string, options: { anchors?: boolean } = {}): Signals {
  const signals: Signals = { headLinks: [], strayLinks: [], robots: [], refreshes: [], anchors: [] };
  /** What ended the head. */
  let ender: string | undefined;
  /** The author has closed the head too. */
  let inBody = false;
  let inTitle = false;
  const readLink = (attributes: Attributes): void => {
    if (!attributes.hreflang && !hasWord(attributes.rel, 'canonical')) return;
    if (ender === undefined) signals.headLinks.push(attributes);
    else if (signals.strayLinks.push(attributes) === 1 && !inBody) signals.endedEarlyBy = ender;
  };
  scanTags(html, {
    open(name, tag) {
      if (name === 'meta' && SIGNAL_WORD.test(tag.written)) readMeta(signals, tag);
      else if (name === 'link' && !tag.isForeign && SIGNAL_WORD.test(tag.written)) readLink(tag.attributes);
      else if (options.anchors && (name === 'a' || name === 'area')) {
        const { href, rel } = tag.attributes;
        if (href !== undefined) signals.anchors.push({ href, nofollow: hasWord(rel, 'nofollow') });
      }
      if (tag.inNoscript || (tag.isForeign && ender !== undefined)) return false;

      if (name === 'html') signals.lang ??= tag.attributes.lang ?? tag.attributes['xml:lang'];
      else if (name === 'body') inBody = true;
      else if (name === 'base') signals.base ??= tag.attributes.href;
      else if (name === 'title' && signals.title === undefined) {
        [signals.title, inTitle] = ['', true];
        if (ender !== undefined && (ender !== '#text' || inBody)) signals.isTitleLate = true;
      }
      // Between `</head>` and `<body>`, browsers put all of these but a `noscript` back into the head.
      if (ender !== undefined || (HEAD_ELEMENTS.has(name) && !(inBody && name === 'noscript'))) return false;
      ender = name;
      return !options.anchors && !mayMatter(html, tag.end, signals);
    },
    close(name, { inNoscript }) {
      inTitle = false;
      if (inNoscript) return;
      if (name === 'head') inBody = true;
      else if (ENDING_TAGS.has(name)) ender ??= `/${name}`;
    },
    text(text) {
      if (inTitle) signals.title = collapseSpaces(text.decoded);
      else if (ender === undefined && !text.rawIn && !text.inNoscript && /[^ \t\n\f\r]/.test(text.decoded)) {
        ender = '#text';
      }
      return false;
    },
  });
  return signals;
}

/** Whether the rest of a page may hold a signal. Searching it takes a fraction of the time of scanning it. */
function mayMatter(html: string, from: number, { title }: Signals): boolean {
  SIGNAL_TAG.lastIndex = from;
  for (let found; (found = SIGNAL_TAG.exec(html));) {
    const name = found[1]?.toLowerCase();
    const nameEnd = SIGNAL_TAG.lastIndex - 1;
    if (name === 'base' || name === 'html' || (name === 'title' && title === undefined)) return true;
    if (name !== 'title' && mayBeSignal(html, nameEnd)) return true;
  }
  return false;
}

/** Whether the `meta` or `link` whose name ends at this offset is worth parsing. */
export function mayBeSignal(html: string, nameEnd: number): boolean {
  return SIGNAL_WORD.test(html.slice(nameEnd, findTagEnd(html, nameEnd)));
}

function readMeta(signals: Signals, { attributes, inNoscript }: Tag): void {
  const { content } = attributes;
  const name = attributes.name?.trim().toLowerCase() ?? '';
  if (content === undefined) return;
  if (ROBOTS_NAMES.has(name)) signals.robots.push({ name, content });
  if (attributes['http-equiv']?.trim().toLowerCase() === 'refresh') signals.refreshes.push({ content, inNoscript });
}
