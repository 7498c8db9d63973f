import { type DataNode, MAX_DATA_DEPTH } from './structured-data.js';
import { type Attributes, OPTIONAL_END, VOID, words } from './syntax.js';

/** The attribute that holds an element's value. Other elements have their text. */
const VALUE_IN = new Map(
  Object.entries({
    href: 'a area link',
    src: 'audio embed iframe img source track video',
    data: 'object',
    value: 'data meter',
    datetime: 'time',
  }).flatMap(([attribute, names]) => [...words(names)].map((name) => [name, attribute])),
);

type Item = Record<string, unknown[]>;

interface OpenElement {
  name: string;
  /** The item that the properties inside it belong to. */
  item: Item;
  /** How many items and properties are open here. */
  depth: number;
  onClose?: () => void;
}

/** Gathers the items of a page as it is scanned. Outside of them it does next to nothing. */
export class MicrodataReader {
  readonly #items: Item[] = [];
  readonly #open: OpenElement[] = [];
  readonly #openNames = new Map<string, number>();
  readonly #texts: string[] = [];

  open(name: string, attributes: Attributes): void {
    if (this.#open.at(-1)?.name === name && OPTIONAL_END.has(name)) this.#pop();
    const parent = this.#open.at(-1);
    const { itemscope, itemtype, itemprop } = (parent?.depth ?? 0) < MAX_DATA_DEPTH ? attributes : {};
    const own = itemscope === undefined ? undefined : createItem(itemtype);
    const item = own ?? parent?.item;
    if (!item) return;

    const element: OpenElement = { name, item, depth: (parent?.depth ?? 0) + (own || itemprop ? 1 : 0) };
    if (parent && itemprop) {
      const add = (value: unknown): void => {
        // An item under several names would double at every level.
        for (const key of splitWords(itemprop).slice(0, own ? 1 : undefined)) (parent.item[key] ??= []).push(value);
      };
      const value = own ?? attributes.content ?? attributes[VALUE_IN.get(name) ?? ''];
      const start = this.#texts.length;
      if (value !== undefined) add(value);
      else element.onClose = () => add(this.#texts.slice(start).join(''));
    } else if (own) this.#items.push(own);
    if (VOID.has(name)) return;
    this.#open.push(element);
    this.#count(name, 1);
  }

  close(name: string): void {
    if (this.#openNames.get(name)) while (this.#pop() !== name);
  }

  text(text: string): void {
    if (this.#open.length > 0) this.#texts.push(text);
  }

  /** The items that are no property of another. */
  finish(): DataNode[] {
    while (this.#open.length > 0) this.#pop();
    return this.#items;
  }

  #pop(): string {
    const { name = '', onClose } = this.#open.pop() ?? {};
    this.#count(name, -1);
    onClose?.();
    return name;
  }

  #count(name: string, change: number): void {
    this.#openNames.set(name, (this.#openNames.get(name) ?? 0) + change);
  }
}

/** It has no prototype, since the page chooses the names of its properties. */
function createItem(types = ''): Item {
  return Object.assign(Object.create(null) as Item, { '@type': splitWords(types) });
}

/** Only the first few, since each name repeats the whole value. */
function splitWords(attribute: string): string[] {
  return attribute.trim().split(/\s+/, 4).filter(Boolean);
}
