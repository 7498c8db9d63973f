import type { Element } from '../../model/element.js';
import { NAMESPACES } from '../../model/namespaces.js';
import { closest, quote } from '../../model/wording.js';
import { escapeXml } from '../../model/xml-text.js';
import type { Fault } from '../fault.js';
import { isKnownNamespace } from '../xml/namespaces.js';
import { type ChildRule, childRulesOf, EXTENSION_ROOTS, rankOf, tagOf } from './content-model.js';
import type { SchemaSet } from './schema-set.js';

/** Attributes that may be valid anywhere. Only the real text, with its namespace declarations, can tell. */
const NEEDS_DECLARATIONS = /^xsi:type$|:(noNamespaceS|s)chemaLocation$/;

/** What specific checks have already reported: the element's value (`true`), or the attributes named. */
export type ReplacedByChecks = ReadonlyMap<Element, ReadonlySet<string | true>>;

/**
 * Rewrites entries with one element a line and their children in schema order, leaving out and reporting what does
 * not belong. libxml2 can then judge every value, and each line that it names is one element.
 */
export class Outline {
  readonly lines: string[] = [];
  /** The element on each line; none where valid content stands in for a missing child. */
  readonly elements: (Element | undefined)[] = [];

  constructor(
    private readonly schemas: SchemaSet,
    private readonly alreadyReported: ReplacedByChecks,
    private readonly faults: Fault[],
  ) {}

  add(element: Element, outerNamespace: string = NAMESPACES.sitemap): void {
    const { name, namespace } = element;
    const declaration = namespace === outerNamespace ? '' : ` xmlns="${escapeXml(namespace)}"`;
    const startTag = `<${name}${declaration}${this.#writeAttributes(element)}>`;
    const rules = childRulesOf(element);
    if (rules) {
      this.#line(startTag + (element.damaged ? '' : escapeXml(element.text)), element);
      this.#addChildren(element, rules);
    } else if (isKnownNamespace(namespace)) {
      this.#line(startTag + escapeXml(judgedValueOf(element)), element);
    } else {
      this.#line(startTag + escapeXml(element.text), element);
      for (const child of element.children) this.add(child, namespace);
    }
    this.lines.push(`${this.lines.pop() ?? ''}</${name}>`);
  }

  #addChildren(parent: Element, rules: ReadonlyMap<string, ChildRule>): void {
    const own = new Map<string, Element[]>();
    const extensions: Element[] = [];
    const unknownNames = new Set<string>();
    let latest: { child: Element; rank: number } | undefined;
    let ordered = true;
    for (const child of parent.children) {
      const rule = child.namespace === parent.namespace ? rules.get(child.name) : undefined;
      if (rule) {
        const siblings = own.get(rule.name) ?? [];
        own.set(rule.name, siblings);
        if (siblings.push(child) === rule.max + 1) this.#reportExcess(child, parent, rule);
        if (siblings.length > rule.max) continue;
      } else if (this.#isUnknownExtension(child, parent)) {
        this.faults.push(...unknownExtensionFaults(child));
      } else if (this.#isExtension(child, parent)) {
        extensions.push(child);
      } else {
        if (!unknownNames.has(child.name)) this.#reportUnknown(child, parent, rules);
        unknownNames.add(child.name);
        continue;
      }
      const rank = rankOf(child, parent);
      if (!latest || rank > latest.rank) latest = { child, rank };
      else if (rank < latest.rank && ordered && !parent.damaged) {
        ordered = false;
        const message = `${tagOf(child)} must come before ${tagOf(latest.child)}.`;
        const reason = `have ${tagOf(child)} after ${tagOf(latest.child)}`;
        const wording = { message, reason, remedy: orderRemedy(parent, rules), subject: tagOf(parent) };
        this.faults.push({ check: 'xsd/element-order', ...wording, ...spanOf(child) });
      }
    }

    for (const rule of rules.values()) {
      const present = own.get(rule.name) ?? [];
      const sound = present.slice(0, rule.max).filter((child) => this.#isJudgeable(child));
      for (const child of sound) this.add(child, parent.namespace);
      if (sound.length > 0 || rule.filler === undefined) continue;
      this.#line(`<${rule.name}>${rule.filler}</${rule.name}>`, undefined);
      if (present.length === 0) this.#reportMissing(parent, rule);
    }
    for (const child of extensions) if (this.#isJudgeable(child)) this.add(child, parent.namespace);
  }

  /** False for a value that has been reported already. */
  #isJudgeable(element: Element): boolean {
    if (childRulesOf(element) || !isKnownNamespace(element.namespace)) return true;
    if (element.damaged || this.alreadyReported.get(element)?.has(true)) return false;
    const [child] = element.children;
    if (!child) return true;
    const tag = tagOf(element);
    this.#invalid(child, `${tag} may not hold the element ${tagOf(child)}.`, `have markup in ${tag}`);
    return false;
  }

