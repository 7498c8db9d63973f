import type { Element, Span } from '../../model/element.js';
import { memoize } from '../../model/memoize.js';
import { escapePattern } from '../../model/pattern.js';
import { fillForm, findShape, type Form } from './entry-form.js';
import { decodeEntities } from './syntax.js';

/** These bound the memory, the tries for each value, and the work on a file whose entries have nothing in common. */
const MAX = { elements: 50_000, branches: 24, entryLength: 30_000, learnedPerBatch: 32, roots: 16 };

const endTagOf = memoize((name) => new RegExp(`</(?:[\\w.-]+:)?${name}>`, 'g'));

/** Some markup and the value after it or, with `form`, the markup that ends an entry. */
interface Step {
  pattern: RegExp;
  markupLength: number;
  longest: number;
  inCdata: boolean;
  next: Step[];
  form: Form | undefined;
}

/**
 * The quick path beside libxml2 and `scan`. Most entries differ only in values that a pattern can prove sound. Once
 * libxml2 has accepted one of them, this reads all that have its shape, in one pass. Shapes that start alike share steps.
 */
export class Shapes {
  readonly #first: Step[] = [];
  #elements = 0;
  readonly #values: string[] = [];
  readonly #shifts: number[] = [];

  /** `parts` are the entries of known shapes and the `gaps` between them, in order. */
  readAll(text: string, body: Span, entryName: string): { parts: (Element | Span)[]; gaps: Span[] } {
    const parts: (Element | Span)[] = [];
    const gaps: Span[] = [];
    const endTag = endTagOf(entryName);
    let gap: Span | undefined;
    for (let from = body.start, at = skipBlanks(text, from); at < body.end; at = skipBlanks(text, from)) {
      const entry = this.#read(text, at);
      if (entry) {
        parts.push(entry);
        from = entry.end;
        gap = undefined;
        continue;
      }
      if (!gap) {
        parts.push((gap = { start: from, end: from }));
        gaps.push(gap);
      }
      endTag.lastIndex = at;
      from = gap.end = endTag.test(text) ? Math.min(endTag.lastIndex, body.end) : body.end;
    }
    return { parts, gaps };
  }

  /** The entry that starts at `start`, if its shape is known. */
  #read(text: string, start: number): Element | undefined {
    const values = this.#values;
    const shifts = this.#shifts;
    let shift = (shifts[0] = start);
    for (
      let at = start, count = 0, step = findStep(this.#first, text, at);
      step;
      step = findStep(step.next, text, at)
    ) {
      if (step.form) return fillForm(step.form, values, shifts);
      const value = text.slice(at + step.markupLength, (at = step.pattern.lastIndex));
      if (value.length > step.longest) break;
      values[count] = !step.inCdata && value.includes('&') ? decodeEntities(value) : value;
      shifts[++count] = shift += value.length;
    }
    return undefined;
  }

  /** Learns the shapes of entries of `text` in which libxml2 found no fault. */
  learn(text: string, entries: readonly Element[]): void {
    let learned = 0;
    for (const entry of entries) {
      if (learned === MAX.learnedPerBatch || this.#elements > MAX.elements) return;
      if (entry.end - entry.start > MAX.entryLength || this.#read(text, entry.start)) continue;
      learned++;
      const shape = findShape(text, entry);
      if (!shape) continue;
      const { blanks, rest, form } = shape;
      let steps: Step[] | undefined = this.#first;
      for (const { markup, source, ...limits } of blanks) steps &&= addStep(steps, markup, source, limits);
      if (steps && addStep(steps, rest, '', { form })) this.#elements += blanks.length + 1;
    }
  }
}

/** The shapes of each root. The same markup means something else under other namespace declarations. */
export class ShapesByRoot {
  readonly #known = new Map<string, Shapes>();

  for(root: string): Shapes {
    const shapes = this.#known.get(root) ?? new Shapes();
    if (!this.#known.has(root) && this.#known.size === MAX.roots) this.#known.clear();
    this.#known.set(root, shapes);
    return shapes;
  }
}

function skipBlanks(text: string, from: number): number {
  let at = from;
  for (let code = text.charCodeAt(at); code === 10 || code === 32 || code === 9 || code === 13;) {
    code = text.charCodeAt(++at);
  }
  return at;
}

function findStep(steps: readonly Step[], text: string, at: number): Step | undefined {
  for (const step of steps) {
    step.pattern.lastIndex = at;
    if (step.pattern.test(text)) return step;
  }
  return undefined;
}

/** Gives the steps that may follow it. Undefined when there is no room for another branch. */
function addStep(steps: Step[], markup: string, source: string, more: Partial<Step>): Step[] | undefined {
  const pattern = new RegExp(escapePattern(markup) + source, 'y');
  const known = steps.find((step) => step.pattern.source === pattern.source);
  if (known || steps.length === MAX.branches) return known?.next;
  const { longest = 0, inCdata = false, form } = more;
  const next: Step[] = [];
  steps.push({ pattern, markupLength: markup.length, longest, inCdata, next, form });
  return next;
}
