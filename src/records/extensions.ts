import { type Element, element } from '../model/element.js';
import { isObject } from '../model/fields.js';
import type { ExtensionPart } from './extension-parts.js';
import { plainName } from './plain-name.js';
import type { ReadContext } from './read-context.js';
import { describeValue, FieldError, isEmpty, parseJsonCell } from './values.js';

/** An object's values by plain name, so that `thumbnail_loc` and `thumbnailLoc` are one. */
export type ExtensionValues = Map<string, unknown>;

interface Extension {
  namespace: string;
  /** The record's field, such as `videos[0]`. */
  field: string;
  context: ReadContext;
  base: string;
}

export function readValues(value: unknown, field: string): ExtensionValues {
  const object = parseJsonCell(value, field);
  if (!isObject(object)) throw new FieldError(field, `${describeValue(value)} is not an object`);
  const values: ExtensionValues = new Map();
  for (const name in object) {
    const given = object[name];
    if (!isEmpty(given)) values.set(plainName(name), given);
  }
  return values;
}

export function setDefault(values: ExtensionValues, name: string, value: unknown): void {
  if (!isEmpty(value) && !values.has(plainName(name))) values.set(plainName(name), value);
}

/** The children of an extension's element, valid against its schema by construction. */
export function buildChildren(parts: readonly ExtensionPart[], values: ExtensionValues, parent: Extension): Element[] {
  const { namespace, context, base } = parent;
  const children: Element[] = [];
  for (const part of parts) {
    const name = part.field ?? part.name;
    // An empty element is there when its first attribute is.
    const key = plainName(part.content ? name : `${name}:${part.attributes?.[0]?.name ?? ''}`);
    const value = values.get(key);
    if (value === undefined && !part.required) continue;
    const extension = { namespace, field: `${parent.field}.${name}`, context, base };
    if (value === undefined) throw new FieldError(extension.field, 'is missing');
    const build = (): Element[] => buildElements(part, value, values, extension);
    for (const child of part.required ? build() : (context.optional(build) ?? [])) children.push(child);
  }
  return children;
}

function buildElements(part: ExtensionPart, value: unknown, values: ExtensionValues, extension: Extension): Element[] {
  const { most = 1 } = part;
  if (most === 1 || !Array.isArray(value)) return [buildElement(part, value, 0, values, extension)];
  if (value.length > most)
    extension.context.warn('record/clipped', `${extension.field} is cut to the ${most} items that the schema allows`);
  return value.slice(0, most).map((item, index) => buildElement(part, item, index, values, extension));
}

function buildElement(
  part: ExtensionPart,
  item: unknown,
  index: number,
  values: ExtensionValues,
  extension: Extension,
): Element {
  const { name, content } = part;
  const { namespace, field, context, base } = extension;
  const attributes = part.attributes && buildAttributes(part, values, index, extension);
  if (Array.isArray(content))
    return element(namespace, name, buildChildren(content, readValues(item, field), extension), attributes);
  return element(namespace, name, content?.(item ?? '', field, context, base) ?? '', attributes);
}

function buildAttributes(
  part: ExtensionPart,
  values: ExtensionValues,
  index: number,
  { field, context, base }: Extension,
): string[] {
  return (part.attributes ?? []).flatMap(({ name, content, required, fallback }) => {
    const given = values.get(plainName(`${part.name}:${name}`));
    const value: unknown = (Array.isArray(given) ? given[index] : given) ?? fallback;
    if (value === undefined && required) throw new FieldError(`${field}:${name}`, 'is missing');
    if (value === undefined || typeof content !== 'function') return [];
    return [name, content(value, `${field}:${name}`, context, base)];
  });
}
