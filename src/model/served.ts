import type { Hosted } from './hosting.js';
import type { MissedResource } from './page.js';

/** What a server or a folder gave for a URL. */
export interface Served {
  /** The URL that gave this response: the last one, when redirects were followed. */
  url: string;
  status: number;
  /** Names in lower case. */
  headers: Record<string, string | string[] | undefined>;
  /** Without transport compression. */
  body: Buffer;
  /** The body went on past the cap. */
  truncated: boolean;
  /** Where a 3xx that was not followed leads. */
  location?: string;
  /** A folder gave the answer, and `path` is the file that it served. */
  inFolder?: true;
  path?: string;
  hosted?: Hosted;
  /** Only the first bytes were asked for, which do not tell what the page shows. */
  peeked?: true;
  /** Set when the page's scripts were run: the markup that they left, or the URL to which they sent the visitor. */
  drawn?: { html?: string; redirect?: string; missed: MissedResource[] };
}

export function headerValues({ headers }: Pick<Served, 'headers'>, name: string): string[] {
  const value = headers[name] ?? [];
  return typeof value === 'string' ? [value] : value;
}

/** A header's value, repeats joined by commas; empty when it is absent. */
export function headerOf(served: Pick<Served, 'headers'>, name: string): string {
  return headerValues(served, name).join(', ');
}
