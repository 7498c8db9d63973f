import type { Element } from '../model/element.js';
import { NAMESPACES } from '../model/namespaces.js';
import type { RecordAlternate } from '../model/record.js';

export const DECLARATION = '<?xml version="1.0" encoding="UTF-8"?>\n';
export const ENTRY_START = '  <url>\n    <loc>';
export const LOC_END = '</loc>\n';
export const ENTRY_END = '  </url>\n';
export const URLSET_END = '</urlset>\n';

/** The extensions that a file may have to declare. A set of them is a number with one bit for each. */
const PREFIXES = ['xhtml', 'image', 'video', 'news', 'mobile', 'pagemap'] as const;
export const USES = { xhtml: 1, image: 2, video: 4, news: 8, mobile: 16, pagemap: 32, all: 63 };
const PREFIX_OF = new Map(PREFIXES.map((prefix) => [NAMESPACES[prefix] as string, prefix]));

const SPECIAL = /[&<>"'\r\n\t]/;
const SPECIALS = new RegExp(SPECIAL, 'g');
const ENTITIES = new Map(Object.entries({ '&': 'amp', '<': 'lt', '>': 'gt', '"': 'quot', "'": 'apos' }));

function escapeXml(text: string): string {
  if (!SPECIAL.test(text)) return text;
  return text.replace(SPECIALS, (character) => `&${ENTITIES.get(character) ?? `#${character.charCodeAt(0)}`};`);
}

/** `escapeXml` for an encoded URL, in which only these two can occur. */
export function escapeUrl(url: string): string {
  return url.includes('&') || url.includes("'") ? escapeXml(url) : url;
}

export function unescapeUrl(text: string): string {
  return text.includes('&') ? text.replaceAll('&apos;', "'").replaceAll('&amp;', '&') : text;
}

export function urlsetStart(uses: number): string {
  const declarations = PREFIXES.filter((prefix) => uses & USES[prefix]).map((p) => ` xmlns:${p}="${NAMESPACES[p]}"`);
  return `${DECLARATION}<urlset xmlns="${NAMESPACES.sitemap}"${declarations.join('')}>\n`;
}

export function usesOf({ namespace }: Element): number {
  const prefix = PREFIX_OF.get(namespace);
  return prefix ? USES[prefix] : 0;
}

/** A child of `url` with all that is in it, on one line. */
export function lineOf(element: Element): string {
  const prefix = PREFIX_OF.get(element.namespace);
  return `    ${markupOf(element, prefix ? `${prefix}:` : '')}\n`;
}

function markupOf({ name, attributes, children, text }: Element, prefix: string): string {
  let start = `<${prefix}${name}`;
  for (let i = 0; i < attributes.length; i += 2)
    start += ` ${attributes[i] ?? ''}="${escapeXml(attributes[i + 1] ?? '')}"`;
  let content = text === '' ? '' : escapeXml(text);
  for (const child of children) content += markupOf(child, prefix);
  return content === '' ? `${start}/>` : `${start}>${content}</${prefix}${name}>`;
}

export function valueLine(name: string, value: string): string {
  return `    <${name}>${value}</${name}>\n`;
}

/** The code has been validated, so it needs no escaping. */
export function alternateLine({ hreflang, url }: RecordAlternate): string {
  return `    <xhtml:link rel="alternate" hreflang="${hreflang}" href="${escapeUrl(url)}"/>\n`;
}

/** Reads back what `alternateLine` wrote. */
export function alternatesIn(lines: string): RecordAlternate[] {
  const links = lines.matchAll(/hreflang="([^"]*)" href="([^"]*)"/g);
  return Array.from(links, ([, hreflang = '', url = '']) => ({ hreflang, url: unescapeUrl(url) }));
}

export function indexXml(children: readonly { url: string; lastmod?: string }[]): string {
  const entries = children.map(({ url, lastmod }) => {
    return `  <sitemap>\n${valueLine('loc', escapeXml(url))}${lastmod ? valueLine('lastmod', lastmod) : ''}  </sitemap>\n`;
  });
  return `${DECLARATION}<sitemapindex xmlns="${NAMESPACES.sitemap}">\n${entries.join('')}</sitemapindex>\n`;
}
