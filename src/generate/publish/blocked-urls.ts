import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { parseAddress } from '../../model/url.js';
import { parseRobots } from '../../parse/robots.js';
import { isFile } from '../../sitemaps/discovery/folder-files.js';
import type { Suite } from '../plan/suite.js';
import type { GenerateState } from '../state.js';

/** Only a warning: the rules in the folder's robots.txt are the user's, and may be those of a staging site. */
export function warnOfBlockedUrls(
  out: string,
  suites: readonly Suite[],
  { levels, store, placement, findings }: GenerateState,
): void {
  for (const { location, roots } of suites) {
    const file = join(out, location.hostFolder ?? '', 'robots.txt');
    if (location.hostFolder === undefined || !isFile(file)) continue;
    const robots = parseRobots(readFileSync(file, 'utf8'));
    if (!robots.hasRules) continue;
    const judge = (url: string): void => {
      const address = parseAddress(url);
      const rule = address && robots.blocker(address.path + address.query);
      if (!rule || !levels.severityOf('robots/blocked', url)) return;
      const message = `"${rule.text}" on line ${rule.line} keeps Googlebot from ${url}`;
      findings.report('robots/blocked', { message, url, file });
    };
    roots.forEach(judge);
    for (let row = 0; row < store.size; row++) {
      if (placement.listed.get(row) && store.traitsAt(row).site.id === location.site.id) judge(store.readHref(row));
    }
  }
}
