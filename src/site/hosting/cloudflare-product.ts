import { unescape } from 'node:querystring';
import type { Files, HostAnswer, HostRequest } from './host.js';

/** One of the two ways in which Cloudflare serves a folder: Pages, or a Worker's static assets. */
export interface Product {
  name: string;
  /** The code that runs before any rule or file, if some does. */
  functionFor(path: string): { script: string; isMiddleware: boolean } | undefined;
  /** Whether the path, in this spelling or another, has a file of its own. */
  hasFile(path: string, files: Files): boolean;
  lookUp(request: HostRequest, files: Files, isRewritten: boolean): HostAnswer;
}

/** Cloudflare's own spelling of a path, in which even `,` and `@` are escaped. */
export function escapeFully(path: string): string {
  return path.replace(/\/+/g, '/').replace(/[^/]+/g, (segment) => encodeURIComponent(unescape(segment)));
}

export function hasNotFoundPage(path: string, files: Files): boolean {
  return [...path.matchAll(/\//g)].some(({ index }) => files.find(`${path.slice(0, index)}/404.html`));
}
