import type { RootCause } from './finding.js';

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
  /** Each is one of the `reasons` of a finding. */
  explains: RootCause[];
}
