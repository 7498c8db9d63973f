/** How far the samples of a history have got through the site. */
export interface Rotation {
  /** The clock of the oldest run that is kept. */
  from: string;
  /** The listed URLs that can be fetched, and those of them that were checked since then, this run included. */
  urls: number;
  checked: number;
  /** At the present pace, how many more runs reach the rest. */
  runsLeft?: number;
  /** When that will be, if the runs go on at the same interval. */
  completeBy?: string;
}
