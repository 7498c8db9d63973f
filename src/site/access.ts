import type { Contact } from './contact.js';
import { RobotsCache } from './robots-cache.js';
import type { AccessSettings } from './settings.js';
import { Web } from './web.js';

/** How a run reaches the sites that its targets name. Close `web` when done. */
export interface SiteAccess extends Contact {
  web: Web;
  robots: RobotsCache;
  /** The sites are copies for testing, whose robots.txt does not keep the run out. */
  staging: boolean;
}

export function openSiteAccess(contact: Contact, options: AccessSettings): SiteAccess {
  const { staging = false } = options;
  const web = new Web(options, contact);
  return { ...contact, web, robots: new RobotsCache(web, staging), staging };
}
