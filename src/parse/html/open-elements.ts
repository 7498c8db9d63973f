import { type Attributes, VOID, words } from './syntax.js';

type Language = 'html' | 'svg' | 'math';

interface OpenElement {
  name: string;
  language: Language;
  /** The tags in it are read as HTML. */
  holdsHtml: boolean;
  /** The place of the innermost template, this element included, or -1. */
  template: number;
  /** The place of the next element of this name further out, or -1. */
  namesake: number;
}

interface StartTag {
  readonly attributes: Attributes;
  readonly isSelfClosing: boolean;
}

/** HTML elements that end any SVG or MathML around them. */
const BREAKS_OUT = words(
  'b big blockquote body br center code dd div dl dt em embed h1 h2 h3 h4 h5 h6 head hr i img li listing menu meta nobr ol p pre ruby s small span strong strike sub sup table tt u ul var',
);
/** What an `svg` that was never closed may stand in. */
const CONTAINERS = words(
  'a article aside b button dd div dt em figure footer h1 h2 h3 h4 h5 h6 header i label li main nav ol section span strong summary table td th tr ul',
);
const HOLD_HTML = { svg: words('foreignobject desc title'), math: words('mi mo mn ms mtext') };

/**
 * The elements that are open in a `template`, an `svg` or a `math`. Only there does the meaning of a tag depend on what
 * is around it: in SVG, `<title/>` is empty and `<style>` holds markup.
 */
export class OpenElements {
  readonly #stack: OpenElement[] = [];
  /** By name, the place of the innermost. */
  readonly #places = new Map<string, number>();
  #top: OpenElement | undefined;

  /** `onClosed` hears of each element that another tag closes, once it is gone. */
  constructor(private readonly onClosed: (name: string) => void) {}

  get isEmpty(): boolean {
    return this.#top === undefined;
  }

  get inTemplate(): boolean {
    return this.#top !== undefined && this.#top.template >= 0;
  }

  /** Whether the innermost element is of SVG or MathML. */
  get inForeign(): boolean {
    return this.#top !== undefined && this.#top.language !== 'html';
  }

  /** Closes what a start tag closes, and gives the language of its element. */
  makeRoom(name: string, tag: StartTag): Language {
    if (this.#top?.holdsHtml === false) {
      const isStyledFont = name === 'font' && ['color', 'face', 'size'].some((key) => key in tag.attributes);
      if (BREAKS_OUT.has(name) || isStyledFont) this.#leaveForeign();
      else if (name !== 'svg' || this.#top.name !== 'annotation-xml') return this.#top.language;
    }
    return name === 'svg' || name === 'math' ? name : 'html';
  }

  open(name: string, language: Language, tag: StartTag): void {
    if (language === 'html' && (this.#top ? VOID.has(name) : name !== 'template')) return;
    const place = this.#stack.length;
    this.#top = {
      name,
      language,
      holdsHtml: language === 'html' || HOLD_HTML[language].has(name) || isHtmlAnnotation(name, language, tag),
      template: language === 'html' && name === 'template' ? place : (this.#top?.template ?? -1),
      namesake: this.#places.get(name) ?? -1,
    };
    this.#stack.push(this.#top);
    this.#places.set(name, place);
  }

  /** Takes an end tag. */
  close(name: string): void {
    if (name === 'p' || name === 'br') this.#leaveForeign();
    if (!this.#top) return;
    const place = this.#places.get(name) ?? -1;
    if (place >= 0 && place >= this.#top.template) {
      this.closeDownTo(place + 1);
      this.#pop();
    } else if (!this.inTemplate && CONTAINERS.has(name)) this.#leaveForeign();
  }

  closeDownTo(depth: number): void {
    while (this.#stack.length > depth) this.onClosed(this.#pop());
  }

  #leaveForeign(): void {
    while (this.#top?.holdsHtml === false) this.onClosed(this.#pop());
  }

  #pop(): string {
    const { name = '', namesake = -1 } = this.#stack.pop() ?? {};
    this.#places.set(name, namesake);
    this.#top = this.#stack.at(-1);
    return name;
  }
}

function isHtmlAnnotation(name: string, language: Language, tag: StartTag): boolean {
  const encoding = language === 'math' && name === 'annotation-xml' ? tag.attributes.encoding : undefined;
  return encoding !== undefined && /^(?:text\/html|application\/xhtml\+xml)$/i.test(encoding);
}
