import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { parseAddress } from '../../model/url.js';
import { parseRobots } from '../../parse/robots.js';
import { fileUnder } from '../../site/folder-listing.js';
import { isFile } from '../../sitemaps/discovery/folder-files.js';
import type { Suite } from '../plan/suite.js';
import type { GenerateState } from '../state.js';
import type { FolderPlan } from './folder-plan.js';

/** What the plug-ins of frameworks call the root of their suite. */
const PLUG_IN_ROOT = /^\/sitemap[-_]index\.xml(\.gz)?$/;

/** Looks at the `Sitemap:` lines that a run leaves in robots.txt beside its own. They are the user's, so they stay. */
export function warnOfOtherSitemapLines(
  out: string,
  suites: readonly Suite[],
  plan: FolderPlan,
  state: GenerateState,
): void {
  const written = new Set(plan.after.flatMap(({ files }) => files.map((path) => join(out, path))));
  const removed = new Set(plan.stale.map(({ path }) => join(out, path)));
  const managed = state.options.robots === false ? [] : plan.before.flatMap(({ roots }) => roots);
  const hosts = new Map(suites.map(({ location }) => [location.hostFolder, new URL(location.url).origin]));
  for (const [hostFolder, origin] of hosts) {
    const file = join(out, hostFolder ?? '', 'robots.txt');
    if (hostFolder === undefined || !isFile(file)) continue;
    for (const { url, line } of parseRobots(readFileSync(file, 'utf8')).sitemaps) {
      const address = parseAddress(url);
      // With a query it is no file, and on another host it cannot be looked at.
      if (address?.origin !== origin || address.query !== '' || managed.includes(url)) continue;
      const path = fileUnder(join(out, hostFolder), address.path) ?? '';
      if (written.has(path)) continue;
      if (!existsSync(path) || removed.has(path)) {
        const message = `"Sitemap: ${url}" names a file that is not in ${join(out, hostFolder, '.')}`;
        const remedy = 'Delete the line where robots.txt comes from, unless the server makes that sitemap itself.';
        state.findings.report('suite/dead-sitemap-line', { message, remedy, url, file, line });
      } else if (PLUG_IN_ROOT.test(address.path)) {
        state.remarks.notes.push(
          `${file} also names ${url}, which another tool wrote. If this suite replaces it, remove that tool and the line.`,
        );
      }
    }
  }
}
