import { NAMESPACES } from '../model/namespaces.js';
import { XML_DECLARATION } from '../model/xml-text.js';
import type { AuditOptions } from '../options/types.js';

export const SITE = 'https://www.shop.example/';

/** The clock under which every example holds. */
export const EXAMPLE_NOW = '2026-06-15T12:00:00Z';

export type ExampleFile =
  | string
  /** Too large or too binary to print. */
  | { description: string; make: () => string | Uint8Array }
  /** An HTTP answer. An example that has one is served; the others are folders. `atFirst` is the status of the first try. */
  | { status: number; headers?: Record<string, string>; body?: string; atFirst?: number };

/** A small site at `SITE` and the run that shows a check failing or passing on it. */
export interface CheckExample {
  /** By path under the site. Paths that start with `../` lie beside it, for options to name. */
  files: Record<string, ExampleFile>;
  /** Default `lint`. */
  command?: 'lint' | 'audit';
  /** Paths in `against` and `catalog` are relative to the site's folder. */
  options?: AuditOptions;
}

export const DECLARATION = `${XML_DECLARATION}\n`;

export function url(loc: string, ...rest: string[]): string {
  const children = [`<loc>${loc}</loc>`, ...rest];
  return rest.length === 0 ? `<url>${children.join('')}</url>` : `<url>\n    ${children.join('\n    ')}\n  </url>`;
}

export function urlset(...entries: string[]): string {
  const body = entries.map((entry) => `  ${entry}\n`).join('');
  const prefixes = Object.entries(NAMESPACES)
    .filter(([prefix]) => body.includes(`<${prefix}:`))
    .map(([prefix, namespace]) => ` xmlns:${prefix}="${namespace}"`);
  return `${DECLARATION}<urlset xmlns="${NAMESPACES.sitemap}"${prefixes.join('')}>\n${body}</urlset>\n`;
}

export function index(...locs: string[]): string {
  const body = locs.map((loc) => `  <sitemap><loc>${loc}</loc></sitemap>\n`).join('');
  return `${DECLARATION}<sitemapindex xmlns="${NAMESPACES.sitemap}">\n${body}</sitemapindex>\n`;
}

export function alternate(hreflang: string, href: string): string {
  return `<xhtml:link rel="alternate" hreflang="${hreflang}" href="${href}"/>`;
}

/** An example that is one `sitemap.xml` with these entries. */
export function listing(...entries: string[]): CheckExample {
  return { files: { 'sitemap.xml': urlset(...entries) } };
}

export function image(loc: string, rest = ''): string {
  return `<image:image><image:loc>${loc}</image:loc>${rest}</image:image>`;
}

export function video(...rest: string[]): string {
  const children = [
    `<video:thumbnail_loc>${SITE}film.jpg</video:thumbnail_loc>`,
    '<video:title>Setting the bezel</video:title>',
    '<video:description>A short guide.</video:description>',
    ...rest,
  ];
  return `<video:video>\n      ${children.join('\n      ')}\n    </video:video>`;
}

export function news(published: string, language = 'en'): string {
  const children = [
    `<news:publication><news:name>Journal</news:name><news:language>${language}</news:language></news:publication>`,
    `<news:publication_date>${published}</news:publication_date>`,
    '<news:title>A new diver</news:title>',
  ];
  return `<news:news>\n      ${children.join('\n      ')}\n    </news:news>`;
}

/** An example that is one `sitemap.xml` with too many entries to print. */
export function manyEntries(count: number, description: string, entry: (loc: string) => string = url): CheckExample {
  const make = (): string => {
    const entries = Array.from({ length: count }, (_, i) => entry(`${SITE}p/${i}`));
    return urlset(entries.join('\n  '));
  };
  return { files: { 'sitemap.xml': { description, make } } };
}

/** An example that is a `sitemap.xml`, and the one before it. */
export function changing(before: ExampleFile, after: ExampleFile): CheckExample {
  return { files: { '../old/sitemap.xml': before, 'sitemap.xml': after }, options: { against: '../old' } };
}

/** An audit that reads the sitemaps of a site, and none of its pages. */
export function sitemapsOnly(files: CheckExample['files']): CheckExample {
  return { command: 'audit', options: { sample: 0 }, files };
}
