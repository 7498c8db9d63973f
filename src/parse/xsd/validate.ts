import type { Element, Span } from '../../model/element.js';
import { messageOf, UsageError } from '../../model/errors.js';
import { NAMESPACES } from '../../model/namespaces.js';
import { closest } from '../../model/wording.js';
import type { Fault } from '../fault.js';
import type { BodySource, XmlContent } from '../xml/batch-root.js';
import { AsWritten, entriesWithout } from './as-written.js';
import { tagOf } from './content-model.js';
import type { Diagnostic, XmlDocument } from './engine.js';
import type { Libxml } from './libxml.js';
import { rewordError } from './messages.js';
import { isForeign, judgedValueOf, Outline, type ReplacedByChecks, spanOf, unknownExtensionFaults } from './outline.js';
import type { RootName, SchemaSet } from './schema-set.js';

/** libxml2 keeps an element's line in 16 bits. */
const OUTLINE_LINES = 30_000;
const ENTRY_NAMES = { urlset: 'url', sitemapindex: 'sitemap' };

export function isEntry({ namespace, name }: Element, root: RootName): boolean {
  return namespace === NAMESPACES.sitemap && name === ENTRY_NAMES[root];
}

/** Validates batches against a set of schemas. */
export class Validator {
  constructor(
    private readonly libxml: Libxml,
    private readonly schemas: SchemaSet,
  ) {
    libxml.engine.provide(schemas);
  }

  /**
   * Entries of a known shape are valid, and the others take one call to libxml2 if they all are. Else they are rewritten as
   * an `Outline`, so that each fault is found and placed.
   */
  validate(content: XmlContent, root: RootName, alreadyReported: ReplacedByChecks): Fault[] {
    if (content.unproven.length + content.strayText.length === 0) return [];
    const entries = content.unproven.filter((element) => isEntry(element, root));
    const faults = this.#findFaults(content, entries, root, alreadyReported);
    content.source?.learnShapes(entriesWithout([...faults, ...alreadyReported.keys()], entries));
    return faults;
  }

  #findFaults(content: XmlContent, entries: Element[], root: RootName, alreadyReported: ReplacedByChecks): Fault[] {
    const faults = this.#strayFaults(content, root);
    if (entries.length === 0) return faults;
    const driver = this.schemas.driverFor(root, content.namespaces);
    const isPlain = alreadyReported.size === 0 && entries.length === content.unproven.length && faults.length === 0;
    const hasForeign = [...content.namespaces].some((namespace) => isForeign(namespace, this.schemas));
    if (isPlain && !hasForeign && content.document && this.#check(content.document, driver).length === 0) return faults;

    let outline = new Outline(this.schemas, alreadyReported, faults);
    for (const [index, entry] of entries.entries()) {
      outline.add(entry);
      if (outline.lines.length < OUTLINE_LINES && index < entries.length - 1) continue;
      this.#judge(outline, root, driver, entry, faults);
      outline = new Outline(this.schemas, alreadyReported, faults);
    }
    if (!content.source) return faults;
    const reported = [...faults.filter(({ check }) => check !== 'xml/unknown-extension'), ...alreadyReported.keys()];
    return faults.concat(this.#judgeAsWritten(entriesWithout(reported, entries), content.source, driver));
  }

  #judge(outline: Outline, root: RootName, driver: string, lastEntry: Element, faults: Fault[]): void {
    const xml = `<${root} xmlns="${NAMESPACES.sitemap}">${outline.lines.join('\n')}</${root}>`;
    let last: { element: Element; attribute: string } | undefined;
    for (const diagnostic of this.#diagnose(xml, driver)) {
      const element = outline.elements[diagnostic.line - 1] ?? lastEntry;
      const { attribute, fault } = toFault(diagnostic, element);
      if (last?.element === element && last.attribute === attribute) continue;
      last = { element, attribute };
      faults.push(fault);
    }
  }

  /**
   * An outline loses some of what the file says, such as CDATA or `xsi:type`. So the entries in which it found nothing
   * are validated again as they are written.
   */
  #judgeAsWritten(entries: readonly Element[], source: BodySource, driver: string): Fault[] {
    const [firstEntry] = entries;
    if (!firstEntry) return [];
    const written = new AsWritten(source.text, this.schemas);
    for (const entry of entries) written.add(entry);
    if (this.#diagnose(source.wrap(written.pieces.join('')), driver).length === 0) return [];
    const byElement = new Map<Element, Fault>();
    for (const diagnostic of this.#diagnose(source.wrap(written.toLines()), driver)) {
      const element = written.elements[diagnostic.line - 1] ?? firstEntry;
      if (byElement.has(element) || judgedValueOf(element) !== element.raw) continue;
      byElement.set(element, toFault(diagnostic, element).fault);
    }
    return [...byElement.values()];
  }

  #diagnose(xml: string, driver: string): Diagnostic[] {
    const parsed = this.libxml.engine.parse(xml);
    if (Array.isArray(parsed)) return parsed.slice(0, 1);
    try {
      return this.#check(parsed, driver);
    } finally {
      parsed.dispose();
    }
  }

  #check(document: XmlDocument, driver: string): Diagnostic[] {
    try {
      return document.validate(driver);
    } catch (error) {
      throw new UsageError(`The schemas in ${this.schemas.folder} cannot be compiled: ${messageOf(error).trim()}`);
    }
  }

  /** What stands between two entries is one finding, however many elements it has. */
  #strayFaults({ elements, strayText }: XmlContent, root: RootName): Fault[] {
    const faults: Fault[] = [];
    const entryName = ENTRY_NAMES[root];
    const things: (Element | Span)[] =
      strayText.length > 0 ? [...elements, ...strayText].sort((a, b) => a.start - b.start) : elements;
    let reported = false;
    for (const thing of things) {
      const element = 'name' in thing ? thing : undefined;
      if (element && isEntry(element, root)) reported = false;
      else if (element && isForeign(element.namespace, this.schemas)) faults.push(...unknownExtensionFaults(element));
      else if (!reported && !element?.damaged) {
        reported = true;
        const what = element ? tagOf(element) : 'Text';
        const hint = element && closest(element.name, [entryName]) ? ` Did you mean <${entryName}>?` : '';
        const message = `${what} is not allowed directly in <${root}>, which holds <${entryName}> elements.${hint}`;
        faults.push({ check: 'xsd/invalid', message, subject: element && what, start: thing.start, end: thing.end });
      }
    }
    return faults;
  }
}

function toFault({ message }: Diagnostic, element: Element): { attribute: string; fault: Fault } {
  const { attribute, ...said } = rewordError(message, element);
  return {
    attribute,
    fault: { check: 'xsd/invalid', ...said, subject: tagOf(element) + attribute, ...spanOf(element) },
  };
}
