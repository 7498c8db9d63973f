import { isPreviewHost, isPrivateHost } from '../model/hosts.js';
import { parseAddress } from '../model/url.js';
import type { Web } from '../site/web.js';
import { type Present, withPrevious } from './previous.js';
import type { ChangeSettings } from './settings.js';

/**
 * Takes the site's base URL from `--against`. Undefined if that host only holds a copy of the site, as a preview does.
 */
export async function inferBaseFromAgainst(
  present: Present & { settings: ChangeSettings },
  web: Web,
): Promise<string | undefined> {
  const named = new Set(present.contact.targets.map((target) => present.settings.against.get(target)));
  // If the targets have different previous sites, none of them is the base URL of all.
  const [against = ''] = named.size === 1 ? named : [];
  const origin = parseAddress(web.toPublic(against))?.origin;
  if (origin === undefined) return undefined;
  const base = `${origin}/`;
  if (present.checks.templates.list().some(({ template }) => template.startsWith(base))) return base;

  // Either the new sitemaps name the wrong host, or this host holds a copy. The URLs in its own sitemaps tell which.
  return withPrevious(present, against, (previous) => {
    const { hostname } = new URL(origin);
    const isSite =
      previous.state === 'read' && previous.store.count > 0
        ? previous.store.get(0).origin === origin
        : !isPrivateHost(hostname) && !isPreviewHost(hostname);
    return Promise.resolve(isSite ? base : undefined);
  });
}
