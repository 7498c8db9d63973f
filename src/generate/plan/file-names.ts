import { createHash } from 'node:crypto';
import type { BrandFiles } from '../../catalog/brand-files.js';
import { fillFileTemplate, isFreeName, parseFileTemplate, ROOT_GROUP } from '../../catalog/layout.js';
import type { Layout, LayoutGroup } from '../../model/layout.js';

const MAX_SLUG = 60;

function shortHash(value: string, length: number): string {
  return createHash('sha256').update(value).digest('hex').slice(0, length);
}

/** Letters, digits and single hyphens. A value that loses something on the way gets a short hash, to stay distinct. */
function slugify(value: string): string {
  const letters = value.normalize('NFKD').replace(/\p{M}|['’]/gu, '');
  const slug = letters
    .replace(/[^A-Za-z\d]+/g, '-')
    .slice(0, MAX_SLUG)
    .replace(/^-|-$/g, '');
  return slug === value.replaceAll(' ', '-') ? slug : [slug, shortHash(value, 6)].filter(Boolean).join('-');
}

/** Of values that would get the same file name, the one spelled like "Rolex" comes first and gets it. */
function properNamesFirst(a: string, b: string): number {
  const rank = (value: string): number => Number(!/^[A-Z][a-z]/.test(value));
  return rank(a) - rank(b) || (a < b ? -1 : 1);
}

/**
 * Gives out the file names of one site, without `.xml`. A name depends on its value alone, unless two values differ
 * only in letter case or in a space for a hyphen. No two names are the same in any letter case.
 */
export class FileNames {
  readonly #taken = new Set<string>();
  readonly #chosen: ReadonlySet<string>;

  constructor(
    readonly layout: Layout,
    brandFiles: BrandFiles,
  ) {
    this.#chosen = new Set(brandFiles.values());
  }

  forGroup(group: LayoutGroup, values: readonly string[]): Map<string, string> {
    const { field } = parseFileTemplate(group);
    if (!field) return new Map([['', group.file]]);
    // A name from `brandFiles` is used as it is, and a brand that happens to want it too gives way.
    const chosen = new Map<string, string>();
    for (const value of values)
      if (field === 'brand' && this.#chosen.has(value)) chosen.set(value, fillFileTemplate(group, value));
    for (const name of chosen.values()) this.#taken.add(name.toLowerCase());
    const others = this.#assign(
      values.filter((value) => !chosen.has(value)),
      (slug) => {
        const name = fillFileTemplate(group, slug);
        return isFreeName(this.layout, group, name) ? name : fillFileTemplate(group, `${field}-${slug}`);
      },
    );
    return new Map([...chosen, ...others]);
  }

  /** Rows without a series keep the plain name. */
  forSeries(name: string, series: readonly string[]): Map<string, string> {
    return this.#assign(series.filter(Boolean), (slug) => `${name}--${slug}`).set('', name);
  }

  #assign(values: readonly string[], toName: (slug: string) => string): Map<string, string> {
    const names = new Map<string, string>();
    for (const value of values.toSorted(properNamesFirst)) {
      let name = toName(slugify(value));
      for (let length = 6; this.#taken.has(name.toLowerCase()); length++)
        name = toName(`${slugify(value)}-${shortHash(value, length)}`);
      this.#taken.add(name.toLowerCase());
      names.set(value, name);
    }
    return names;
  }
}

/** `archive`, `archive2`; `Rolex`, `Rolex_2`, which no brand can be called; `sitemap-1`, `sitemap-2`. */
export function numberFileName(name: string, group: LayoutGroup, number: number): string {
  if (name === ROOT_GROUP) return `${name}-${number}`;
  if (number === 1) return name;
  if (name !== group.file) return `${name}_${number}`;
  return /\d$/.test(name) ? `${name}-${number}` : `${name}${number}`;
}
