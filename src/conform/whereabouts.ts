import { parseFileTemplate } from '../catalog/layout.js';
import type { Whereabouts } from '../checks/layout/facts.js';
import { urlMatcher } from '../model/glob.js';
import type { Layout, LayoutGroup } from '../model/layout.js';
import type { SitemapSet } from '../sitemaps/sitemap-set.js';
import { Column } from '../store/column.js';

/**
 * Without a catalogue, the layout can still show that a URL is in the wrong file: by its path, and by which main file
 * lists it. `isWhole` says that every file of the suites was read, and that each has a group.
 */
export function whereaboutsFinder(
  set: SitemapSet,
  { groups }: Layout,
  isWhole: boolean,
): (group: LayoutGroup) => Whereabouts {
  // By the id of a URL's first listing: 1 more than the index of the first such file, or 0.
  const mainFiles = new Column(Int32Array);
  const numbers = new Map(set.files.map((file, index) => [file, index + 1]));
  for (const { first, file } of set.store.listings(({ group }) => group !== undefined && !group.also))
    if (mainFiles.get(first) === 0) mainFiles.set(first, numbers.get(file) ?? 0);

  return (group) => {
    const byPath = groups.filter((other) => takesByPathAlone(other) && !other.archived === !group.archived);
    const earlier = byPath
      .filter((other) => !group.also && groups.indexOf(other) < groups.indexOf(group))
      .map((other) => ({ other, takes: matcherOf(other) }));
    const fits = matcherOf(group);
    const needsMainFile = isWhole && group.also === true && byPath.some(({ paths }) => !paths);
    return {
      fitsPaths: (listing) => !group.paths || fits(listing.href),
      findEarlierGroup: (listing) => earlier.find(({ takes }) => takes(listing.href))?.other,
      findOtherMainFile: ({ first, file }) => {
        const other = group.also ? undefined : set.files[mainFiles.get(first) - 1];
        // `archive/leak` reports a page that is both live and archived.
        return other !== file && other?.archive === file.archive ? other : undefined;
      },
      lacksMainFile: ({ first }) => needsMainFile && mainFiles.get(first) === 0,
    };
  };
}

function takesByPathAlone(group: LayoutGroup): boolean {
  const { field = 'type' } = parseFileTemplate(group);
  return !group.also && field === 'type' && (group.types ?? group.has ?? group.hours) === undefined;
}

function matcherOf({ paths }: LayoutGroup): (href: string) => boolean {
  return paths ? urlMatcher(paths) : () => true;
}
