import type { UncheckedCode } from './unchecked.js';

/** The name by which a robots.txt can address this tool. */
export const OWN_AGENT = 'sitemapctl';

export interface RobotsRule {
  /** As the file has it, such as `Disallow: /private`. */
  text: string;
  line: number;
  /** Set when it was probably written for other crawlers, whose group has run together with this one's. */
  runTogether?: RunTogether;
}

/** Two `User-agent` lines of one group that something other than a rule stands between. */
export interface RunTogether {
  before: { text: string; line: number };
  after: { text: string; line: number };
}

/** A parsed robots.txt. */
export interface Robots {
  sitemaps: { url: string; line: number; column: number }[];
  /** False when the group for Googlebot disallows nothing, so that callers can skip their URLs. */
  hasRules: boolean;
  /** A group is addressed to this tool. */
  namesOwnAgent: boolean;
  /** The rule that keeps a crawler (Googlebot by default) from a path with its query, if one does. */
  blocker(pathAndQuery: string, agent?: string): RobotsRule | undefined;
}

/** What asking an origin for its robots.txt gave. `location` is a path or a URL. */
export type RobotsFile =
  | { state: 'read'; location: string; robots: Robots; text: string }
  | { state: 'missing'; location: string }
  | { state: 'failing'; location: string; status: number }
  | { state: 'unchecked'; location: string; reason: string; code: UncheckedCode };
