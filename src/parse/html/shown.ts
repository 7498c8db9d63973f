// Each pattern gives up at the end of the page or of a tag, so that unclosed markup costs no more than its length.

const HIDDEN = /<(script|style|template|noscript|svg|title)[\s>][^]*?(?:<\/\1|$)[^>]*>?/;
const MARKUP = new RegExp(`(?:${HIDDEN.source}|<!--[^]*?(?:-->|$)|<[a-z/!?][^>]*>?){1,100}`, 'gi');
const MARKUP_HERE = new RegExp(MARKUP, 'yi');
const NOSCRIPT = /<noscript[\s>][^]*?(?:<\/noscript|$)/gi;
const MEDIA = /<(?:img|picture|video|audio|iframe|embed|object|canvas|svg|frame|input|textarea)[\s>/]/i;
const CODE = /<script(?![^<>]*\btype=["']?application\/(?:ld\+)?json)[\s>]/i;
/** The elements into which React, Vue, Angular and their like draw the page. */
const EMPTY_MOUNT =
  /<(?:div|main)\s[^<>]{0,200}\bid=["']?(?:root|app|q-app|svelte|__next|__nuxt|___gatsby)["'\s>][^<]{0,200}(?<=>\s*)<\/(?:div|main)>|<app-root[^<>]*>[^<]{0,100}<\/app-root>/i;
const WAITING = /loading|please wait|javascript|laden|lädt|chargement|cargando|caricamento|carregando/i;
const FAILED = /error|fail|went wrong|try again|not found|unavailable|fehler|erreur/i;
/** In characters that are no white space. */
const FEW_WORDS = /^\s*(?:\S\s*){0,200}$/;

/** The text that a visitor sees, with its entities and white space as written. */
export function shownText(html: string): string {
  return html.replace(MARKUP, ' ');
}

/** The same up to the first tag after `length` characters, with no space around each piece. `end` is where it stopped. */
export function readShownStart(html: string, length: number): { text: string; end: number } {
  let text = '';
  let end = 0;
  // Unlike `matchAll`, `test` builds no result for each of a menu's hundreds of tags.
  for (let at = html.indexOf('<'); at >= 0; at = html.indexOf('<', Math.max(at + 1, end))) {
    MARKUP_HERE.lastIndex = at;
    if (!MARKUP_HERE.test(html)) continue;
    const piece = html.slice(end, at).trim();
    if (piece) text += `${piece} `;
    if (text.length > length) return { text, end: at };
    end = MARKUP_HERE.lastIndex;
  }
  return { text: text + html.slice(end).trim(), end: html.length };
}

/** Whether it shows no text and no media. */
export function showsNothing(html: string): boolean {
  return !/\S/.test(shownText(html)) && !MEDIA.test(html.replace(NOSCRIPT, ''));
}

export function hasScripts(html: string): boolean {
  return CODE.test(html);
}

/** Whether it has scripts and says nothing without them, or only that it is loading. */
export function isShell(html: string): boolean {
  const text = shownText(html);
  return FEW_WORDS.test(text) && (!/\S/.test(text) || WAITING.test(text)) && hasScripts(html);
}

/** Whether it says nothing, or in a few words that it is still loading or has failed. */
export function showsFailure(html: string): boolean {
  const text = shownText(html);
  return FEW_WORDS.test(text) && (!/\S/.test(text) || WAITING.test(text) || FAILED.test(text));
}

/** Whether it has scripts and an empty element for them to draw into, whatever menus stand around that. */
export function hasEmptyMount(html: string): boolean {
  return EMPTY_MOUNT.test(html) && hasScripts(html);
}
