import type { Served } from '../model/served.js';
import type { Delivery } from '../model/sitemap-file.js';
import type { Unchecked } from '../model/unchecked.js';

/** What a public URL returned. Mapped origins are read back as public in `url`, `redirects` and `location`. */
export interface SiteResponse extends Served {
  kind: 'response';
  /** The URLs that redirected on the way here, in order. */
  redirects: string[];
  /** Repeated headers came as one, as they do from `fetch` and over HTTP/2. */
  joinedHeaders?: boolean;
  /** With `keepUndecoded`: the coding of `Content-Encoding` that could not be undone. `body` is what it was tried on. */
  undecoded?: string;
  /** What it took to get a good answer over HTTP. */
  effort?: Pick<Delivery, 'failedWith' | 'waited'>;
}

/** Nothing can be said about the URL: it may not be contacted, timed out, or stayed throttled. */
export interface NoResponse extends Unchecked {
  kind: 'unchecked';
}

export type Answer = SiteResponse | NoResponse;

export function noAnswer(reason: string): NoResponse {
  return { kind: 'unchecked', code: 'no-answer', reason };
}

/** For a request that the rules on what a run may contact forbid. */
export function refuse(reason: string): NoResponse {
  return { kind: 'unchecked', code: 'not-contactable', reason };
}

export function locationOf(answer: Answer): string | undefined {
  return answer.kind === 'response' ? answer.location : undefined;
}

/** The rule of a folder's host that decided the answer. */
export function ruleOf(answer: Answer): string | undefined {
  return answer.kind === 'response' ? answer.hosted?.rule : undefined;
}
