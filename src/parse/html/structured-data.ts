import { isObject } from '../../model/fields.js';

/** An object of JSON-LD, or an item of microdata in the same form. */
export type DataNode = Record<string, unknown>;

/** No real page nests its data deeper, and the functions that walk it call themselves. */
export const MAX_DATA_DEPTH = 32;

/** The top nodes of one script. Engines ignore one that is not JSON, so it has none. */
export function parseJsonLd(text: string): DataNode[] {
  try {
    return listOf(JSON.parse(text))
      .flatMap((top) => (isObject(top) ? (top['@graph'] ?? top) : []))
      .filter(isObject);
  } catch {
    return [];
  }
}

/** Any property may have one value or several. */
export function listOf(value: unknown): unknown[] {
  return Array.isArray(value) ? value : value === undefined || value === null ? [] : [value];
}

export function hasType(node: DataNode, pattern: RegExp): boolean {
  return listOf(node['@type']).some((type) => typeof type === 'string' && pattern.test(type));
}
