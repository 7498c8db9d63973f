import { UsageError } from '../model/errors.js';
import type { Layout } from '../model/layout.js';
import { quote } from '../model/wording.js';
import { foldWords } from '../records/value-words.js';
import { fillFileTemplate, isFreeName, parseFileTemplate, stemOf } from './layout.js';

/** From a brand's name, after `foldWords`, to its name in file names. Brands that are given one name share files. */
export type BrandFiles = ReadonlyMap<string, string>;

/** No `--` and no closing `_2`: those mark the further files of a brand that is too large for one. */
const USABLE_NAME = /^(?!.*_\d+$)[a-z\d]+([-_][a-z\d]+)*$/i;

export function resolveBrandFiles(given: Record<string, string> = {}, layout: Layout): BrandFiles {
  const groups = layout.groups.filter((group) => parseFileTemplate(group).field === 'brand');
  const names = new Map<string, string>();
  for (const [brand, file] of Object.entries(given)) {
    const name = stemOf(file);
    const refuse = (problem: string): UsageError =>
      new UsageError(`brandFiles gives ${quote(brand)} the name ${quote(file)}, ${problem}. Choose another.`);
    if (!USABLE_NAME.test(name))
      throw refuse(
        'but a name has only letters and digits, with single "-" or "_" between them, and no "_2" at its end',
      );
    if (groups.some((group) => !isFreeName(layout, group, fillFileTemplate(group, name))))
      throw refuse('which belongs to another file of the suite');
    const rival = [...names.values()].find((other) => other !== name && other.toLowerCase() === name.toLowerCase());
    if (rival !== undefined) throw refuse(`which differs from ${quote(rival)} only in letter case`);
    names.set(foldWords(brand), name);
  }
  return names;
}
