import type { Span } from '../../model/element.js';
import { interned } from '../../model/interned.js';
import { NAMESPACES } from '../../model/namespaces.js';
import type { Fault } from '../fault.js';
import type { XmlHead } from '../head.js';
import {
  intendedNamespace,
  missingNamespaceFault,
  nearMissFault,
  undeclaredPrefixFault,
  usualNamespaceOf,
} from './namespaces.js';

export interface Name {
  namespace: string;
  name: string;
}

/** The namespace declarations in force. A wrong or missing one is reported once and then read as it was meant. */
export class NamespaceScope {
  /** Each declared prefix, empty for the default, with the namespace as written and as meant. */
  readonly bindings: Map<string, { written: string; meant: string }>;
  readonly #names = new Map<string, Name>();
  readonly #inner = new Map<string, NamespaceScope>();

  private constructor(
    private readonly faults: Fault[],
    private readonly isFeed: boolean,
    /** Every namespace in which an element has been seen. */
    readonly used: Set<string>,
    outer?: NamespaceScope,
  ) {
    this.bindings = new Map(outer?.bindings);
  }

  static ofRoot(head: XmlHead, faults: Fault[]): NamespaceScope {
    const isFeed = head.kind === 'rss' || head.kind === 'atom';
    const scope = new NamespaceScope(faults, isFeed, new Set());
    for (const { name, value } of head.attributes) if (isDeclaration(name)) scope.#bind(name, value);
    // Whatever namespace the root is in, it was meant to be the sitemap's.
    const rootBinding = scope.bindings.get(prefixOf(head.wrappers[0] ?? ''));
    if (rootBinding && !isFeed) rootBinding.meant = NAMESPACES.sitemap;
    return scope;
  }

  /** The scope inside an element that has these declarations, as names and values in turn. */
  enter(declarations: readonly string[]): NamespaceScope {
    const key = declarations.join('\0');
    let inner = this.#inner.get(key);
    if (!inner) {
      inner = new NamespaceScope(this.faults, this.isFeed, this.used, this);
      for (let i = 0; i < declarations.length; i += 2) inner.#bind(declarations[i] ?? '', declarations[i + 1] ?? '');
      this.#inner.set(key, inner);
    }
    return inner;
  }

  resolve(qualified: string, start: number): Name {
    let resolved = this.#names.get(qualified);
    if (!resolved) {
      const namespace = this.#resolveNamespace(qualified, { start, end: start + qualified.length + 1 });
      resolved = { namespace: interned(namespace), name: interned(qualified.slice(qualified.indexOf(':') + 1)) };
      this.#names.set(qualified, resolved);
      this.used.add(namespace);
    }
    return resolved;
  }

  /** Reports the prefix of an attribute if nothing declares it. */
  checkAttribute(qualified: string, at: Span): void {
    const prefix = prefixOf(qualified);
    if (prefix && prefix !== 'xml' && !this.bindings.has(prefix)) this.faults.push(undeclaredPrefixFault(prefix, at));
  }

  #resolveNamespace(qualified: string, at: Span): string {
    const prefix = prefixOf(qualified);
    const binding = this.bindings.get(prefix);
    if (binding?.written) {
      if (binding.written !== binding.meant) this.faults.push(nearMissFault(binding.written, binding.meant, at));
      return binding.meant;
    }
    if (prefix) {
      this.faults.push(undeclaredPrefixFault(prefix, at));
      return usualNamespaceOf(prefix) ?? `undeclared:${prefix}`;
    }
    if (this.isFeed || binding?.meant === '') return '';
    this.faults.push(missingNamespaceFault(qualified, at));
    return NAMESPACES.sitemap;
  }

  #bind(attribute: string, written: string): void {
    const meant = this.isFeed ? written : (intendedNamespace(written) ?? written);
    this.bindings.set(attribute.slice('xmlns:'.length), { written, meant });
  }
}

export function isDeclaration(attribute: string): boolean {
  return attribute === 'xmlns' || attribute.startsWith('xmlns:');
}

export function prefixOf(qualified: string): string {
  return qualified.slice(0, Math.max(0, qualified.indexOf(':')));
}
