import { words } from './syntax.js';
import { type Attributes, scanTags, tagsOtherThan } from './tags.js';

const HIDDEN_TEXT = words('script style title iframe noembed noframes');
const MEDIA = words('img picture video audio source iframe embed object canvas svg frame input textarea');
const WITHOUT_SOURCE = words('picture canvas svg frame input textarea');
const UNREAD = tagsOtherThan([...MEDIA, 'h1']);
/** The elements into which React, Vue, Angular and their like draw the page. */
export const MOUNT_IDS = words('root app q-app svelte __next __nuxt ___gatsby');
const WAITING = /loading|please wait|javascript|laden|lädt|chargement|cargando|caricamento|carregando/i;
const FAILED = /error|fail|went wrong|try again|not found|unavailable|fehler|erreur/i;
/** Over 200 characters that are no white space. */
const MANY_WORDS = /^(?:\S\s*){201}/;

/** What a visitor gets to see, before scripts add to it. */
export interface Shown {
  /** With its entities as written, and one space between its pieces. */
  text: string;
  /** The text of the first `h1`, in the same form. */
  heading: string;
  hasMedia: boolean;
  /** The addresses of its images, videos and frames. */
  sources: string[];
  hasScripts: boolean;
  /** The offset at which reading stopped. */
  end: number;
}

/** Reads up to the first tag after `length` characters of text. */
export function readShown(html: string, length = Infinity): Shown {
  const shown: Shown = { text: '', heading: '', hasMedia: false, sources: [], hasScripts: false, end: html.length };
  let svgDepth = 0;
  let heading: 'ahead' | 'open' | 'read' = 'ahead';
  scanTags(html, {
    skips: UNREAD,
    open(name, tag) {
      if (tag.inNoscript) return false;
      if (name === 'svg') svgDepth++;
      else if (name === 'h1' && heading === 'ahead') heading = 'open';
      else if (name === 'script') shown.hasScripts ||= isCode(tag.attributes);
      if (!MEDIA.has(name)) return false;
      shown.hasMedia = true;
      if (!WITHOUT_SOURCE.has(name)) shown.sources.push(listSources(tag.attributes));
      return false;
    },
    close(name, { inNoscript }) {
      if (name === 'svg' && svgDepth > 0 && !inNoscript) svgDepth--;
      else if (name === 'h1' && heading === 'open') heading = 'read';
    },
    text(text) {
      if (text.inNoscript || svgDepth > 0 || (text.rawIn && HIDDEN_TEXT.has(text.rawIn))) return false;
      const piece = text.written.trim();
      if (!piece) return false;
      shown.text += shown.text ? ` ${piece}` : piece;
      if (heading === 'open') shown.heading += `${piece} `;
      if (shown.text.length <= length) return false;
      shown.end = text.end;
      return true;
    },
  });
  return shown;
}

/** Whether a `script` holds anything but data. */
export function isCode({ type = '' }: Attributes): boolean {
  return !/^application\/(?:ld\+)?json/i.test(type);
}

/** Lazy loaders keep the real address in an attribute such as `data-src`, and one placeholder in `src`. */
function listSources(attributes: Attributes): string {
  let sources = '';
  for (const name in attributes) if (name.endsWith('src') || name === 'data') sources += ` ${attributes[name] ?? ''}`;
  return sources;
}

/** Whether it has scripts and says nothing without them, or only that it is loading. */
export function isShell({ text, hasScripts }: Shown): boolean {
  return hasScripts && !MANY_WORDS.test(text) && (text === '' || WAITING.test(text));
}

/** Whether it says nothing, or in a few words that it is still loading or has failed. */
export function showsFailure(html: string): boolean {
  const { text } = readShown(html);
  return !MANY_WORDS.test(text) && (text === '' || WAITING.test(text) || FAILED.test(text));
}

/** Whether it has an empty element for scripts to draw into, whatever menus stand around that. */
export function hasEmptyMount(html: string): boolean {
  let mount: string | undefined;
  let found = false;
  scanTags(html, {
    open(name, tag) {
      const isMount = name === 'div' || name === 'main' ? MOUNT_IDS.has(tag.attributes.id ?? '') : name === 'app-root';
      mount = isMount ? name : undefined;
      return found;
    },
    close(name) {
      found ||= name === mount;
    },
    text({ written }) {
      // Angular's holds a word for the wait.
      if (written.trim().length > (mount === 'app-root' ? 100 : 0)) mount = undefined;
      return found;
    },
  });
  return found;
}
