import { sum } from '../../model/counter.js';
import { formatNumber } from '../../model/wording.js';
import { createCheck } from '../check.js';
import { manyEntries, url } from '../example.js';

/** Engines fetch all of a smaller site often enough. */
const LEAST_ENTRIES = 100;

export const lastmodMissing = createCheck({
  id: 'lastmod/missing',
  severity: 'info',
  requiredBy: 'house',
  source: 'build',
  title: 'No entry has a lastmod',
  why: `lastmod is optional, but search engines use it to fetch changed pages first. A site of fewer than ${LEAST_ENTRIES} entries is not reported.`,
  remedy:
    "Give each entry the date of its page's last real change. If you only know the time of the build, leave lastmod out.",
  site(site, report, set) {
    const files = set.filesOf(site).filter(({ kind, twinOf }) => kind === 'urlset' && !twinOf);
    // A news block has a date of its own.
    const count = sum(files, ({ entries, news }) => entries - news);
    if (site.hasGap || count < LEAST_ENTRIES || files.some(({ hasLastmod }) => hasLastmod)) return;
    const sitemap = files[0]?.parent ?? files[0]?.location;
    report({ message: `None of the ${formatNumber(count)} entries has a lastmod.`, sitemap });
  },
  failing: manyEntries(100, '100 entries without lastmod'),
  passing: manyEntries(100, '100 entries, of which one has a lastmod', (loc) =>
    loc.endsWith('/0') ? url(loc, '<lastmod>2026-06-01</lastmod>') : url(loc),
  ),
});
