import type { ServingHost } from './hosting.js';

/** What became of an old URL. */
export type OldUrlVerdict =
  | 'moved'
  | 'temporary'
  | 'chain'
  | 'home-page'
  | 'other-language'
  | 'broken-target'
  | 'noindex-target'
  | 'not-canonical-target'
  | 'off-plan'
  | 'dead'
  | 'gone'
  | 'still-served'
  | 'unchecked';

/** Each follows a number of URLs. */
export const OLD_URL_VERDICTS: Record<OldUrlVerdict, string> = {
  moved: 'moved for good, in one step',
  temporary: 'redirect temporarily',
  chain: 'redirect in several steps',
  'home-page': 'redirect to the home page',
  'other-language': 'redirect to another language',
  'broken-target': 'redirect to a broken page',
  'noindex-target': 'redirect to a noindex page',
  'not-canonical-target': 'redirect to a page that is not canonical',
  'off-plan': 'end elsewhere than planned',
  dead: 'lead nowhere',
  gone: 'are gone on purpose (410)',
  'still-served': 'still have a page',
  unchecked: 'went unchecked',
};

/** Rules are written only for a `high` one. */
export type Confidence = 'high' | 'medium';

/** A URL that the site had: one of the previous sitemaps, of the plan, or of an export or a log. */
export interface OldUrl {
  url: string;
  verdict: OldUrlVerdict;
  /** Of its first answer. */
  status?: number;
  /** How many redirects it takes. */
  hops?: number;
  finalUrl?: string;
  /** Where the plan sends it. */
  expectedUrl?: string;
  /** The listed URL that it should lead to, by all signs. */
  suggestedUrl?: string;
  confidence?: Confidence;
  clicks?: number;
}

export interface OldUrlSummary {
  verdicts: Partial<Record<OldUrlVerdict, number>>;
  /** How many have a `suggestedUrl`. */
  suggested: number;
  /** Some of those that need work, the most clicked first. */
  examples: OldUrl[];
  /** Where their redirects would be set up. */
  host?: ServingHost;
}
