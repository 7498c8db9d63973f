import type { HostRequest } from '../host.js';
import type { Folder } from './folder.js';

import type { Guess } from './unknowns.js';

/** Stands for the directory on the server that holds the top of the site. */
export const DOCUMENT_ROOT = '/document-root';

/** The state of one client request, which all its visits share. */
export interface Exchange {
  request: HostRequest;
  folder: Folder;
  guess: Guess;
  /** A rule with `[END]` has matched. */
  isRewritingOver?: boolean;
}

/**
 * One pass through Apache's steps. A request takes another for each rewritten path, and for each index file it tries.
 */
export interface Visit {
  exchange: Exchange;
  /** The unescaped path. */
  uri: string;
  /** Without its `?`. */
  query: string | undefined;
  /** The server's path, as far as the first name that is no directory. */
  filename: string;
  /** The rest of the path. */
  pathInfo: string;
  /** By name in upper case. A value is undefined when it is set and unknown. */
  env: Map<string, string | undefined>;
  /** Apache only tries the URL, as it does for an index or a fallback. */
  isSubrequest: boolean;
  /** The path that `RewriteRule` has made, which gets a visit of its own. */
  rewrittenTo?: string;
  /** A type or handler that a `RewriteRule` has forced. */
  forced?: Setting<string>;
  /** The last rule that changed the path. */
  rule?: string;
}

/** A value, with the file and line that set it. */
export interface Setting<T> {
  value: T;
  rule: string;
}

/** An answer other than a file. */
export interface Stop {
  status: number;
  location?: string;
  rule?: string;
  /** It comes from a `RewriteRule`, which can replace the status of an error page. */
  isByRewrite?: boolean;
}

export function isRedirect(status: number): boolean {
  return status >= 300 && status < 400;
}

export function isUrl(text: string): boolean {
  return /^[a-z\d+.-]+:/i.test(text);
}

export function withQuery(path: string, query: string | undefined): string {
  return query === undefined ? path : `${path}?${query}`;
}
