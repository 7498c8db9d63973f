import { existsSync } from 'node:fs';
import { urlOfBareHost } from '../model/bare-host.js';
import type { Hosting } from '../model/hosting.js';
import { parseShard } from '../model/shard.js';
import { listTargets, settingsOfTarget } from '../options/targets.js';
import type { AuditOptions, Hooks, RequestOptions } from '../options/types.js';
import type { Sign } from './hosting/signs.js';

/** How a run reaches sites and folders. */
export interface AccessSettings
  extends RequestOptions, Pick<Hooks, 'signal' | 'fetch'>, Pick<AuditOptions, 'map' | 'staging'> {
  /** They may be contacted besides the targets. */
  previousSites?: string[];
  /** How many runs divide the rate between them. */
  rateShares?: number;
  /** The host that the user named for a folder. */
  hostingOf?: (folder: string) => Hosting | undefined;
  /** What the site that a folder is to replace says of its host. */
  askLiveSite?: (folder: string) => Promise<Sign[]>;
}

/** The settings that apply to every site that the run reads, including the previous one. */
export function requestSettings(given: AccessSettings): AccessSettings {
  const { concurrency, rate, timeout, userAgent, allowHost, trailingSlash, signal, fetch, staging } = given;
  return { concurrency, rate, timeout, userAgent, allowHost, trailingSlash, signal, fetch, staging };
}

export function accessSettings(options: AuditOptions): AccessSettings {
  const { map, headers, against, shard } = options;
  return {
    ...requestSettings(options),
    map,
    headers,
    previousSites: [against, ...listTargets(options).map((own) => own.against)].flatMap((site) =>
      site === undefined || existsSync(site) ? [] : (urlOfBareHost(site) ?? site),
    ),
    rateShares: shard === undefined ? 1 : parseShard(shard).count,
    hostingOf: (folder) => settingsOfTarget(options, folder).hosting,
  };
}
