import { formatDay } from './dates.js';

/** What Search Console exports say of one URL. */
export interface SearchFacts {
  clicks?: number;
  impressions?: number;
  /** Google's words, in the language of the export. */
  indexState?: string;
  /** Also true once Google's validation has found the reason gone. Absent when the words could not be read. */
  indexed?: boolean;
  /** A date, as in 2026-06-01. */
  lastCrawled?: string;
}

/** Googlebot's requests for one URL. Times are epoch milliseconds. */
export interface Crawls {
  count: number;
  /** Of the latest one. */
  time: number;
  status: number;
  /** When it last got the content, or was told that it had not changed. */
  lastServed?: number;
  /** Its very last answer was a redirect that may only have led from http to https, which hides no error. */
  isRedirectedSince?: boolean;
}

/** The times of the first and the last line of the logs. */
export interface LogPeriod {
  from: number;
  to: number;
}

export interface SearchConsoleSummary {
  files: string[];
  /** Distinct URLs in the exports that belong to the sites of the run, and how many of those are listed. */
  urls: number;
  listed: number;
  /** Of those URLs. */
  clicks: number;
  /** URLs of other sites. */
  elsewhere: number;
}

export interface LogSummary {
  files: string[];
  /** The times of the first and the last line, in ISO form. */
  from: string;
  to: string;
  /** How many days have a line. */
  days: number;
  lines: number;
  /** Lines that are no request. */
  oddLines: number;
  /** Googlebot's requests to the sites of the run, and to other hosts. */
  crawls: number;
  elsewhere: number;
  /** Whether addresses were held against `crawlerRanges`, and how many requests that dropped. */
  verified: boolean;
  impostors: number;
}

/** "on 2026-06-10", or "from 2026-06-01 to 2026-06-10". */
export function describePeriod({ from, to }: LogPeriod): string {
  const [first, last] = [formatDay(from), formatDay(to)];
  return first === last ? `on ${first}` : `from ${first} to ${last}`;
}
