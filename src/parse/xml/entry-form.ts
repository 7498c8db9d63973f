import type { Element } from '../../model/element.js';
import { interned } from '../../model/interned.js';
import { escapePattern } from '../../model/pattern.js';
import { findSafeValue } from './safe-values.js';
import { trimXml } from './syntax.js';

/** A place in an entry where a value from safe-values.ts stands, like a blank in a form. */
export interface Blank {
  /** All that is written between the last blank and this one. */
  markup: string;
  /** The source of a pattern for the value. It looks ahead to what closes it. */
  source: string;
  longest: number;
  inCdata: boolean;
}

/** An element with its safe values taken out. Its offsets are from the entry's start, and do not count those values. */
export interface Form extends Element {
  children: Form[];
  /** How many blanks come before its start, and before its end. */
  blanksBefore: number;
  blanksThrough: number;
  /** Its first blanks are attribute values. This gives the index in `attributes` of each. */
  attributeBlanks: number[];
  /** Set when its text is a blank: the white space on either side. */
  padding: [before: string, after: string] | undefined;
}

const START_TAG = /<(?:[^>"']|"[^"]*"|'[^']*')*>/y;
const ATTRIBUTE = /([^\s=]+)\s*=\s*(?:"([^"]*)"|'([^']*)')/g;
const FRAMES = {
  token: /^([ \t\r\n]*(?:<!\[CDATA\[[ \t\r\n]*)?)([^ \t\r\n\]]*)((?:[ \t\r\n]*\]\]>)?[ \t\r\n]*)$/,
  prose: /^([ \t\r\n]*<!\[CDATA\[|)([^\]]*)(\]\]>[ \t\r\n]*|)$/,
};

/** An entry with its safe values taken out. */
export interface Shape {
  blanks: Blank[];
  /** What follows the last blank. */
  rest: string;
  form: Form;
}

/**
 * The shape of a well-formed entry. Undefined if a value that is usually safe is not, since such a shape seldom recurs.
 */
export function findShape(text: string, entry: Element): Shape | undefined {
  const maker = new FormMaker(text, entry.start);
  const form = maker.toForm(entry);
  return maker.hasUnsafeValue ? undefined : { blanks: maker.blanks, rest: text.slice(maker.end, entry.end), form };
}

class FormMaker {
  readonly blanks: Blank[] = [];
  hasUnsafeValue = false;
  /** From an offset in the text to one in the form. */
  #shift: number;

  constructor(
    private readonly text: string,
    /** Where the last blank so far ends in the text. */
    public end: number,
  ) {
    this.#shift = end;
  }

  toForm(element: Element): Form {
    const { text } = this;
    const [start, blanksBefore] = [element.start - this.#shift, this.blanks.length];
    START_TAG.lastIndex = element.start;
    const [startTag = ''] = START_TAG.exec(text) ?? [];
    const attributeBlanks: number[] = [];
    for (const { 0: whole, 1: name = '', 2: double, 3: single, index } of startTag.matchAll(ATTRIBUTE)) {
      // xsi:type gives an element another type than its name does.
      this.hasUnsafeValue ||= name.endsWith(':type');
      const value = double ?? single ?? '';
      const at = element.start + index + whole.length - 1 - value.length;
      if (this.#addBlank(element, `@${name}`, at, ['', value, whole.slice(-1)])) {
        attributeBlanks.push(element.attributes.findIndex((item, place) => place % 2 === 0 && item === name) + 1);
      }
    }
    const children = element.children.map((child) => this.toForm(child));
    const hasText = children.length === 0 && !startTag.endsWith('/>');
    const padding = hasText ? this.#addTextBlank(element, element.start + startTag.length) : undefined;
    const end = element.end - this.#shift;
    const blanksThrough = this.blanks.length;
    // A part of a string keeps the whole batch in memory, so the form has copies.
    const own = structuredClone({ raw: element.raw, text: element.text, padding });
    const attributes = element.attributes.map(interned);
    return { ...element, ...own, attributes, start, end, children, blanksBefore, blanksThrough, attributeBlanks };
  }

  #addTextBlank(element: Element, from: number): Form['padding'] {
    const safe = findSafeValue(element.namespace, element.name);
    const content = this.text.slice(from, this.text.lastIndexOf('<', element.end - 1));
    const [, before = '', value = content, after = ''] = FRAMES[safe?.isProse ? 'prose' : 'token'].exec(content) ?? [];
    if (!this.#addBlank(element, '', from + before.length, [before, value, `${after}</`])) return undefined;
    return [before.replace('<![CDATA[', ''), after.replace(']]>', '')];
  }

  /** `parts` are the value, and what opens and closes it. False if it stays part of the markup. */
  #addBlank({ namespace, name }: Element, suffix: string, at: number, parts: [string, string, string]): boolean {
    const safe = findSafeValue(namespace, name + suffix);
    if (!safe) return false;
    const [before, value, after] = parts;
    const inCdata = before.includes('<');
    const pattern = inCdata ? safe.inCdata : safe.plain;
    const longest = safe.longest - (before + after).replace(/\S/g, '').length;
    this.hasUnsafeValue ||= value.length > longest || !new RegExp(`^${pattern}$`).test(value);
    const source = `${pattern}(?=${escapePattern(after)})`;
    this.blanks.push({ markup: this.text.slice(this.end, at), source, longest, inCdata });
    this.end = at + value.length;
    this.#shift += value.length;
    return true;
  }
}

/** The element that a form stands for. `shifts[n]` turns its offsets after `n` blanks into those of the text. */
export function fillForm(form: Form, values: readonly string[], shifts: readonly number[]): Element {
  const { namespace, name, padding, blanksBefore, blanksThrough, attributeBlanks } = form;
  let { raw, text, attributes } = form;
  if (padding) {
    raw = padding[0] + (values[blanksThrough - 1] ?? '') + padding[1];
    text = trimXml(raw);
  }
  if (attributeBlanks.length > 0) {
    const filled = attributes.slice();
    let next = blanksBefore;
    for (const place of attributeBlanks) filled[place] = values[next++] ?? '';
    attributes = filled;
  }
  const children =
    form.children.length === 0 ? form.children : form.children.map((child) => fillForm(child, values, shifts));
  const start = form.start + (shifts[blanksBefore] ?? 0);
  const end = form.end + (shifts[blanksThrough] ?? 0);
  return { start, end, namespace, name, raw, text, attributes, children, damaged: false };
}
