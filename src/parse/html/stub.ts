import { decodeHTML } from 'entities';
import { isCode, readShown } from './shown.js';
import { scanTags } from './tags.js';

const NAVIGATES = /(?<![\w$-]|(?:var|let|const) )location(?:\.(?:replace|assign)\s*\(|(?:\.href)?\s*=(?!=))/;
/** A string, or a comment. One that is never closed runs to the end of its line, or of the script. */
const LITERAL = /"([^"\n]*)"?|'([^'\n]*)'?|`([^`]*)`?|\/\/.*|\/\*[^]*?(?:\*\/|$)/g;
/** Code after one of these may never run. */
const CONDITION = /\bif\b|=>|&&|[?{]/;
const SAYS_MOVED = /redirect|redirig|\bmoved|weiter(?:ge)?leit/i;
/** In characters of text: a sentence that says where the page has gone, and its address. */
const LONGEST_NOTICE = 500;

/**
 * Whether a page that sends visitors without scripts to some address sends the others there too, as the stubs of Zola,
 * mike and Sphinx do. A real page sends only the first, to ask for JavaScript. `isTarget` knows that address.
 */
export function redirectsByScript(html: string, isTarget: (reference: string) => boolean): boolean {
  const { scripts, links, loadsScripts } = listParts(html);
  const navigating = scripts.map(readScript).filter(({ navigates }) => navigates);
  if (navigating.length === 0) return false;
  const naming = navigating.filter(({ strings }) => strings.some(isTarget));
  if (naming.some(({ always }) => always)) return true;
  // The script may run only in an old browser, or work its address out. Then the page must have nothing else to offer.
  const { text } = readShown(html, LONGEST_NOTICE);
  if (text.length > LONGEST_NOTICE) return false;
  const linksOnlyThere = links.length > 0 && links.every(isTarget);
  if (naming.length === 0) return linksOnlyThere && !loadsScripts;
  return linksOnlyThere || SAYS_MOVED.test(text) || (text === '' && !loadsScripts);
}

function listParts(html: string): { scripts: string[]; links: string[]; loadsScripts: boolean } {
  const parts = { scripts: [] as string[], links: [] as string[], loadsScripts: false };
  let runs = false;
  scanTags(html, {
    open(name, tag) {
      const attributes = !tag.inNoscript && (name === 'script' || name === 'a') ? tag.attributes : undefined;
      // Only browsers that are long out of date run a `nomodule` script.
      runs = name === 'script' && !!attributes && isCode(attributes) && attributes.nomodule === undefined;
      parts.loadsScripts ||= runs && attributes?.src !== undefined;
      if (name === 'a' && attributes?.href !== undefined) parts.links.push(attributes.href);
      return false;
    },
    text(text) {
      if (runs && text.rawIn === 'script') parts.scripts.push(text.written);
      return false;
    },
  });
  return parts;
}

function readScript(script: string): { strings: string[]; navigates: boolean; always: boolean } {
  const strings: string[] = [];
  const code = script.replace(LITERAL, (_, double?: string, single?: string, template?: string) => {
    const text = double ?? single ?? template?.split('${', 1)[0];
    // Templates escape the slashes of an address, for JSON or for HTML.
    if (text) strings.push(decodeHTML(text.replaceAll('\\/', '/')));
    return ' ';
  });
  const at = code.search(NAVIGATES);
  return { strings, navigates: at >= 0, always: at >= 0 && !CONDITION.test(code.slice(0, at)) };
}
