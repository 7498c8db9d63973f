import type { Element, Span } from '../../model/element.js';
import { GUARDS } from '../../model/limits.js';
import { isDamaged, restoreStandIns, STAND_INS } from './neutralise.js';
import { isDeclaration, type NamespaceScope } from './scope.js';
import { trimXml } from './syntax.js';

export const NO_ATTRIBUTES: readonly string[] = [];
const NO_CHILDREN: readonly Element[] = [];

export class TooDeep extends Error {}

/** Builds the elements between the root's tags from the events of either parser. */
export class TreeBuilder {
  readonly elements: Element[] = [];
  /** Where there is text outside any element. */
  readonly strayText: Span[] = [];
  readonly #open: Element[] = [];
  readonly #outerScopes: NamespaceScope[] = [];
  #scope: NamespaceScope;

  /** With `neutralised`, the text has been through `neutralise`, and values are restored. */
  constructor(
    scope: NamespaceScope,
    private readonly neutralised: boolean,
  ) {
    this.#scope = scope;
  }

  get depth(): number {
    return this.#open.length;
  }

  /** `attributes` are names and values in turn. */
  open(qualified: string, attributes: readonly string[], start: number): void {
    if (this.#open.length === GUARDS.elementDepth) throw new TooDeep();
    this.#outerScopes.push(this.#scope);
    for (let i = 0; i < attributes.length; i += 2) {
      if (attributes[i] === 'xmlns' || attributes[i]?.includes(':')) {
        attributes = this.#declare(attributes, { start, end: start + qualified.length + 1 });
        break;
      }
    }
    const { namespace, name } = this.#scope.resolve(qualified, start);
    const element: Element = {
      start,
      end: start,
      namespace,
      name,
      raw: '',
      text: '',
      attributes,
      children: NO_CHILDREN,
      damaged: false,
    };
    const parent = this.#open.at(-1);
    if (!parent) this.elements.push(element);
    else if (parent.children === NO_CHILDREN) parent.children = [element];
    else (parent.children as Element[]).push(element);
    this.#open.push(element);
  }

  text(text: string, start: number, end: number): void {
    const element = this.#open.at(-1);
    if (element) element.raw += text;
    // Stand-ins are for what has been reported already.
    else if (trimXml(text) && !(this.neutralised && STAND_INS.test(text))) {
      this.strayText.push({ start, end });
    }
  }

  /** To libxml2, even a blank CDATA section is text. */
  cdata(text: string, start: number, end: number): void {
    if (this.depth === 0 && !trimXml(text)) this.strayText.push({ start, end });
    else this.text(text, start, end);
  }

  close(end: number): void {
    const element = this.#open.pop();
    if (!element) return;
    element.end = end;
    if (this.neutralised) {
      element.damaged ||= isDamaged(element);
      element.raw = restoreStandIns(element.raw);
      element.attributes = element.attributes.map(restoreStandIns);
    }
    if (element.raw) element.text = trimXml(element.raw);
    this.#scope = this.#outerScopes.pop() ?? this.#scope;
  }

  damageOpenElements(): void {
    for (const element of this.#open) element.damaged = true;
  }

  /** Takes the namespace declarations out of the attributes and enters their scope. */
  #declare(attributes: readonly string[], at: Span): string[] {
    const declarations: string[] = [];
    const others: string[] = [];
    for (let i = 0; i < attributes.length; i += 2) {
      const name = attributes[i] ?? '';
      (isDeclaration(name) ? declarations : others).push(name, attributes[i + 1] ?? '');
    }
    if (declarations.length > 0) this.#scope = this.#scope.enter(declarations);
    for (let i = 0; i < others.length; i += 2) this.#scope.checkAttribute(others[i] ?? '', at);
    return others;
  }
}
