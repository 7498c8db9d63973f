/** Why the page of a listed URL was not judged. Results and run files store these, so none may change its meaning. */
export type UncheckedCode =
  | 'sitemaps-only'
  | 'not-sampled'
  | 'not-included'
  | 'sound-before'
  | 'other-shard'
  | 'unreferenced'
  | 'blocked'
  | 'blocked-unreported'
  | 'not-contactable'
  | 'blocked-for-us'
  | 'needs-server'
  | 'unread-rules'
  | 'hosts-disagree'
  | 'not-rendered'
  | 'other-site'
  | 'interrupted'
  | 'no-answer'
  | 'unreadable'
  | 'script-shell'
  | 'render-failed';

/**
 * What a code means for the verdict. The first two are out of scope, and --max-unchecked counts the other two:
 * - `chosen`: the user left the URL out, or a sample did.
 * - `reported`: a finding says that engines do not get to the page either.
 * - `barred`: the run has no way to the page, and would have none at another try.
 * - `failed`: it asked for the page, and got nothing that it could judge.
 */
export const EFFECT_OF: Record<UncheckedCode, 'chosen' | 'reported' | 'barred' | 'failed'> = {
  'sitemaps-only': 'chosen',
  'not-sampled': 'chosen',
  'not-rendered': 'chosen',
  'not-included': 'chosen',
  'sound-before': 'chosen',
  'other-shard': 'chosen',
  unreferenced: 'reported',
  blocked: 'reported',
  'blocked-unreported': 'barred',
  'blocked-for-us': 'barred',
  'not-contactable': 'barred',
  'needs-server': 'barred',
  'unread-rules': 'barred',
  'hosts-disagree': 'barred',
  'other-site': 'barred',
  interrupted: 'barred',
  'no-answer': 'failed',
  unreadable: 'failed',
  'script-shell': 'failed',
  'render-failed': 'failed',
};

export function isUnjudged({ code }: Pick<Unchecked, 'code'>): boolean {
  return EFFECT_OF[code] === 'barred' || EFFECT_OF[code] === 'failed';
}

export interface Unchecked {
  code: UncheckedCode;
  /** The same for people, worded to follow "because". It is free of the URL's details, so that reasons can be counted. */
  reason: string;
}

/** The listed URLs that went unchecked for one reason. */
export interface UncheckedPages extends Unchecked {
  count: number;
  /** Where --max-unchecked counts them: their URLs, or the folders that they share, for the first few sections. */
  globs?: string[];
}

export const BLOCKED: Unchecked = { code: 'blocked', reason: 'robots.txt blocks it' };
export const BLOCKED_UNREPORTED: Unchecked = {
  code: 'blocked-unreported',
  reason: 'robots.txt blocks it, and robots/blocked reports no error for it',
};
export const HOSTS_DISAGREE: Unchecked = {
  code: 'hosts-disagree',
  reason: 'the hosts that the folder fits would answer it differently',
};
export const OTHER_SHARD: Unchecked = { code: 'other-shard', reason: 'another shard has it' };
export const INTERRUPTED: Unchecked = { code: 'interrupted', reason: 'the run was interrupted' };
