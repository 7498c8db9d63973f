import { parseFileTemplate } from '../catalog/layout.js';
import type { RowTraits } from '../catalog/traits.js';
import type { GenerateExample } from '../model/generate-result.js';
import type { LayoutGroup } from '../model/layout.js';
import { counted, didYouMean, quote } from '../model/wording.js';
import { foldWords } from '../records/value-words.js';
import type { GenerateState } from './state.js';

/** Warns of records that are listed, but probably not in the file that was meant. */
export function warnOfLayoutSlips(state: GenerateState): void {
  warnOfUnnamedTypes(state);
  warnOfBrandSpellings(state);
}

function warnOfUnnamedTypes(state: GenerateState): void {
  const { groups } = state.layout;
  if (!groups.some(({ types }) => types)) return;
  const named = [...new Set(['page', ...groups.flatMap(typesNamedBy)])];
  const groupOf = (traits: RowTraits): LayoutGroup | undefined =>
    groups.find((group, index) => !group.also && traits.groups.includes(index));
  const unnamedType = (traits: RowTraits): string | undefined => {
    const group = groupOf(traits);
    const isLeftOver = group && !group.archived && !group.paths && parseFileTemplate(group).field !== 'type';
    return isLeftOver && !named.includes(traits.type) ? traits.type : undefined;
  };
  for (const [type, { count, traits, place }] of countListed(state, unnamedType)) {
    const message = `No group of the layout names the type ${quote(type)}, so ${groupOf(traits)?.file ?? ''}.xml gets ${counted(count, 'page')} of it.${didYouMean(type, named)}`;
    const remedy = `Say which type it means under "values" in the config: one of ${named.join(', ')}.`;
    state.findings.report('record/unknown-type', { message, remedy, ...place });
  }
}

function typesNamedBy({ types = [], priority, changefreq }: LayoutGroup): string[] {
  const keys = [priority, changefreq].flatMap((setting) => (typeof setting === 'object' ? Object.keys(setting) : []));
  return [...types, ...keys.filter((key) => key !== 'default')].map((type) => type.toLowerCase());
}

function warnOfBrandSpellings(state: GenerateState): void {
  const brands = new Set(state.store.traits.all.map(({ brand }) => brand));
  if (new Set([...brands].map(foldWords)).size === brands.size) return;
  const commonest = new Map<string, string>();
  const counts = [...countListed(state, ({ brand }) => brand || undefined)].sort(([, a], [, b]) => b.count - a.count);
  for (const [brand, { count, place }] of counts) {
    const usual = commonest.get(foldWords(brand));
    if (usual === undefined) {
      commonest.set(foldWords(brand), brand);
      continue;
    }
    const message = `The brand ${quote(brand)} differs from ${quote(usual)} only in letter case, and gets a file of its own for ${counted(count, 'page')}`;
    const remedy = 'Spell them alike, or name the brand under "brandFiles" in the config, which joins them.';
    state.findings.report('record/brand-case', { message, remedy, ...place });
  }
}

interface Counted {
  count: number;
  /** These two are of the first row. */
  traits: RowTraits;
  place: Omit<GenerateExample, 'message'>;
}

/** Counts the listed rows for which `keyOf` gives a key. */
function countListed(
  { store, placement }: GenerateState,
  keyOf: (traits: RowTraits) => string | undefined,
): Map<string, Counted> {
  const keys = new Map(store.traits.all.map((traits) => [traits, keyOf(traits)]));
  const counts = new Map<string, Counted>();
  if ([...keys.values()].every((key) => key === undefined)) return counts;
  for (let row = 0; row < store.size; row++) {
    const traits = store.traitsAt(row);
    const key = keys.get(traits);
    if (key === undefined || !placement.listed.get(row)) continue;
    const known = counts.get(key);
    if (known) known.count++;
    else counts.set(key, { count: 1, traits, place: { url: store.readHref(row), ...store.placeOf(row) } });
  }
  return counts;
}
