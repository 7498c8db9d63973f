/** Why the page of a listed URL was not judged. Results and run files store these, so none may change its meaning. */
export type UncheckedCode =
  | 'sitemaps-only'
  | 'not-sampled'
  | 'not-included'
  | 'sound-before'
  | 'other-shard'
  | 'blocked'
  | 'not-contactable'
  | 'blocked-for-us'
  | 'needs-server'
  | 'not-rendered'
  | 'other-site'
  | 'interrupted'
  | 'no-answer'
  | 'unreadable'
  | 'script-shell'
  | 'render-failed';

/**
 * What a code means for the verdict. The first two are out of scope, and the other two are unjudged:
 * - `chosen`: the user left the URL out.
 * - `closed`: robots.txt or the rules on contact keep the run from it.
 * - `tolerated`: --max-unchecked does not count it.
 * - `failed`: --max-unchecked counts it.
 */
export const EFFECT_OF: Record<UncheckedCode, 'chosen' | 'closed' | 'tolerated' | 'failed'> = {
  'sitemaps-only': 'chosen',
  'not-sampled': 'chosen',
  'not-included': 'chosen',
  'sound-before': 'chosen',
  'other-shard': 'chosen',
  blocked: 'closed',
  'not-contactable': 'closed',
  'blocked-for-us': 'tolerated',
  'needs-server': 'tolerated',
  'not-rendered': 'tolerated',
  'other-site': 'tolerated',
  interrupted: 'tolerated',
  'no-answer': 'failed',
  unreadable: 'failed',
  'script-shell': 'failed',
  'render-failed': 'failed',
};

export function isOutOfScope(code: UncheckedCode): boolean {
  return EFFECT_OF[code] === 'chosen' || EFFECT_OF[code] === 'closed';
}

export interface Unchecked {
  code: UncheckedCode;
  /** The same for people, worded to follow "because". It is free of the URL's details, so that reasons can be counted. */
  reason: string;
}

export const BLOCKED: Unchecked = { code: 'blocked', reason: 'robots.txt blocks it' };
export const OTHER_SHARD: Unchecked = { code: 'other-shard', reason: 'another shard has it' };
export const INTERRUPTED: Unchecked = { code: 'interrupted', reason: 'the run was interrupted' };
