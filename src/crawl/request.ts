import type { UncheckedPage } from '../model/page.js';
import { OWN_AGENT, type RobotsFile } from '../model/robots.js';
import { BLOCKED, EFFECT_OF, type Unchecked } from '../model/unchecked.js';
import { originOf, pathAndQueryOf } from '../model/url.js';
import type { SiteAccess } from '../site/access.js';
import type { SiteResponse } from '../site/answer.js';
import type { GetOptions } from '../site/web.js';

/** Whether robots.txt keeps a crawler, by default Googlebot, from a URL. */
export function blocks(file: RobotsFile | undefined, url: string, agent?: string): boolean {
  return file?.state === 'read' && file.robots.blocker(pathAndQueryOf(url), agent) !== undefined;
}

/** Asks for a URL, if robots.txt lets that crawler have it. */
export async function requestIfAllowed(
  access: SiteAccess,
  url: string,
  options: GetOptions,
  agent?: string,
): Promise<SiteResponse | UncheckedPage> {
  const answer = (await findRefusal(access, url, agent)) ?? (await access.web.get(url, options));
  return 'code' in answer ? { url, code: answer.code, reason: answer.reason } : answer;
}

async function findRefusal(access: SiteAccess, url: string, agent?: string): Promise<Unchecked | undefined> {
  const { web, robots, staging } = access;
  if (staging) return undefined;
  const origin = originOf(url);
  const file = robots.peek(origin) ?? (await robots.get(origin));
  if (blocks(file, url, agent)) return BLOCKED;
  if (file.state === 'read' && file.robots.namesOwnAgent && blocks(file, url, OWN_AGENT))
    return { code: 'blocked-for-us', reason: `${BLOCKED.reason} for ${OWN_AGENT}` };
  if (file.state === 'read' || file.state === 'missing' || !(await web.pacerOf(url))) return undefined;
  // RFC 9309: a server that cannot give its robots.txt is not to be crawled.
  if (file.state === 'failing') return { code: 'no-answer', reason: `robots.txt answers ${file.status}` };
  if (EFFECT_OF[file.code] !== 'failed') return undefined;
  return { code: 'no-answer', reason: `robots.txt could not be read: ${file.reason}` };
}
