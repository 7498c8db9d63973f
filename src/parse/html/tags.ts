import { decodeHTML } from 'entities';
import { OpenElements } from './open-elements.js';
import {
  type Attributes,
  createRunPattern,
  findCommentEnd,
  findNameEnd,
  findRawTextEnd,
  findTagEnd,
  isSelfClosing,
  readAttributes,
  withoutNuls,
} from './syntax.js';

export type { Attributes };

/** What the scan has come to. It holds only during the call, and its parts are worked out when they are asked for. */
interface Token {
  /** The offset after it. */
  readonly end: number;
  /** A text as the page spells it, or what follows the name in a tag. */
  readonly written: string;
  /** A browser that runs scripts does not see it. Googlebot does, when it reads the HTML before rendering. */
  readonly inNoscript: boolean;
}

export interface Tag extends Token {
  /** Names are in lower case, and entities are decoded. */
  readonly attributes: Attributes;
  /** It is of SVG or MathML. */
  readonly isForeign: boolean;
}

export interface Text extends Token {
  /** The element whose whole content it is, if that is one that holds no markup, such as `script` or `title`. */
  readonly rawIn: string | undefined;
  readonly decoded: string;
}

/** Names are in lower case. Returning true ends the scan. */
export interface TagVisitor {
  /** From `tagsOtherThan`: what the visitor need not hear of. */
  skips?: RegExp;
  open(name: string, tag: Tag): boolean | undefined;
  close?(name: string, token: Token): void;
  text?(text: Text): boolean | undefined;
}

/**
 * Scans tags as a browser does, without building a tree, so that no nesting, however deep or broken, costs more than its
 * length. The content of a `template` is no part of the page, and is passed over.
 */
export function scanTags(html: string, visitor: TagVisitor): void {
  new Scanner(html, visitor).run();
}

/** Lets a scan pass over a menu's hundreds of tags, and the white space after them, in one step. */
export function tagsOtherThan(names: Iterable<string>): RegExp {
  return createRunPattern([...names, 'svg', 'math', 'template']);
}

const CDATA = { start: '<![CDATA[', end: ']]>' };
const [BANG, SLASH, TAG_START, QUESTION] = [0x21, 0x2f, 0x3c, 0x3f];

class Scanner implements Tag, Text {
  end = 0;
  isForeign = false;
  rawIn: string | undefined;
  /** Where the text starts, or the name of the tag ends. */
  #start = 0;
  #isCdata = false;
  #stopped = false;
  readonly #elements = new OpenElements((name) => this.#emitClose(name));

  constructor(
    private readonly html: string,
    private readonly visitor: TagVisitor,
    readonly inNoscript = false,
  ) {}

  get attributes(): Attributes {
    return readAttributes(this.html, this.#start);
  }

  get isSelfClosing(): boolean {
    return isSelfClosing(this.html, this.#start, this.end - 1);
  }

  get written(): string {
    return this.html.slice(this.#start, this.end);
  }

  get decoded(): string {
    const { rawIn, written } = this;
    const text = rawIn ? withoutNuls(written) : written;
    const hasEntities = rawIn ? rawIn === 'title' || rawIn === 'textarea' : !this.#isCdata;
    return hasEntities && text.includes('&') ? decodeHTML(text) : text;
  }

  /** Says whether the visitor ended the scan. */
  run(from = 0): boolean {
    const { html } = this;
    this.end = from;
    for (let at = from; !this.#stopped && at < html.length;) {
      if (html.charCodeAt(at) !== TAG_START) at = html.indexOf('<', at);
      if (at < 0) break;
      const next = html.charCodeAt(at + 1);
      if (isLetter(next) || next === BANG || next === QUESTION || (next === SLASH && at + 2 < html.length)) {
        if (!this.#emitText(at) && !this.#skipTags(at)) this.#readMarkup(at, next);
        at = this.end;
      } else at++;
    }
    if (!this.#stopped && !this.#emitText(html.length)) this.#elements.closeDownTo(0);
    return this.#stopped;
  }

  #skipTags(start: number): boolean {
    const { skips } = this.visitor;
    if (!skips || !this.#elements.isEmpty) return false;
    skips.lastIndex = start;
    if (!skips.test(this.html)) return false;
    this.end = skips.lastIndex;
    return true;
  }

  #readMarkup(start: number, next: number): void {
    const { html } = this;
    const nameStart = next === SLASH ? start + 2 : start + 1;
    if (isLetter(html.charCodeAt(nameStart))) {
      this.#start = findNameEnd(html, nameStart);
      this.end = findTagEnd(html, this.#start) + 1;
      if (this.end > html.length) return;
      const name = html.slice(nameStart, this.#start).toLowerCase();
      if (next === SLASH) this.#close(name);
      else this.#open(name);
    } else if (this.#elements.inForeign && html.startsWith(CDATA.start, start)) {
      const end = html.indexOf(CDATA.end, start);
      this.end = start + CDATA.start.length;
      this.#isCdata = true;
      this.#emitText(end < 0 ? html.length : end);
      this.#isCdata = false;
      this.end += CDATA.end.length;
    } else this.end = findCommentEnd(html, start);
  }

  #open(name: string): void {
    const elements = this.#elements;
    const language = elements.makeRoom(name, this);
    this.isForeign = language !== 'html';
    if (!elements.inTemplate && this.visitor.open(name, this)) this.#stopped = true;
    else if (this.isForeign && this.isSelfClosing) this.#emitClose(name);
    else {
      elements.open(name, language, this);
      if (!this.isForeign) this.#readRawText(name);
    }
  }

  #readRawText(name: string): void {
    const end = name === 'noscript' && this.inNoscript ? undefined : findRawTextEnd(this.html, name, this.end);
    if (end === undefined) return;
    if (name === 'noscript' && !this.#elements.inTemplate) {
      // On its own, so that nothing that is left open in it reaches the rest of the page.
      this.#stopped = new Scanner(this.html.slice(0, end), this.visitor, true).run(this.end);
      this.end = end;
    } else {
      this.rawIn = name;
      this.#emitText(end);
      this.rawIn = undefined;
    }
    if (end === this.html.length && !this.#stopped) this.#close(name);
  }

  #close(name: string): void {
    this.#elements.close(name);
    this.#emitClose(name);
  }

  #emitClose(name: string): void {
    if (!this.#elements.inTemplate) this.visitor.close?.(name, this);
  }

  /** Gives the visitor what lies between the last token and `end`, and says whether the scan has ended. */
  #emitText(end: number): boolean {
    if (end <= this.end) return false;
    this.#start = this.end;
    this.end = end;
    return (this.#stopped = !this.#elements.inTemplate && this.visitor.text?.(this) === true);
  }
}

function isLetter(code: number): boolean {
  return (code | 0x20) >= 0x61 && (code | 0x20) <= 0x7a;
}

/** Whether a space-separated attribute, such as `rel`, has this lower-case word. */
export function hasWord(attribute: string | undefined, word: string): boolean {
  return attribute?.toLowerCase().split(/\s+/).includes(word) ?? false;
}

export function collapseSpaces(text: string): string {
  // A single space is left alone, which spares a replacement for each word.
  return text.replace(/\s{2,}|[^\S ]/g, ' ').trim();
}
