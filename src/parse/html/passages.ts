import { resolveAddress } from '../../model/url.js';
import { type Attributes, OPTIONAL_END, VOID, words } from './syntax.js';
import { collapseSpaces } from './tags.js';

export const INLINE = words('a abbr b bdi code em font i mark q s small span strong sub sup time u');
/** A row stays in one piece, since a value means little without its label. */
const WITHIN_PASSAGE = words('dd del img ins td th');
const CONTROLS = words('button label noscript select textarea time');
const HEADING = /^h[1-6]$/;

const INCIDENTAL_NAMES = [
  'comments?|commentlist|discussion|reviews|ratings?|testimonials?',
  'related|recommend[a-z]*|similar|popular|recent|latest|trending|random',
  'share|sharing|social|breadcrumbs?|pagination|pager|prev|next|toc|tags|catlinks|printfooter',
  'byline|meta|date|views|count|counter|countdown|stock|ticker|weather',
  'ads?|advert[a-z]*|promo|cookies?|newsletter',
];
const INCIDENTAL_NAME = new RegExp(`(?:^|[\\s_-])(?:${INCIDENTAL_NAMES.join('|')})(?:$|[\\s_-])`, 'i');
/** These say what an element has or is about, and not what it is. */
const DESCRIPTIVE_CLASS = /(?:^|\s)(?:has|no|with|is|tag|category|product_cat|product_tag)[-_]\S*/g;
const INCIDENTAL_HEADING =
  /^(?:related|similar|recommended|popular|recent|latest|trending|more from|read next|(?:you|customers) .*also|(?:\S+ )?(?:comments?|responses?|reviews)\b)/i;

/** In characters: the longest teaser for another page, and the longest line that is a link with a remark. */
const TEASER_LENGTH = 500;
const REMARK_LENGTH = 80;

/** A paragraph, a heading, a row or an item of a list. Its addresses are as the page spells them. */
export interface Passage {
  text: string;
  links: string[];
  images: string[];
  /** Its markup says that it holds a price. */
  isPrice: boolean;
}

interface Draft extends Passage {
  isInMain: boolean;
  /** The element that holds its first text. */
  holder: string;
  /** How much of its text is that of links, and whether it starts with one. */
  linkedLength: number;
  startsLinked: boolean;
}

interface OpenElement {
  name: string;
  /** The number of its first passage, and the length of all that came before. */
  start: number;
  offset: number;
  isIncidental: boolean;
  isLink: boolean;
  isMuted: boolean;
  holder: string;
}

/**
 * Cuts a page into the passages that its author wrote. It leaves out what can change without an edit: comments, bylines,
 * lists of links and the teasers of other pages. To leave out too much is harmless, as it only hides an edit.
 */
export class PassageReader {
  readonly #drafts: Draft[] = [];
  readonly #open: OpenElement[] = [];
  readonly #openNames = new Map<string, number>();
  /** For each number at which runs of incidental passages start, where the longest ends. */
  readonly #incidental = new Map<number, number>();
  /** The numbers of the passages that are only a link. */
  readonly #linkLines = new Set<number>();
  #draft = createDraft();
  #length = 0;
  #lastH1 = -1;
  #lastLinkedHeading = -1;
  /** The last of those that leads to another page. */
  #lastForeignHeading = -1;
  /** The element of the heading under which the passages are incidental. */
  #incidentalUnder: string | undefined;

  constructor(private readonly base: string) {}

