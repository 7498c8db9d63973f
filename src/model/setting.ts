import { type Cause, reasonKey, type RootCause } from './finding.js';

/** The faults that one setting of a site's generator commonly explains. */
export type SettingCause =
  /** The URLs are listed with another closing slash or extension than the host serves. */
  | 'slash'
  /** The site's URL is missing, a sample, local or out of date. */
  | 'site-url'
  | 'base-path'
  /** Pages that are noindex, or drafts, are listed. */
  | 'hidden-pages'
  /** The whole site is noindex. */
  | 'hidden-site'
  /** Nothing names the sitemaps of other languages. */
  | 'locale-sitemaps'
  /** The dates are those of the build. */
  | 'build-dates';

/** One setting to change, and the faults that go away with it. */
export interface SettingFix {
  cause: SettingCause;
  /** As in "Astro". */
  generator: string;
  /** One line on what is wrong. */
  title: string;
  remedy: string;
  /** The file to change, and its line if the setting is there. */
  file?: string;
  line?: number;
  /** The base URL of the site that it belongs to, as `Result.sites` has it. */
  site?: string;
  /** Each is one of the `reasons` of a finding. A side effect has its `causedBy`. */
  explains: ExplainedFault[];
}

export interface ExplainedFault extends RootCause {
  causedBy?: RootCause;
}

export function isExplainedBy(
  { explains }: Pick<SettingFix, 'explains'>,
  check: string,
  cause: Pick<Cause, 'reason' | 'causedBy'>,
): boolean {
  return explains.some((fault) => fault.check === check && reasonKey(fault) === reasonKey(cause));
}

/** Not quite all, since a site may hold a few files that its generator only copied. */
const NEARLY_ALL = 0.9;

/** A setting holds for a whole site. A fault of a few of its URLs has a cause of its own. */
export function isSiteWide(cause: SettingCause, affected: number, all: number): boolean {
  if (affected === 0) return false;
  // The home page has only one spelling.
  return cause === 'hidden-site' ? affected >= all * NEARLY_ALL : affected * 2 >= all - (cause === 'slash' ? 1 : 0);
}