  #isUnknownExtension({ namespace }: Element, parent: Element): boolean {
    return parent.namespace === NAMESPACES.sitemap && isForeign(namespace, this.schemas);
  }

  #isExtension({ namespace, name }: Element, parent: Element): boolean {
    if (parent.namespace !== NAMESPACES.sitemap) return false;
    return isKnownNamespace(namespace) ? EXTENSION_ROOTS.get(namespace) === name : namespace !== '';
  }

  #writeAttributes(element: Element): string {
    const { attributes } = element;
    let written = '';
    for (let i = 0; i < attributes.length; i += 2) {
      const name = attributes[i] ?? '';
      if (NEEDS_DECLARATIONS.test(name) || element.damaged) continue;
      const prefix = /^(?!xml:)([^:]+):/.exec(name)?.[1];
      if (prefix && !written.includes(` xmlns:${prefix}=`)) written += ` xmlns:${prefix}="urn:${i}"`;
      // "en" is a valid value for both of the attributes that a check may have reported.
      written += ` ${name}="${this.alreadyReported.get(element)?.has(name) ? 'en' : escapeXml(attributes[i + 1] ?? '')}"`;
    }
    const lacksReportedHref = this.alreadyReported.get(element)?.has('href') && !written.includes(' href="');
    return lacksReportedHref ? `${written} href="en"` : written;
  }

  #reportExcess(child: Element, parent: Element, { max }: ChildRule): void {
    const most = `${max === 1 ? 'one' : max} ${tagOf(child)}`;
    if (!parent.damaged) this.#invalid(child, `${tagOf(parent)} may hold only ${most}.`, `have more than ${most}`);
  }

  #reportUnknown(child: Element, parent: Element, rules: ReadonlyMap<string, ChildRule>): void {
    if (parent.damaged) return;
    const ownTag = (name: string): string => tagOf({ namespace: parent.namespace, name });
    const guess = closest(child.name, rules.keys());
    const hint = guess ? `Did you mean ${ownTag(guess)}?` : `It may hold ${[...rules.keys()].map(ownTag).join(', ')}.`;
    const [inner, outer] = [tagOf(child), tagOf(parent)];
    this.#invalid(child, `${inner} is not allowed in ${outer}. ${hint}`, `have ${inner} in ${outer}`);
  }

  #reportMissing(parent: Element, { name }: ChildRule): void {
    if (parent.damaged || (name === 'loc' && this.alreadyReported.get(parent)?.has(true))) return;
    const missing = tagOf({ namespace: parent.namespace, name });
    this.#invalid(parent, `${tagOf(parent)} has no ${missing}, which is required.`, `lack ${missing}`, missing);
  }

  #invalid(at: Element, message: string, reason: string, subject = tagOf(at)): void {
    this.faults.push({ check: 'xsd/invalid', message, reason, subject, ...spanOf(at) });
  }

  #line(xml: string, element: Element | undefined): void {
    this.lines.push(xml);
    this.elements.push(element);
  }
}

/** Undefined for a page, whose order the check's own remedy gives. */
function orderRemedy(parent: Element, rules: ReadonlyMap<string, ChildRule>): string | undefined {
  if (parent.name === 'url') return undefined;
  const order = [...rules.keys()].join(', ');
  return `Write the children of ${tagOf(parent)} in this order: ${order}. "sitemapctl lint --fix" reorders them.`;
}

/** The older libxml2 takes no more than 24 digits, and floating point can print more. */
export function judgedValueOf({ name, raw }: Element): string {
  return name === 'priority' || name === 'rating' ? raw.replace(/(?<=\.\d{18})\d+/, '') : raw;
}

/** A namespace for which there is no schema. Its elements are let through. */
export function isForeign(namespace: string, schemas: SchemaSet): boolean {
  return namespace !== '' && namespace !== NAMESPACES.sitemap && !schemas.has(namespace);
}

export function unknownExtensionFaults(element: Element): Fault[] {
  const { namespace } = element;
  // The undeclared prefix is reported already.
  if (namespace.startsWith('undeclared:')) return [];
  const message = `There is no schema for the namespace ${quote(namespace)}, so its elements were not checked.`;
  return [
    { check: 'xml/unknown-extension', message, subject: namespace, once: `extension ${namespace}`, ...spanOf(element) },
  ];
}

export function spanOf({ start, end }: Element): Pick<Fault, 'start' | 'end'> {
  return { start, end };
}
