import { statSync } from 'node:fs';
import { isObject } from '../model/fields.js';
import { RECORD_FIELDS, type RecordField } from '../model/record.js';
import { quote } from '../model/wording.js';
import type { RecordOptions } from '../options/types.js';
import { type ColumnTemplate, compileTemplate } from './column-template.js';
import { type ImageColumn, joinImageColumns, parseImageColumn } from './image-columns.js';
import { MAX_REMEMBERED_NAMES, plainName, sharedName } from './plain-name.js';
import type { ReadOptional } from './read-context.js';
import { wordTranslator } from './value-words.js';
import { describeValue, FieldError, isBlank, parseBoolean, readList, readText } from './values.js';

/** A record under its proper field names, without blank values. Nothing is validated yet. */
export type Fields = Partial<Record<RecordField, unknown>>;

/** Other names for a field, the likeliest first. Those of `images` are in image-columns.ts. */
const ALIASES: Partial<Record<RecordField, string>> = {
  url: 'loc pageurl producturl urls permalink link address path',
  site: 'siteid',
  key: 'translationkey',
  alternates: 'links',
  type: 'pagetype',
  canonical: 'canonicalurl canonicallink',
  brand: 'brandname',
  code: 'productcode sku',
  title: 'h1 pagetitle',
  publishedAt: 'publicationdate publishdate publisheddate datepublished publishedon pubdate',
  lastmod:
    'lastmodiso lastmodified lastmodifieddate lastmodification datemodified modifieddate modifiedat modified ' +
    'lastupdated lastupdate updatedat updated',
  changefreq: 'changefrequency frequency',
  videos: 'video youtubeid youtube',
  source: 'sourcefile sourcepath',
};
/** Names whose value must be looked at, or converted, before it fits a field. */
const CONVERSIONS: Record<string, (value: unknown) => [RecordField, unknown]> = {
  published: (value) => [parseBoolean(value) === undefined ? 'publishedAt' : 'status', value],
  active: (value) => ['status', value],
  lastmodfile: (value) => ['lastmod', readModifiedTime(readText(value, 'lastmodfile'))],
};
const CONVERTED_FIELDS = new Map<string, RecordField>([
  ['published', 'publishedAt'],
  ['active', 'status'],
]);
/** These decide whether and where a page is listed. If one of them cannot be read, the whole record is invalid. */
const DECIDING_FIELDS: readonly RecordField[] = [
  'url',
  'site',
  'type',
  'status',
  'noindex',
  'canonical',
  'publishedAt',
  'brand',
  'series',
];
const URL_FIELDS: readonly RecordField[] = ['url', 'canonical', 'images', 'videos', 'ampLink'];

interface Meaning {
  field?: RecordField;
  convert?: (typeof CONVERSIONS)[string];
  /** The lowest wins where two columns mean one field. */
  rank: number;
  image?: ImageColumn;
}

const MEANINGS = new Map<string, Meaning>([
  ...RECORD_FIELDS.flatMap((field) =>
    [field.toLowerCase(), ...(ALIASES[field]?.split(' ') ?? [])].map((name, rank) => [name, { field, rank }] as const),
  ),
  ...Object.entries(CONVERSIONS).map(([name, convert]) => [name, { convert, rank: 99 }] as const),
]);

function findMeaning(name: string): Meaning | undefined {
  const plain = plainName(name.replace(/\(.*\)|\[.*]/, ''));
  const image = parseImageColumn(plain);
  if (image) return { field: image.detail ? undefined : 'images', rank: 0, image };
  return MEANINGS.get(plain.replace(/(?<=^video[a-z]*)\d+$/, ''));
}

function isMedia(field: RecordField | undefined): field is 'images' | 'videos' {
  return field === 'images' || field === 'videos';
}

function joinLists(values: readonly unknown[], field: string, optional: ReadOptional): unknown[] {
  return values.flatMap((value) => (isBlank(value) ? [] : (optional(() => readList(value, field)) ?? [])));
}

function readModifiedTime(path: string): Date {
  const time = statSync(path, { throwIfNoEntry: false })?.mtime;
  if (!time) throw new FieldError('lastmodfile', `${quote(path)} does not exist`);
  return time;
}

/** Works out which field each column or JSON key stands for. */
export class FieldNames {
  /** Names met so far that stand for nothing. */
  readonly ignored = new Set<string>();
  /** The columns that the config's mapping reads, by plain name. */
  readonly mappedColumns = new Map<string, { column: string; field: RecordField }>();
  readonly #mapping: (ColumnTemplate & { field: RecordField; isTemplate: boolean })[];
  readonly #translate: ((fields: Fields) => void) | undefined;
  readonly #meanings = new Map<string, Meaning | null>();

