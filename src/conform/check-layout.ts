import { groupOfFile, parseFileTemplate, ROOT_GROUP, stemOf, SUITE_NAMES, withoutOverflow } from '../catalog/layout.js';
import type { GroupRules, SuiteFacts } from '../checks/layout/facts.js';
import type { CheckRunner } from '../findings/check-runner.js';
import { Counter } from '../model/counter.js';
import { type Layout, type LayoutGroup, valuesForGroup } from '../model/layout.js';
import type { SitemapFile } from '../model/sitemap-file.js';
import { counted } from '../model/wording.js';
import type { SitemapSet } from '../sitemaps/sitemap-set.js';
import type { ConformOptions } from './options.js';
import { whereaboutsFinder } from './whereabouts.js';

/** The group of a urlset with this name. A `{brand}` never has the name of an index. */
export function findGroup(layout: Layout, name: string): LayoutGroup | undefined {
  const group = /\.xml(\.gz)?$/i.test(name) ? groupOfFile(layout, name) : undefined;
  return SUITE_NAMES.test(stemOf(name)) && group?.file !== ROOT_GROUP ? undefined : group;
}

/** Sets `group` on each urlset, for the checks of the layout and those of the whole set. */
export function assignGroups(files: readonly SitemapFile[], layout: Layout): void {
  for (const file of files) {
    if (file.kind === 'urlset' && !file.isAdded) file.group = findGroup(layout, file.name);
    if (file.group?.archived) file.archive = true;
  }
}

/** Runs the checks of the layout that need no records. */
export function checkLayout(
  set: SitemapSet,
  suites: readonly SuiteFacts[],
  layout: Layout,
  checks: CheckRunner,
  options: ConformOptions,
): void {
  const files = set.files.filter(({ twinOf, isAdded }) => !twinOf && !isAdded);
  const [judgeSuite, judgeFile] = [checks.judge('site', 'layout'), checks.judge('file', 'layout')];
  for (const suite of suites) judgeSuite(suite.site, {}, suite);
  const totals = new Counter();
  for (const file of files) {
    const { group } = file;
    if (!group) continue;
    const key = overflowKey(file, group);
    judgeFile(file, { sitemap: file.location }, { group, entriesSoFar: totals.get(key) ?? 0 });
    totals.add(key, file.entries);
  }
  if (checks.ready('layout').length === 0) return;

  const inSuites = new Set(suites.flatMap((suite) => suite.files));
  const strangers = files.filter((file) => !file.group && !inSuites.has(file) && file.kind !== 'index').length;
  if (strangers > 0)
    checks.coverage.havePartly('layout', `the name of ${counted(strangers, 'file')} fits no group`, 'listing');
  const isWhole =
    files.every((file) => inSuites.has(file) && (file.group !== undefined || file.kind !== 'urlset')) &&
    checks.coverage.unreadSitemaps.length === 0;
  const whereaboutsIn = options.catalog === undefined ? whereaboutsFinder(set, layout, isWhole) : undefined;
  const rulesFor = (group: LayoutGroup): GroupRules => ({
    group,
    layout,
    needsLicence: options.imageLicense !== undefined,
    priorities: valuesForGroup(group.priority, group),
    changefreqs: valuesForGroup(group.changefreq, group),
    whereabouts: whereaboutsIn?.(group),
  });
  const rules = new Map(layout.groups.map((group) => [group, rulesFor(group)]));
  const judge = checks.judgeListings('layout');
  for (const listing of set.store.listings(({ group }) => group !== undefined)) {
    const own = listing.file.group && rules.get(listing.file.group);
    if (own) judge(listing, own);
  }
}

/** The same for the files that one name has overflowed into. */
function overflowKey({ url, location, name }: SitemapFile, group: LayoutGroup): string {
  const folder = (url ?? location).replace(/[^/\\]*$/, '');
  return folder + (parseFileTemplate(group).field ? withoutOverflow(stemOf(name)) : group.file);
}
