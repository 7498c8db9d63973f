import { UsageError } from '../model/errors.js';
import type { KeptRuns } from '../model/history.js';
import { parseShard } from '../model/shard.js';
import { DEFAULTS } from '../options/definitions.js';
import type { AuditOptions, Hooks } from '../options/types.js';
import type { Contact } from '../site/contact.js';
import { journalKey } from './journal.js';
import { type BrowserSetup, findBrowser } from './render/browser.js';
import { openScope, type PageScope } from './scope.js';

/** How the pages of an audit are looked at. */
export interface PageSettings extends Pick<Hooks, 'signal' | 'onProgress'> {
  maxUnchecked: number;
  media: boolean;
  notFoundPhrases: string[];
  jobs?: number;
  /** Set when scripts are to be run. */
  render?: RenderSettings;
}

export interface RenderSettings extends Pick<AuditOptions, 'signal' | 'timeout' | 'userAgent'> {
  browser: BrowserSetup;
  sample?: AuditOptions['renderSample'];
}

/** Which pages those are. */
export interface PageChoice {
  /** Default: by whether the site is public. */
  sample?: AuditOptions['sample'];
  seed: number;
  shard?: { index: number; count: number };
  scope?: PageScope;
  /** Set when links are to be followed: to how many more pages. */
  maxLinked?: number;
  /** Set with `--history`, on the first night too. */
  history?: KeptRuns;
  /** The run goes into a file, which a later run may be compared with. */
  isSaved?: boolean;
  /** The folder of `--state`, and the name of this run's file in it. */
  state?: { folder: string; keyOf: (findsErrorPages: boolean) => string };
}

export function pageSettings(options: AuditOptions): PageSettings {
  const { signal, onProgress, jobs, media = false, maxUnchecked = DEFAULTS.maxUnchecked } = options;
  if (maxUnchecked > 100) throw new UsageError('--max-unchecked is a percentage, from 0 to 100.');
  const notFoundPhrases = options.notFoundPhrases?.filter((phrase) => phrase.trim()) ?? [];
  return { signal, onProgress, jobs, media, maxUnchecked, notFoundPhrases, render: renderSettings(options) };
}

/** Undefined unless scripts are to be run. */
export function renderSettings(options: AuditOptions): RenderSettings | undefined {
  const { render, browser, renderSample: sample, signal, timeout, userAgent } = options;
  return render ? { browser: findBrowser(browser), sample, signal, timeout, userAgent } : undefined;
}

/** Refuses, before any work is done, options that cannot go together. */
export async function choosePages(contact: Contact, options: AuditOptions): Promise<PageChoice> {
  const { sample, seed = DEFAULTS.seed, followLinks, maxPages = DEFAULTS.maxPages, state } = options;
  const shard = options.shard === undefined ? undefined : parseShard(options.shard);
  if (shard && followLinks)
    throw new UsageError('--follow-links needs every page in one run, so it cannot go with --shard. Run it apart.');
  const keyOf = (findsErrorPages: boolean): string => journalKey(contact, options, findsErrorPages);
  return {
    sample,
    seed,
    shard,
    scope: await openScope(options),
    maxLinked: followLinks ? maxPages : undefined,
    state: state === undefined ? undefined : { folder: state, keyOf },
  };
}