  constructor(columns: RecordOptions['columns'] = {}, values?: RecordOptions['values']) {
    this.#translate = values && wordTranslator(values);
    this.#mapping = (Object.entries(columns) as [RecordField, string | { value: unknown }][]).map(([field, source]) =>
      typeof source === 'string'
        ? { field, isTemplate: source.includes('{'), ...compileTemplate(source, field) }
        : { field, isTemplate: false, columns: [], fill: () => source.value },
    );
    for (const { field, columns: used } of this.#mapping) {
      for (const column of used) {
        if (!this.mappedColumns.has(plainName(column)) || field === 'url') {
          this.mappedColumns.set(plainName(column), { column, field });
        }
      }
    }
  }

  /** `published` is a date unless it holds yes or no. */
  fieldOf(name: string): RecordField | undefined {
    const plain = plainName(name);
    return this.#findMapped(name) ?? this.#lookUp(name)?.field ?? CONVERTED_FIELDS.get(plain);
  }

  isUsed(name: string): boolean {
    return this.#findMapped(name) !== undefined || this.#lookUp(name) !== null;
  }

  /** Whether a column's values are whole URLs, as opposed to other text or to parts of a template. */
  holdsUrl(name: string): boolean {
    const field = this.fieldOf(name);
    const mapped = this.#mapping.find((each) => each.field === field);
    return URL_FIELDS.some((each) => each === field) && !mapped?.isTemplate;
  }

  read(raw: unknown, optional: ReadOptional = (read) => read()): Fields {
    if (typeof raw === 'string') return isBlank(raw) ? {} : { url: raw };
    if (!isObject(raw)) throw new FieldError('record', `${describeValue(raw)} is neither an object nor a URL`);
    const fields: Fields = {};
    let hasImageDetails = false;
    for (const name in raw) {
      const meaning = this.#lookUp(name);
      let value = raw[name];
      if (!meaning || isBlank(value)) continue;
      let { field } = meaning;
      if (meaning.convert) {
        const converted = optional(() => meaning.convert?.(raw[name]));
        if (!converted) continue;
        [field, value] = converted;
      }
      if (!field) {
        hasImageDetails = true;
        continue;
      }
      if (fields[field] === undefined) fields[field] = value;
      else if (isMedia(field)) fields[field] = joinLists([fields[field], value], field, optional);
      else if (this.#outranks(meaning, raw)) fields[field] = value;
    }
    if (hasImageDetails && fields.images !== undefined)
      fields.images = optional(() => this.#readImages(raw)) ?? fields.images;
    if (this.#mapping.length > 0) this.#applyMapping(raw, fields, optional);
    this.#translate?.(fields);
    return fields;
  }

  /** The values of a record that stand for no field, under their own names. */
  static readOthers(raw: unknown): Record<string, unknown> {
    return Object.fromEntries(Object.entries(isObject(raw) ? raw : {}).filter(([name]) => !findMeaning(name)));
  }

  /** The field that the config's mapping takes from a column. Images and videos also come from its repeats. */
  #findMapped(name: string): RecordField | undefined {
    const shared = this.mappedColumns.get(sharedName(name))?.field;
    return this.mappedColumns.get(plainName(name))?.field ?? (isMedia(shared) ? shared : undefined);
  }

  #readImages(raw: Record<string, unknown>): unknown[] {
    const cells = Object.entries(raw).flatMap(([name, value]) => {
      const column = this.#lookUp(name)?.image;
      return column ? { ...column, value } : [];
    });
    return joinImageColumns(cells);
  }

  #outranks({ field, rank }: Meaning, raw: Record<string, unknown>): boolean {
    return Object.keys(raw).every((name) => {
      const other = this.#lookUp(name);
      return field && (other?.field !== field || other.rank >= rank || isBlank(raw[name]));
    });
  }

  #lookUp(name: string): Meaning | null {
    let meaning = this.#meanings.get(name);
    if (meaning !== undefined) return meaning;
    meaning = findMeaning(name) ?? null;
    const isMapped = this.#findMapped(name) !== undefined;
    const isReplaced = this.#mapping.some(({ field }) => field === (meaning?.image ? 'images' : meaning?.field));
    if (isReplaced || (isMapped && meaning && !meaning.field)) meaning = null;
    if (this.#meanings.size < MAX_REMEMBERED_NAMES) {
      this.#meanings.set(name, meaning);
      if (!meaning && !isMapped && name !== '') this.ignored.add(name);
    }
    return meaning;
  }

  #applyMapping(raw: Record<string, unknown>, fields: Fields, optional: ReadOptional): void {
    const cells = new Map(Object.entries(raw).map(([name, value]) => [plainName(name), value]));
    for (const { field, fill, columns } of this.#mapping) {
      let value = DECIDING_FIELDS.includes(field) ? fill(cells) : optional(() => fill(cells));
      const [only] = isMedia(field) && columns.length === 1 ? columns.map(plainName) : [];
      const holders = only === undefined ? [] : Object.keys(raw).filter((name) => sharedName(name) === only);
      if (only !== undefined && holders.length > 1) {
        const each = holders.map((name) => optional(() => fill(new Map([[only, raw[name]]]))));
        value = joinLists(each, field, optional);
      }
      fields[field] = isBlank(value) ? undefined : value;
    }
  }
}
