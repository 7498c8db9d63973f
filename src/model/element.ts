/** A stretch of the text being read. Offsets count from the start of the batch; built entries use 0. */
export interface Span {
  start: number;
  end: number;
}

/** An XML element inside an entry. */
export interface Element extends Span {
  /** The namespace, corrected where the file has a near miss. */
  namespace: string;
  /** Without its prefix. */
  name: string;
  /** Its own text with entities decoded, padding included. */
  raw: string;
  /** `raw` without the padding. */
  text: string;
  /** Names and values in turn, without namespace declarations. */
  attributes: readonly string[];
  children: readonly Element[];
  /** A fault of the XML has been reported inside it, so its content is a guess. */
  damaged: boolean;
}

const NONE: readonly never[] = [];

/** Builds an element that comes from no XML file. */
export function element(
  namespace: string,
  name: string,
  content: string | readonly Element[],
  attributes: readonly string[] = NONE,
): Element {
  const text = typeof content === 'string' ? content : '';
  const children = typeof content === 'string' ? NONE : content;
  return { start: 0, end: 0, namespace, name, raw: text, text, attributes, children, damaged: false };
}

/** The first child with this name in the parent's namespace. */
export function childOf(parent: Element, name: string): Element | undefined {
  return parent.children.find((child) => child.name === name && child.namespace === parent.namespace);
}

export function attributeOf({ attributes }: Element, name: string): string | undefined {
  for (let i = 0; i < attributes.length; i += 2) if (attributes[i] === name) return attributes[i + 1];
  return undefined;
}
