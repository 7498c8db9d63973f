import type { Element } from '../../model/element.js';
import { GUARDS } from '../../model/limits.js';
import { formatNumber } from '../../model/wording.js';
import type { Fault } from '../fault.js';
import { DOCTYPE, isXmlCharacter, parseCodePoint } from './syntax.js';

/** Unicode noncharacters, which XML accepts, stand in for what it does not. Each keeps the offsets as they were. */
export const STAND_IN = { ampersand: '\ufdd0', lessThan: '\ufdd1', nothing: '\ufdd2', damage: '\ufdd3' } as const;
export const STAND_INS = /[\ufdd0-\ufdd3]/;
/** In a value, these mean that its content is a guess. */
export const DAMAGE = /[\ufdd1\ufdd3]/;
/** A character or an entity that XML refuses. */
const REFUSED = /\ufdd2|\ufdd0[A-Za-z][\w.-]{0,40};/;
const ALL_REFUSED = /^\s*\ufdd2[\s\ufdd2]*$/;

export const REASONS = {
  ampersand: 'have an unescaped &',
  entity: 'use an entity that XML does not define',
  lessThan: 'have an unescaped <',
  control: 'contain a control character',
  surrogate: 'have half of a surrogate pair',
  conflict: 'have merge conflict markers',
} as const;

/** Where the usual advice, to escape & and <, would not help. */
const REMEDIES: Record<string, string> = {
  [REASONS.control]: 'Remove the character from the text that the sitemap is made from.',
  [REASONS.surrogate]:
    'Write the character itself as UTF-8, or escape it by its code point and not by its two UTF-16 units. Do not cut a text between the two.',
  [REASONS.conflict]: 'Resolve the conflict, or generate the file again.',
};

