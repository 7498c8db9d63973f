import { UsageError } from '../model/errors.js';
import { hasHttpScheme } from '../model/url.js';
import { settingsOfTarget } from '../options/targets.js';
import type { AuditOptions, GateOptions } from '../options/types.js';
import type { Contact } from '../site/contact.js';
import { normalizeTargets } from '../site/targets.js';
import { type SitemapSettings, sitemapSettings } from '../sitemaps/settings.js';

const REMOVED_PAGES_FETCHED = 1000;

/** What reading the previous sitemaps needs to know of the present run. */
export interface PreviousSettings {
  /** Those by which the present sitemaps are read. */
  sitemaps: SitemapSettings;
  /** The run itself makes requests over HTTP. */
  usesHttp: boolean;
}

/** How the sitemaps are compared with the previous ones. */
export interface ChangeSettings extends PreviousSettings {
  /** By target, for those that have a previous site. */
  against: ReadonlyMap<string, string>;
  drop: Pick<GateOptions, 'maxDrop' | 'minDrop' | 'allowDrop'>;
  /** How many removed URLs may be asked for over HTTP. With 0, a folder is not asked either. */
  removedLimit: number;
}

export function previousSettings({ offline, targets }: Contact, options: AuditOptions): PreviousSettings {
  const usesHttp = !offline && (options.sample !== 0 || targets.some(hasHttpScheme));
  return { sitemaps: sitemapSettings(options), usesHttp };
}

/** Refuses bad options before anything is read. */
export function changeSettings(contact: Contact, options: AuditOptions): ChangeSettings {
  const { maxDrop, minDrop, allowDrop, sample = REMOVED_PAGES_FETCHED } = options;
  if (maxDrop !== undefined && !(maxDrop >= 0 && maxDrop <= 100))
    throw new UsageError(`--max-drop is a percentage from 0 to 100, not ${maxDrop}.`);
  const against = new Map<string, string>();
  for (const target of contact.targets) {
    const previous = settingsOfTarget(options, target).against;
    if (previous !== undefined) against.set(target, previous);
  }
  for (const previous of options.updateBaseline ? [] : against.values()) normalizeTargets(previous, { offline: false });
  const removedLimit = contact.offline ? 0 : sample === 'all' ? Infinity : sample;
  return { ...previousSettings(contact, options), against, drop: { maxDrop, minDrop, allowDrop }, removedLimit };
}
