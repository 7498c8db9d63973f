import type { Lastmod } from '../../model/changes.js';
import { isPermanent } from '../../model/hosting.js';
import type { OldUrl } from '../../model/old-url.js';
import type { Page, Visit } from '../../model/page.js';
import type { Trail } from '../../model/redirects.js';
import type { Guard } from './guard.js';

/** How the run knows of an old URL: from the previous sitemaps, from the plan, or from what Google did. */
export type OldUrlSource = 'sitemaps' | 'plan' | 'clicks' | 'crawls';

/** What an old URL answers, and where its redirects end. */
export interface OldUrlTrace extends Trail<Visit> {
  first: Visit;
  /** The answers that redirected, in order. */
  redirects: Page[];
}

/** An old URL whose verdict is a fault. */
export interface OldUrlFault extends OldUrlTrace {
  kind: 'old-url';
  old: OldUrl;
  source: OldUrlSource;
  first: Page;
}

/** How the listed URLs differ from the previous ones. */
export type UrlChange =
  /** A URL whose `lastmod` differs from the previous one. */
  | { kind: 'date'; before: Lastmod; after: Lastmod }
  | OldUrlFault
  /**
   * The sums, once. `dates` has, by origin, how many URLs have a date both times, and how many of those moved forward.
   * `advice` says where to look for the cause of a loss.
   */
  | { kind: 'totals'; guard: Guard; dates: ReadonlyMap<string, { compared: number; later: number }>; advice: string };

/** Google takes a refresh without delay for a permanent redirect, too. */
export function movesForGood({ status, redirect }: Page): boolean {
  return isPermanent(status) || redirect?.isInstant === true;
}