const CONTROL = '[\\0-\\x08\\x0b\\x0c\\x0e-\\x1f\\ufffe\\uffff]';
const SUSPECT = new RegExp(
  [
    '^(?:<{7}|={7}|>{7}|\\|{7})(?: .*)?$',
    '<(?!/?[A-Za-z_:\\u00c0-\\uffff][^<>]*>)',
    '&(?!(?:amp|lt|gt|quot|apos);)(?:#(?:\\d+|x[\\dA-Fa-f]+);|[A-Za-z][\\w.-]{0,40};)?',
    CONTROL,
  ].join('|'),
  'gm',
);
const TAG_WITH_QUOTED_BRACKET = /<[\w:.-]+(?:\s+[\w:.-]+\s*=\s*(?:"[^"\n]{0,4096}"|'[^'\n]{0,4096}')){1,50}\s*\/?>/y;
const STICKY_DOCTYPE = new RegExp(DOCTYPE.source, 'iy');

/**
 * Reports the faults from which a parser recovers badly, such as a bare `&`, and gives text of the same length
 * without them. Comments and any DOCTYPE are blanked, so that no parser ever sees a DTD.
 */
export function neutralise(text: string, faults: Fault[], hasDoctype: boolean): string {
  return new Neutraliser(text, faults, hasDoctype).run();
}

/** Whether the stand-ins in an element make its content a guess. */
export function isDamaged({ name, raw, attributes, children }: Element): boolean {
  if (DAMAGE.test(raw) || attributes.some((value) => DAMAGE.test(value) || ALL_REFUSED.test(value))) return true;
  // A URL without what was refused, if anything is left of it, is still worth checking.
  return children.length === 0 && (name === 'loc' || name === 'link' ? ALL_REFUSED : REFUSED).test(raw);
}

export function restoreStandIns(value: string): string {
  return value.replace(
    /[\ufdd0-\ufdd3]/g,
    (mark) => ({ '\ufdd0': '&', '\ufdd1': '<', '\ufdd3': '\ufffd' })[mark] ?? '',
  );
}

class Neutraliser {
  readonly #parts: string[] = [];
  /** Endings such as `-->` that the rest of the text lacks, so that it is not searched again. */
  readonly #lacking = new Set<string>();
  #copied = 0;
  #cdataEnd = 0;
  #tagEnd = 0;
  /** By reason: where the value of its last fault ends. */
  readonly #reportedUpTo = new Map<string, number>();

  constructor(
    private readonly text: string,
    private readonly faults: Fault[],
    private readonly hasDoctype: boolean,
  ) {}

  run(): string {
    const suspect = new RegExp(SUSPECT);
    for (let match = suspect.exec(this.text); match; match = suspect.exec(this.text)) {
      const { 0: found, index: at } = match;
      if (this.#parts.length > 2 * GUARDS.faultsInARow) {
        const message = `After ${formatNumber(GUARDS.faultsInARow)} faults without a whole entry, the rest was not read.`;
        this.faults.push({ check: 'limits/markup', message, start: at, end: at + 1 });
        this.#replace(at, ' '.repeat(this.text.length - at));
        break;
      }
      if (found === '<' || found.startsWith('&')) {
        if (at < this.#cdataEnd) continue;
        if (found === '<') this.#bracket(at);
        else this.#reference(found, at);
      } else if (found.length === 1) this.#control(at, 1, found.charCodeAt(0));
      else if (at >= this.#cdataEnd) this.#conflictMarker(found, at);
      suspect.lastIndex = Math.max(suspect.lastIndex, this.#copied);
    }
    return this.#parts.join('') + this.text.slice(this.#copied);
  }

  #bracket(at: number): void {
    const { text } = this;
    if (at < this.#tagEnd) this.#bareBracket(at);
    else if (text.startsWith('<!--', at)) this.#comment(at);
    else if (text.startsWith('<![CDATA[', at)) this.#opaque(at, '<![CDATA[', ']]>');
    else if (/^<\?[\w:]/.test(text.slice(at, at + 3))) this.#opaque(at, '<?', '?>');
    else if (/^<!doctype$/i.test(text.slice(at, at + 9))) this.#doctype(at);
    else {
      TAG_WITH_QUOTED_BRACKET.lastIndex = at;
      if (TAG_WITH_QUOTED_BRACKET.test(text)) this.#tagEnd = TAG_WITH_QUOTED_BRACKET.lastIndex;
      else this.#bareBracket(at);
    }
  }

  #bareBracket(at: number): void {
    this.#report(at, 1, 'A "<" that starts no tag. In a URL write %3C, in text &lt;.', REASONS.lessThan);
    this.#replace(at, STAND_IN.lessThan);
  }

  #comment(at: number): void {
    const end = this.#endOf(at, '<!--', '-->');
    if (end === undefined) return;
    const inside = this.text.slice(at + 4, end - 3);
    const flaw = inside.search(new RegExp(`--|-$|${CONTROL}`));
    if (flaw >= 0) this.#report(at + 4 + flaw, 1, 'A comment may hold neither "--" nor a control character.');
    this.#replace(at, ' '.repeat(end - at));
  }

  #opaque(at: number, opener: string, closer: string): void {
    this.#cdataEnd = this.#endOf(at, opener, closer) ?? 0;
  }

  #endOf(at: number, opener: string, closer: string): number | undefined {
    const close = this.#lacking.has(closer) ? -1 : this.text.indexOf(closer, at + opener.length);
    if (close >= 0) return close + closer.length;
    this.#lacking.add(closer);
    this.#report(at, opener.length, `This "${opener}" has no "${closer}" to close it.`);
    this.#replace(at, STAND_IN.lessThan);
    return undefined;
  }

  #doctype(at: number): void {
    STICKY_DOCTYPE.lastIndex = at;
    const found = !this.#lacking.has('doctype') && STICKY_DOCTYPE.test(this.text);
    if (!found) this.#lacking.add('doctype');
    const end = found ? STICKY_DOCTYPE.lastIndex : at + 9;
    const message = 'The file has a DOCTYPE. Its entities were not expanded.';
    this.faults.push({ check: 'xml/doctype', message, start: at, end, once: 'doctype' });
    this.#replace(at, ' '.repeat(end - at));
  }

  #reference(found: string, at: number): void {
    if (found.startsWith('&#')) {
      const code = parseCodePoint(found.slice(2, -1));
      if (!isXmlCharacter(code)) this.#control(at, found.length, code);
    } else if (found === '&') {
      this.#report(at, 1, 'A bare "&". Write it as &amp;.', REASONS.ampersand);
      this.#replace(at, STAND_IN.ampersand);
    } else if (this.hasDoctype) {
      // The DOCTYPE may declare it, and is reported already.
      this.#replace(at, STAND_IN.damage.padEnd(found.length, STAND_IN.nothing));
    } else {
      const message = `${found} is an HTML entity, which XML does not know. Write the character itself, or &amp; if the & separates the parameters of a URL.`;
      this.#report(at, found.length, message, REASONS.entity);
      this.#replace(at, STAND_IN.ampersand);
    }
  }

  #control(at: number, length: number, code: number): void {
    const name = `U+${code.toString(16).toUpperCase().padStart(4, '0')}`;
    if (code >= 0xd800 && code <= 0xdfff) {
      const message = `${name} is half of a character such as an emoji, and XML allows only whole ones.`;
      this.#report(at, length, message, REASONS.surrogate);
    } else {
      this.#report(at, length, `The control character ${name} is not allowed in XML, even escaped.`, REASONS.control);
    }
    this.#replace(at, STAND_IN.nothing.repeat(length));
  }

  #conflictMarker(found: string, at: number): void {
    const opens = found.startsWith('<');
    if (opens) this.#report(at, found.length, 'Merge conflict markers were left in the file.', REASONS.conflict);
    // Alone, a row of "=" is ordinary text.
    else if (!this.#reportedUpTo.has(REASONS.conflict)) return;
    this.#replace(at, STAND_IN.damage.padEnd(found.length));
  }

  /** Several faults of one kind in one value are one finding. */
  #report(start: number, length: number, message: string, reason?: string): void {
    if (reason && start < (this.#reportedUpTo.get(reason) ?? 0)) return;
    const subject = Object.entries(REASONS).find(([, text]) => text === reason)?.[0];
    const closer = reason === REASONS.lessThan ? '>' : '<';
    if (reason) {
      const valueEnd = this.text.indexOf(closer, start + length);
      this.#reportedUpTo.set(reason, valueEnd < 0 ? Infinity : valueEnd);
    }
    const remedy = reason === undefined ? undefined : REMEDIES[reason];
    this.faults.push({ check: 'xml/malformed', message, reason, remedy, subject, start, end: start + length });
  }

  #replace(at: number, replacement: string): void {
    this.#parts.push(this.text.slice(this.#copied, at), replacement);
    this.#copied = at + replacement.length;
  }
}
