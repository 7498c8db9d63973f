import { hasHttpScheme } from '../model/url.js';
import { openSiteAccess } from '../site/access.js';
import { readHeaderSigns, type Sign } from '../site/hosting/signs.js';
import { createContact } from '../site/targets.js';
import { isNamedAsSitemap } from '../sitemaps/discovery/fetch.js';
import { type Present, settingsFor } from './previous.js';

/** Recognises the hosting service of the `--against` site by its headers, on files that the comparison reads anyway. */
export async function askLiveHost(present: Present, against: string | undefined): Promise<Sign[]> {
  if (against === undefined) return [];
  const contact = createContact(against, { offline: false });
  const [target = ''] = contact.targets;
  if (!hasHttpScheme(target)) return [];
  const isFile = target.endsWith('/robots.txt') || isNamedAsSitemap(target);
  // A CDN may answer for robots.txt itself, without the host's headers, so the sitemap is tried too.
  const urls = isFile ? [target] : ['robots.txt', 'sitemap.xml'].map((name) => `${target.replace(/\/$/, '')}/${name}`);
  const { web } = openSiteAccess(contact, settingsFor(present, target).access);
  try {
    for (const url of urls) {
      const answer = await web.get(url, { maxBytes: 0, follow: true, peek: true });
      if (answer.kind === 'unchecked') break;
      const signs = readHeaderSigns(answer);
      if (signs.length > 0) return signs;
    }
    return [];
  } finally {
    await web.close();
  }
}
