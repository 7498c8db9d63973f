import { counted, formatNumber } from '../../model/wording.js';
import { createCheck } from '../check.js';
import { type CheckExample, SITE, url, urlset } from '../example.js';

export const urlUnstablePaging = createCheck({
  id: 'url/unstable-paging',
  severity: 'warning',
  requiredBy: 'house',
  title: 'Numbered sitemaps repeat each other',
  why: 'The files are slices of one list, and its order changed between the queries for them. For each URL that is listed twice, another is not listed at all.',
  remedy:
    'Sort the list in a fixed order that ends in a unique key, such as the id, before it is cut into files. Then write all its files again in one run.',
  file(file, report, set) {
    const overlap = set.overlapFrom(file);
    if (!overlap) return;
    const { files, entries, repeats, example, isWhole } = overlap;
    const repeat = set.get(example);
    const series = `The ${formatNumber(files)} numbered sitemaps that start with this one`;
    const loss = 'Paging is unstable, so as many pages are probably lost.';
    if (isWhole) {
      report({
        message: `${series} all list the same ${counted(repeats / (files - 1), 'URL')}. ${loss}`,
        remedy:
          'Give each file its own part of the list, in a fixed order. The generator ignores the number, or a cache in front of it does.',
      });
    } else {
      report({
        message: `${series} repeat each other in ${formatNumber(repeats)} of ${formatNumber(entries)} entries, such as ${repeat.url} in ${repeat.file.location}. ${loss}`,
      });
    }
  },
  failing: paged('abcde', 'cdefg'),
  passing: paged('abcde', 'fghij'),
});

/** Each letter is a page. */
function paged(first: string, second: string): CheckExample {
  const list = (pages: string): string => urlset(...pages.split('').map((page) => url(SITE + page)));
  return { files: { 'items-1.xml': list(first), 'items-2.xml': list(second) } };
}
