/** The share of a sample that is drawn at random from the whole site, whatever a history asks for. The estimate needs it. */
export const RANDOM_SHARE = 0.1;

/** No URL waits for more runs than this, provided that the sample is large enough. */
export const MAX_WAIT = 28;

/** The most waiting URLs that one run may fetch. Undefined when even that pace cannot keep to `MAX_WAIT`. */
export function findHurriedPace(urls: number, sample: number): number | undefined {
  const pace = Math.floor(sample * 0.75);
  return urls <= MAX_WAIT * pace ? pace : undefined;
}

/** How far the samples of a history have got through the site. */
export interface Rotation {
  /** The clock of the oldest run that is kept. */
  from: string;
  /** The listed URLs that can be fetched, and those of them that were checked since then, this run included. */
  urls: number;
  checked: number;
  /** Of the others: those that were asked for since then, and gave nothing to judge. */
  unanswered?: number;
  /** At the present pace, how many more runs reach the rest. Absent if this run reached none of it. */
  runsLeft?: number;
  /** When that will be, if the runs go on at the same interval. */
  completeBy?: string;
  /** In place of those two, when the history keeps fewer runs than a round of the site takes: how many that is. */
  keepNeeded?: number;
}

/** What a history knows of a URL, as far as that decides when its turn comes. Times are in whole seconds. */
export interface EarlierVisit {
  href: string;
  /** When its page was last asked for. */
  asked?: number;
  /** When it appeared in the sitemaps, while it still counts as new. */
  listed?: number;
  /** With any other, the page is modified. */
  lastmod?: number;
  /** The gravest fault of its page that has not been seen fixed. */
  fault?: 'error' | 'warning';
}
