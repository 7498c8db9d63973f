import { originAndPath, parseAddress } from '../model/url.js';
import { openSiteAccess } from '../site/access.js';
import { locationOf } from '../site/answer.js';
import type { Contact } from '../site/contact.js';
import type { AccessSettings } from '../site/settings.js';

/**
 * After a move, the old host often redirects its sitemaps too, so the old URLs can no longer be read from it. If the host
 * of `contact` redirects this sitemap to one of `origins`, this returns that origin.
 */
export async function findForwarding(
  contact: Contact,
  settings: AccessSettings,
  sitemap: string,
  origins: readonly string[],
): Promise<string | undefined> {
  const own = parseAddress(contact.targets[0] ?? '')?.origin;
  if (own === undefined || origins.length === 0 || origins.includes(own) || !parseAddress(sitemap)) return undefined;
  // The map is dropped, because it would make any redirect within the old host look like one to the new host.
  const { web } = openSiteAccess(contact, { ...settings, map: {} });
  try {
    const answer = await web.get(own + originAndPath(sitemap).path, { maxBytes: 0, peek: true });
    return origins.find((origin) => locationOf(answer)?.startsWith(`${origin}/`));
  } finally {
    await web.close();
  }
}
