import { isObject } from '../model/fields.js';
import type { RecordField } from '../model/record.js';
import { plainName } from './plain-name.js';
import { isBlank, readList, readText } from './values.js';

/** A row's values by the plain names of their columns. */
type Cells = ReadonlyMap<string, unknown>;

/** A value of the `columns` option, ready to be filled from one row after another. */
export interface ColumnTemplate {
  /** The columns that it reads. */
  columns: string[];
  fill: (cells: Cells) => unknown;
}

const PLACEHOLDER = /\{([^{}]+)\}/g;
const LIST_FIELDS: readonly RecordField[] = ['images', 'videos', 'source'];
/** Without one of these, the rest of an image, a video or an alternate describes nothing. */
const ADDRESS_KEY = /^(url|loc|src|href|youtubeid|contentloc|playerloc)$/;

/**
 * Where a cell is blank, the smallest part that uses it is left out: a property, an item of a list, or the whole value.
 */
export function compileTemplate(source: string, field: RecordField): ColumnTemplate {
  const structure = parseStructure(source);
  if (structure) return { columns: columnsIn(structure), fill: (cells) => fillStructure(structure, cells) };
  const columns = columnsIn(source);
  if (columns.length === 0) return { columns: [source], fill: (cells) => cells.get(plainName(source)) };
  const items = LIST_FIELDS.includes(field) ? splitIntoItems(source, columns) : [];
  const fillItems = (cells: Cells): string => items.flatMap((item) => fillText(item, cells) ?? []).join('|');
  return { columns, fill: (cells) => fillText(source, cells) ?? fillItems(cells) };
}

/** A template that is JSON is filled string by string, so that a quote in a cell stays text. */
function parseStructure(source: string): object | undefined {
  try {
    return /^\s*[[{]/.test(source) ? (JSON.parse(source) as object) : undefined;
  } catch {
    return undefined;
  }
}

function columnsIn(part: unknown): string[] {
  if (typeof part === 'string') return Array.from(part.matchAll(PLACEHOLDER), ([, column = '']) => column);
  return typeof part === 'object' && part !== null ? Object.values(part).flatMap(columnsIn) : [];
}

function splitIntoItems(source: string, columns: readonly string[]): string[] {
  if (/^[\s,;|]*$/.test(source.replace(PLACEHOLDER, ''))) return columns.map((column) => `{${column}}`);
  // Pieces of JSON would mean nothing.
  if (/^\s*(\[|\{\s*")/.test(source)) return [];
  // A column's name may hold a separator.
  const masked = source.replace(PLACEHOLDER, (_, column: string) => `<${plainName(column)}>`);
  return readList(masked, 'columns').map((item) => String(item).replace(/<([^<>]*)>/g, '{$1}'));
}

function fillText(text: string, cells: Cells): string | undefined {
  let filled = '';
  for (const [index, part] of text.split(PLACEHOLDER).entries()) {
    const value = index % 2 ? cells.get(plainName(part)) : part;
    if (index % 2 && isBlank(value)) return undefined;
    filled += index % 2 ? readText(value, part) : part;
  }
  return filled;
}

function fillStructure(part: unknown, cells: Cells): unknown {
  if (typeof part === 'string') return fillText(part, cells);
  if (Array.isArray(part)) {
    const items = part.map((item) => fillStructure(item, cells)).filter((item) => item !== undefined);
    return items.length > 0 ? items : undefined;
  }
  if (!isObject(part)) return part;
  const entries = Object.entries(part).map(([key, value]) => [key, fillStructure(value, cells)] as const);
  const addresses = entries.filter(([key]) => ADDRESS_KEY.test(plainName(key)));
  const fromCells = entries.filter(([key]) => columnsIn(part[key]).length > 0);
  const needed = addresses.length > 0 ? addresses : fromCells;
  if (needed.length > 0 && needed.every(([, value]) => value === undefined)) return undefined;
  return Object.fromEntries(entries.filter(([, value]) => value !== undefined));
}