  open(name: string, { id = '', class: classes = '', itemprop = '', href }: Attributes): void {
    if (this.#open.at(-1)?.name === name && OPTIONAL_END.has(name)) this.#pop();
    const isWithin = this.#separate(name);
    if (VOID.has(name)) return;
    const parent = this.#open.at(-1);
    const names = id || classes || itemprop ? `${id} ${itemprop} ${classes.replace(DESCRIPTIVE_CLASS, '')}` : '';
    const isIncidental = itemprop === 'review' || INCIDENTAL_NAME.test(names);
    if (/(?:^|[\s_-])price(?:\s|$)/i.test(names)) this.#draft.isPrice = true;
    const holder = isWithin ? (parent?.holder ?? '') : name;
    this.#open.push({
      name,
      start: this.#drafts.length,
      offset: this.#length,
      isIncidental: isIncidental && !isWithin,
      isLink: name === 'a' ? this.#leadsAway(href, holder) : (parent?.isLink ?? false),
      isMuted: (parent?.isMuted ?? false) || CONTROLS.has(name) || (isIncidental && isWithin),
      holder,
    });
    this.#openNames.set(name, (this.#openNames.get(name) ?? 0) + 1);
  }

  close(name: string): void {
    if (this.#openNames.get(name)) while (this.#pop() !== name);
  }

  text(text: string, isInMain: boolean): void {
    const [draft, element] = [this.#draft, this.#open.at(-1)];
    if (element?.isMuted) return;
    const { length } = text.trim();
    if (length === 0 && draft.text === '') return;
    if (draft.text === '')
      Object.assign(draft, { isInMain, holder: element?.holder ?? '', startsLinked: element?.isLink ?? false });
    draft.text += text;
    if (element?.isLink) draft.linkedLength += length;
  }

  address(kind: 'links' | 'images', reference: string, isInMain: boolean): void {
    const element = this.#open.at(-1);
    if (element?.isMuted) return;
    this.#draft[kind].push(reference);
    this.#draft.isInMain = isInMain;
  }

  /** With `onlyMain`, those outside the `main` element are left out too. */
  finish(onlyMain: boolean): Passage[] {
    while (this.#open.length > 0) this.#pop();
    this.#endPassage();
    let skipTo = 0;
    return this.#drafts.filter(({ isInMain }, at) => {
      skipTo = Math.max(skipTo, this.#incidental.get(at) ?? 0);
      return at >= skipTo && (isInMain || !onlyMain);
    });
  }

  /** Many a page's `h1` is a link to that page. A lower heading that is one may be its teaser in a list of posts. */
  #leadsAway(href: string | undefined, holder: string): boolean {
    if (!href || href.startsWith('#')) return false;
    return holder !== 'h1' || !this.#isOwnAddress(href);
  }

  #isOwnAddress(href: string): boolean {
    return resolveAddress(href, this.base)?.href === this.base;
  }

  /** Returns whether the passage goes on through the tag. */
  #separate(name: string): boolean {
    if (INLINE.has(name)) return true;
    if (!WITHIN_PASSAGE.has(name)) this.#endPassage();
    else if (this.#draft.text) this.#draft.text += ' ';
    return WITHIN_PASSAGE.has(name);
  }

  #pop(): string | undefined {
    const element = this.#open.pop();
    if (!element) return undefined;
    const { name, start, offset, isIncidental } = element;
    this.#openNames.set(name, (this.#openNames.get(name) ?? 0) - 1);
    // What holds the page's own heading is its content, whatever it is called.
    if (name === 'dt' || this.#separate(name) || this.#lastH1 >= start || name === 'main' || name === 'body')
      return name;
    const isShort = this.#length - offset <= TEASER_LENGTH;
    const isTeaser =
      this.#lastLinkedHeading >= start
        ? isShort || (this.#lastForeignHeading >= start && (name === 'article' || name === 'li'))
        : isShort && this.#linkLines.has(start);
    if (isIncidental || isTeaser) this.#incidental.set(start, this.#drafts.length);
    return name;
  }

  #endPassage(): void {
    const draft = this.#draft;
    if (draft.text === '' && draft.images.length + draft.links.length === 0) return;
    const at = this.#drafts.push(draft) - 1;
    this.#draft = createDraft();
    const { holder, linkedLength, startsLinked } = draft;
    const text = (draft.text = collapseSpaces(draft.text));
    this.#length += text.length;

    const isHeading = HEADING.test(holder);
    const isLinkLine = linkedLength > 0 && linkedLength >= 0.6 * text.length;
    if (isLinkLine) this.#linkLines.add(at);
    if (isHeading && isLinkLine) this.#lastLinkedHeading = at;
    else if (holder === 'h1') this.#lastH1 = at;
    if (isHeading && isLinkLine && !draft.links.some((href) => this.#isOwnAddress(href))) this.#lastForeignHeading = at;
    if (isHeading && holder <= (this.#incidentalUnder ?? holder))
      this.#incidentalUnder = holder !== 'h1' && INCIDENTAL_HEADING.test(text) ? holder : undefined;
    const isItem = holder === 'li' || holder === 'tr';
    const isRemark = startsLinked && text.length <= (isItem ? TEASER_LENGTH : REMARK_LENGTH);
    if (isLinkLine || isRemark || this.#incidentalUnder) this.#incidental.set(at, at + 1);
  }
}

function createDraft(): Draft {
  return {
    text: '',
    links: [],
    images: [],
    isPrice: false,
    isInMain: false,
    holder: '',
    linkedLength: 0,
    startsLinked: false,
  };
}
