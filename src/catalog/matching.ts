import { HOUR } from '../model/dates.js';
import { urlMatcher } from '../model/glob.js';
import { carries, type Layout, type LayoutGroup, type Media } from '../model/layout.js';
import { foldWords } from '../records/value-words.js';
import { readList, readText } from '../records/values.js';
import type { BrandFiles } from './brand-files.js';
import { parseFileTemplate } from './layout.js';
import type { CatalogPage } from './page.js';

/** The groups that list a page, and what its entry must hold for all of them. */
export interface GroupMatch extends Record<Media, boolean> {
  /** Indexes into the layout's groups. */
  groups: number[];
  /** This and `series` are empty unless a file is named after them. */
  brand: string;
  series: string;
  /** The series, where a file that overflows is split by it. */
  splitSeries: string;
  /** When it grows too old for the first of the groups that have `hours`. */
  expires: number;
  /** One of them is a news sitemap, so the page needs a `news:news` whether or not it has one. */
  needsNews: boolean;
  /** When it was published, where one of them holds only the newest pages; else 0. */
  rankedAt: number;
  /** A group would list it if it were newer. */
  isTooOld: boolean;
}

interface Rule {
  group: LayoutGroup;
  field: string | undefined;
  types: Set<string> | undefined;
  matchesUrl: ((url: string) => boolean) | undefined;
}

/** Finds the groups of a layout that a page belongs to. */
export class GroupMatcher {
  readonly #rules: Rule[];

  constructor(
    { groups }: Layout,
    private readonly now: number,
    private readonly brandFiles?: BrandFiles,
  ) {
    this.#rules = groups.map((group) => ({
      group,
      field: parseFileTemplate(group).field,
      types: group.types && new Set(group.types.map((type) => type.toLowerCase())),
      matchesUrl: group.paths && urlMatcher(group.paths),
    }));
  }

  match(page: CatalogPage): GroupMatch {
    const match: GroupMatch = {
      groups: [],
      brand: '',
      series: '',
      splitSeries: '',
      expires: Infinity,
      needsNews: false,
      rankedAt: 0,
      isTooOld: false,
      images: false,
      videos: false,
      news: false,
    };
    let hasMainGroup = false;
    this.#rules.forEach((rule, index) => {
      const { group, field } = rule;
      if ((hasMainGroup && !group.also) || !this.#fits(rule, page)) return;
      if (windowEnd(group, page) <= this.now) {
        match.isTooOld = true;
        return;
      }
      hasMainGroup ||= !group.also;
      match.groups.push(index);
      if (field === 'brand' || field === 'series') match[field] = readName(page, field);
      if (group.splitBy) match.splitSeries = readName(page, 'series');
      match.images ||= carries(group, 'images');
      match.videos ||= carries(group, 'videos');
      match.news ||= carries(group, 'news');
      match.needsNews ||= group.hours !== undefined && group.media?.includes('news') === true;
      if (group.newest !== undefined) match.rankedAt = page.publishedAt?.start ?? 0;
      match.expires = Math.min(match.expires, windowEnd(group, page));
    });
    if (this.brandFiles?.size) match.brand = this.brandFiles.get(foldWords(match.brand)) ?? match.brand;
    return match;
  }

  #fits({ group, field, types, matchesUrl }: Rule, page: CatalogPage): boolean {
    if ((group.archived ?? false) !== (page.status === 'archived') || types?.has(page.type) === false) return false;
    if ((field === 'brand' || field === 'series') && readName(page, field) === '') return false;
    if (group.has && readList(page.fields[group.has], group.has).filter(Boolean).length === 0) return false;
    if ((group.hours !== undefined || group.newest !== undefined) && !page.publishedAt) return false;
    return matchesUrl?.(page.address.href) ?? true;
  }
}

function windowEnd({ hours }: LayoutGroup, { publishedAt }: CatalogPage): number {
  return hours === undefined || !publishedAt ? Infinity : publishedAt.end + hours * HOUR;
}

/** A brand or a series with its spaces and accents normalised, so that its spellings share a file. */
function readName({ fields }: CatalogPage, field: 'brand' | 'series'): string {
  const value = fields[field];
  const name = value === undefined ? '' : readText(value, field);
  return /[^ -~]| {2}/.test(name) ? name.normalize('NFC').replace(/\s+/g, ' ') : name;
}
