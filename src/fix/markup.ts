import { decodeHTMLStrict } from 'entities';
import type { Element } from '../model/element.js';
import { LIMITS } from '../model/limits.js';
import { NAMESPACES } from '../model/namespaces.js';
import { escapeXml, XML_DECLARATION } from '../model/xml-text.js';
import type { Fault } from '../parse/fault.js';
import type { XmlHead } from '../parse/head.js';
import { intendedNamespace, usualNamespaceOf } from '../parse/xml/namespaces.js';
import { REASONS } from '../parse/xml/neutralise.js';
import { prefixOf, NamespaceScope } from '../parse/xml/scope.js';
import { decodeEntities } from '../parse/xml/syntax.js';
import { childRulesOf, rankOf } from '../parse/xsd/content-model.js';
import type { Edit } from './edits.js';

const START_TAG = /<(?:[^<>"']|"[^"]*"|'[^']*')*>/y;

/** Repairs of what the reader found before and between the tags. */
export function* syntaxEdits(text: string, faults: readonly Fault[]): Generator<Edit> {
  for (const { check, reason, start } of faults) {
    if (check === 'xml/leading-whitespace') yield { check, start: 0, end: start, text: '' };
    else if (check === 'xml/declaration' && /^\s*<(?!\?xml\s)/i.test(text)) {
      yield { check, start: 0, end: 0, text: XML_DECLARATION + (text.includes('\r\n') ? '\r\n' : '\n') };
    } else if (reason === REASONS.ampersand || reason === REASONS.entity) yield* escapes(text, start);
    // Before a letter, a "<" could start a tag that lacks its ">", so it is left alone.
    else if (reason === REASONS.lessThan && /^<[\s\d=]/.test(text.slice(start, start + 2))) {
      yield { check, start, end: start + 1, text: '&lt;' };
    }
  }
}

/** Escapes every bare `&` and HTML entity up to the next tag, since only the first of them is reported. */
function* escapes(text: string, from: number): Generator<Edit> {
  const rest = text.slice(from, Math.max(from + 1, text.indexOf('<', from)));
  for (const { 0: found, index } of rest.matchAll(
    /&(?!(?:amp|lt|gt|quot|apos|#\d+|#x[\dA-Fa-f]+);)(?:[A-Za-z][\w.-]*;)?/g,
  )) {
    const meant = found === '&' ? found : decodeHTMLStrict(found);
    if (found !== '&' && (meant === found || isInQuery(text, from + index))) continue;
    yield { check: 'xml/malformed', start: from + index, end: from + index + found.length, text: escapeXml(meant) };
  }
}

/** In a query, `&lang;` may be an entity, or a bare `&` before the parameter `lang`. */
function isInQuery(text: string, at: number): boolean {
  const valueSoFar =
    text
      .slice(Math.max(0, at - LIMITS.urlLength), at)
      .split(/>|=\s*["']/)
      .at(-1) ?? '';
  return /^\s*(?:https?:|\/)[^?]*\?/i.test(valueSoFar);
}

/** Repairs of the root's namespaces. `faults` are those of the whole file. */
export function* rootEdits(text: string, head: XmlHead, faults: readonly Pick<Fault, 'once'>[]): Generator<Edit> {
  if (head.kind !== 'urlset' && head.kind !== 'index') return;
  const { bindings } = NamespaceScope.ofRoot(head, []);
  for (const { name, value, start, end } of head.attributes) {
    const meant = name.startsWith('xmlns') ? bindings.get(name.slice('xmlns:'.length))?.meant : undefined;
    if (!meant || meant === value) continue;
    yield { check: 'xml/namespace', start, end, text: text.slice(start, end).replace(/(["']).*\1$/s, `$1${meant}$1`) };
  }

  const [root = ''] = head.wrappers;
  const at = head.attributes.at(-1)?.end ?? head.rootStart + 1 + root.length;
  for (const key of new Set(faults.map(({ once }) => once))) {
    const prefix = key?.startsWith('prefix ') ? key.slice('prefix '.length) : undefined;
    const namespace = prefix === prefixOf(root) ? NAMESPACES.sitemap : usualNamespaceOf(prefix ?? '');
    if (prefix && namespace)
      yield { check: 'xml/malformed', start: at, end: at, text: ` xmlns:${prefix}="${namespace}"` };
    else if (key === 'no namespace' && !bindings.has('')) {
      yield { check: 'xml/namespace', start: at, end: at, text: ` xmlns="${NAMESPACES.sitemap}"` };
    }
  }
}

/** Repairs of namespaces that are declared on the elements themselves. */
export function* inlineNamespaceEdits(text: string, element: Element): Generator<Edit> {
  START_TAG.lastIndex = element.start;
  const tag = START_TAG.exec(text)?.[0] ?? '';
  for (const { 1: before = '', 3: written = '', index } of tag.matchAll(
    /(\sxmlns(?::[\w.-]+)?\s*=\s*(["']))(.*?)\2/g,
  )) {
    const meant = intendedNamespace(decodeEntities(written));
    const start = element.start + index + before.length;
    if (meant && meant !== written) yield { check: 'xml/namespace', start, end: start + written.length, text: meant };
  }
  for (const child of element.children) yield* inlineNamespaceEdits(text, child);
}

/** Puts children in schema order. They swap places, so the comments and the indentation between them stay. */
export function* orderEdits(text: string, parent: Element): Generator<Edit> {
  const rules = childRulesOf(parent);
  if (!rules || parent.damaged) return;
  const { children } = parent;
  const sorted = children.toSorted((a, b) => rankOf(a, parent) - rankOf(b, parent));
  const [first] = children;
  const hasUnknownChild = children.some(({ namespace, name }) => namespace === parent.namespace && !rules.has(name));
  if (first && !hasUnknownChild && sorted.some((child, at) => child !== children[at])) {
    const slots = children.map(({ end }, at) => {
      const { start: from = 0, end: to = 0 } = sorted[at] ?? {};
      return text.slice(from, to) + text.slice(end, children[at + 1]?.start ?? end);
    });
    const end = children.at(-1)?.end ?? first.end;
    yield { check: 'xsd/element-order', start: first.start, end, text: slots.join('') };
  }
  for (const child of children) yield* orderEdits(text, child);
}
