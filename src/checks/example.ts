import { NAMESPACES } from '../model/namespaces.js';
import type { AuditOptions } from '../model/options.js';

export const SITE = 'https://www.shop.example/';

/** The clock under which every example holds. */
export const EXAMPLE_NOW = '2026-06-15T12:00:00Z';

export type ExampleFile =
  | string
  /** Too large or too binary to print. */
  | { description: string; make: () => string | Uint8Array }
  /** An HTTP answer. An example that has one is served; the others are folders. */
  | { status: number; headers?: Record<string, string>; body?: string };

/** A small site at `SITE` and the run that shows a check failing or passing on it. */
export interface CheckExample {
  /** By path under the site. Paths that start with `../` lie beside it, for options to name. */
  files: Record<string, ExampleFile>;
  /** Default `lint`. */
  command?: 'lint' | 'audit';
  /** Paths in `against` and `catalog` are relative to the site's folder. */
  options?: AuditOptions;
}

export const DECLARATION = '<?xml version="1.0" encoding="UTF-8"?>\n';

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
