import type { GuardOptions } from '../checks/change/guard.js';
import { UsageError } from '../model/errors.js';
import { pageChooser } from '../model/glob.js';
import type { KeptRuns } from '../model/history.js';
import { hasHttpScheme } from '../model/url.js';
import { DEFAULTS } from '../options/definitions.js';
import { settingsOfTarget } from '../options/targets.js';
import type { AuditOptions } from '../options/types.js';
import type { PlanRow } from '../records/plan-table.js';
import { isMeantAsRunFile, requireRunFile } from '../results/run-file/header.js';
import type { Contact } from '../site/contact.js';
import { normalizeTargets } from '../site/targets.js';
import { type SitemapSettings, sitemapSettings } from '../sitemaps/settings.js';

/** What reading the previous sitemaps needs to know of the present run. */
export interface PreviousSettings {
  /** How the present sitemaps are read. */
  sitemaps: SitemapSettings;
  /** The run itself makes requests over HTTP. */
  usesHttp: boolean;
}

/** How the sitemaps are compared with the previous ones. */
export interface ChangeSettings extends PreviousSettings {
  /** By target, for those that have a previous site. */
  against: ReadonlyMap<string, string>;
  /** Its latest run stands for the previous site, where the options name none. */
  history?: KeptRuns;
  guard: GuardOptions;
  /** Needed only to know which files are archives. */
  layout: AuditOptions['layout'];
  oldUrls: OldUrlSettings;
  /** The rows of `--redirects`. */
  plan?: readonly PlanRow[];
}

/** Which old URLs are asked for. */
interface OldUrlSettings {
  /** How many are fetched over HTTP. With 0, none is looked up in a folder either. The default depends on the hosts. */
  sample?: number;
  seed: number;
  /** By `include` and `exclude`. */
  isChosen: (url: string) => boolean;
  /** A percentage. */
  maxUnchecked: number;
  /** The run has `--against` or `--redirects`, or writes redirects. A run that only has a history is none. */
  isMigration: boolean;
}

export function previousSettings({ offline, targets }: Contact, options: AuditOptions): PreviousSettings {
  const usesHttp = !offline && (options.sample !== 0 || targets.some(hasHttpScheme));
  return { sitemaps: sitemapSettings(options), usesHttp };
}

/** A program's options have not been through the config's schema. */
export function refuseBadLimits({ maxDrop = 0, maxRemoved = 0 }: GuardOptions): void {
  for (const [flag, percent] of Object.entries({ 'max-drop': maxDrop, 'max-removed': maxRemoved }))
    if (!(percent >= 0 && percent <= 100))
      throw new UsageError(`--${flag} is a percentage from 0 to 100, not ${percent}.`);
}

/** Refuses bad options before anything is read. */
export function changeSettings(contact: Contact, options: AuditOptions): ChangeSettings {
  const { maxDrop, minDrop, maxRemoved, allowDrop, sites, layout, sample, seed = DEFAULTS.seed } = options;
  refuseBadLimits(options);
  const against = new Map<string, string>();
  for (const target of contact.targets) {
    const previous = settingsOfTarget(options, target).against;
    if (previous !== undefined) against.set(target, previous);
  }
  for (const previous of options.updateBaseline ? [] : against.values()) {
    if (isMeantAsRunFile(previous)) requireRunFile(previous);
    normalizeTargets(previous, { offline: false });
  }
  return {
    ...previousSettings(contact, options),
    against,
    guard: { maxDrop, minDrop, maxRemoved, allowDrop, sites },
    layout,
    oldUrls: {
      sample: contact.offline ? 0 : sample === 'all' ? Infinity : sample,
      seed,
      isChosen: (options.include ?? options.exclude) ? pageChooser(options) : () => true,
      maxUnchecked: options.maxUnchecked ?? DEFAULTS.maxUnchecked,
      isMigration:
        against.size > 0 ||
        options.redirects !== undefined ||
        [options.format ?? []].flat().some((spec) => /^redirect/i.test(spec)),
    },
  };
}
