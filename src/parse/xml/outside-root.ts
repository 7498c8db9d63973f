import { NOT_RENDERED } from '../../model/template-syntax.js';
import { quote } from '../../model/wording.js';
import type { Fault } from '../fault.js';
import type { XmlHead } from '../head.js';
import type { Libxml } from '../xsd/libxml.js';
import { nearMissFault, SCHEMA_INSTANCE } from './namespaces.js';
import { neutralise, REASONS } from './neutralise.js';
import { isDeclaration, prefixOf, type NamespaceScope } from './scope.js';

const PHP_NOTICE =
  /\b(Notice|Warning|Deprecated|Fatal error|Parse error|Strict Standards)(<\/b>)?:[^]{0,1000}? on line/;
export const JOINED_REMEDY =
  'Write each sitemap to a file of its own, and replace the old file instead of appending to it.';
const STRAY_OUTPUT = 'Remove it. If a program writes the sitemap, find what else prints to the same output.';

/** The usual kinds of text outside the root. */
const JUNK: { sign: RegExp; what: string; remedy?: string }[] = [
  {
    sign: PHP_NOTICE,
    what: 'A PHP notice',
    remedy:
      'Mend what the notice names, and turn display_errors off, so that PHP logs its notices and does not print them.',
  },
  { sign: /^<!--/, what: 'A comment', remedy: 'Remove it, or move it inside the root element.' },
  {
    sign: /^\ufeff/,
    what: 'A stray byte order mark',
    remedy: 'Save the template, and each file that it includes, as UTF-8 without a byte order mark.',
  },
  {
    sign: /^<\?xml\s/,
    what: 'A second XML document',
    remedy: JOINED_REMEDY,
  },
  { sign: /^(?:---|\+\+\+)\r?\n/, what: 'The front matter of a template', remedy: NOT_RENDERED },
  { sign: /^(?:{[%{]|<%|<\?(?:php|=))/, what: 'The code of a template', remedy: NOT_RENDERED },
];

/** Judges everything up to the end of the root's start tag. */
export function checkProlog(text: string, head: XmlHead, libxml: Libxml, faults: Fault[]): void {
  const prolog = text.slice(0, head.bodyStart);
  const found: Fault[] = [];
  const neutral = neutralise(prolog, found, head.hasDoctype);
  const declaration = /<\?xml\s[^<>]*>?/i.exec(neutral.slice(0, head.rootStart));
  const start = declaration?.index ?? 0;
  const before = prolog.slice(0, declaration ? start : head.rootStart);

  const junkBeforeRoot = (original: string): Fault | undefined =>
    junkFault(neutral.slice(0, head.rootStart).replace(/<\?[^]*?\?>/g, blank), original, 'before the root element');

  let junk: Fault | undefined;
  if (!declaration) {
    const message = 'The file does not start with an XML declaration.';
    faults.push({ check: 'xml/declaration', message, start: head.rootStart, end: head.bodyStart });
    junk = junkBeforeRoot(before);
  } else if (/^[ \t\r\n]+$/.test(before)) {
    const message = 'There is blank space before the XML declaration.';
    faults.push({ check: 'xml/leading-whitespace', message, start, end: start + declaration[0].length });
  } else {
    junk = junkFault(before, before, 'before the XML declaration');
  }

  const encoding = /\sencoding\s*=\s*["']([^"']*)["']/.exec(declaration?.[0] ?? '');
  if (encoding && !/^(utf-?8|us-ascii)$/i.test(encoding[1] ?? '')) {
    const at = start + encoding.index + 1;
    const message = `The file declares the encoding ${quote(encoding[1] ?? '')}, not UTF-8.`;
    faults.push({ check: 'file/encoding', message, start: at, end: at + encoding[0].length - 1, once: 'encoding' });
  }

  const closers = head.selfClosed ? '' : closingTags(head.wrappers);
  const document = neutral.slice(start).replace(encoding?.[0] ?? /^$/, blank) + closers;
  addBestFault(faults, found, junk, () => {
    const problem = libxml.problemIn(document);
    if (!problem) return undefined;
    const at = Math.min(start + problem.offset, head.bodyStart - 1);
    const message = /[“”‘’]/.test(document) ? 'Curly quotes stand where XML needs straight ones.' : problem.message;
    return junkBeforeRoot(prolog) ?? malformed(message, at, at + 1);
  });
}

/** Judges the namespaces and attributes of the root. */
export function checkRoot(head: XmlHead, scope: NamespaceScope, faults: Fault[]): void {
  const isSitemap = head.kind === 'urlset' || head.kind === 'index';
  for (const { name, value, start, end } of head.attributes) {
    if (isDeclaration(name)) {
      const meant = scope.bindings.get(name.slice('xmlns:'.length))?.meant ?? value;
      // Harmless until an element uses it, which reports it again in full.
      if (value && meant !== value)
        faults.push({ ...nearMissFault(value, meant, { start, end }), severity: 'warning' });
    } else {
      scope.checkAttribute(name, { start, end });
      if (!isSitemap) continue;
      const fault = { check: 'xsd/invalid', subject: name, start, end } as const;
      const prefix = prefixOf(name);
      const bound = scope.bindings.get(prefix)?.written ?? SCHEMA_INSTANCE;
      if (!/:(noNamespaceS|s)chemaLocation$/.test(name)) {
        faults.push({ ...fault, message: `<${head.wrappers.join()}> may not have the attribute "${name}".` });
      } else if (bound !== SCHEMA_INSTANCE) {
        const message = `"${name}" needs xmlns:${prefix}="${SCHEMA_INSTANCE}", not ${quote(bound)}.`;
        faults.push({ ...fault, message, severity: 'warning' });
      }
    }
  }
  scope.resolve(head.wrappers[0] ?? '', head.rootStart);
}

/** Judges what follows the end tag of the element that holds the entries. */
export function checkEpilog(text: string, start: number, head: XmlHead, libxml: Libxml, faults: Fault[]): void {
  const epilog = text.slice(start);
  if (head.wrappers.length === 1 && !/[^ \t\r\n]/.test(epilog)) return;
  const found: Fault[] = [];
  const neutral = neutralise(epilog, found, head.hasDoctype);
  const own: Fault[] = [];
  addBestFault(own, found, undefined, () => {
    const problem = libxml.problemIn((head.wrappers.length > 1 ? `<${head.wrappers[0] ?? ''}>` : '<_/>') + neutral);
    if (!problem) return undefined;
    return junkFault(neutral, epilog, 'after the end of the root element') ?? malformed(problem.message, 0, 1);
  });
  faults.push(...own.map((fault) => ({ ...fault, start: fault.start + start, end: fault.end + start })));
}

function closingTags(wrappers: readonly string[]): string {
  return wrappers.reduce((tags, name) => `</${name}>${tags}`, '');
}

/** Stray text breaks many rules at once, so only the fault that explains it best is kept. */
function addBestFault(
  faults: Fault[],
  found: Fault[],
  junk: Fault | undefined,
  otherwise: () => Fault | undefined,
): void {
  faults.push(...found.filter(({ check }) => check !== 'xml/malformed'));
  const conflict = found.find(({ reason }) => reason === REASONS.conflict);
  const fault = conflict ?? junk ?? otherwise() ?? found.find(({ check }) => check === 'xml/malformed');
  if (fault) faults.push(fault);
}

/** `visible` is `original` with whatever is allowed there blanked. */
function junkFault(visible: string, original: string, place: string): Fault | undefined {
  const start = visible.search(/[^ \t\r\n]/);
  if (start < 0) return undefined;
  const junk = original.slice(start, start + 4096);
  const [line = ''] = junk.split(/[\r\n]/, 1);
  const { what = `The text ${quote(line)}`, remedy = STRAY_OUTPUT } = JUNK.find(({ sign }) => sign.test(junk)) ?? {};
  return { ...malformed(`${what} stands ${place}.`, start, start + line.length), remedy };
}

export function malformed(message: string, start: number, end: number): Fault {
  return { check: 'xml/malformed', message, start, end };
}

function blank(text: string): string {
  return ' '.repeat(text.length);
}
