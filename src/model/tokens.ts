import { MASK, replaceTokens, withoutLogin } from './masked-url.js';
import { escapePattern } from './pattern.js';
import { hasHttpScheme, parseAddress } from './url.js';

/** Bounds the search for the start of a URL, in a text without spaces. */
const MAX_URL_LENGTH = 4096;
const EQUALS = '(=|%(?:25)*3[Dd])';
const WORD_END = '(?![A-Za-z\\d])';

/** One secret value in the query of a target. */
interface Token {
  name: string;
  /** In normal form, as it is sent. */
  value: string;
  /** Numbered from the second value that one origin has under this name, so that two targets stay two. */
  mask: string;
  /** For where the value stands without its name. */
  loneMask: string;
  /** The longest part of the value that no escaping changes. */
  core: string;
  /** Its value, however it is escaped. The groups are the name and the "=", where they come before it. */
  pattern: RegExp;
  /** The target's origin, and those to which a server has itself addressed the value. No other is sent it. */
  origins: Set<string>;
}

/**
 * The tokens in the targets of a run. They are masked in the targets and in all that servers answer, and are put back
 * into requests, so no other part of the program ever holds one.
 */
export class Tokens {
  /** The targets, without their logins and tokens. */
  readonly targets: string[];
  readonly #all: Token[] = [];

  constructor(written: readonly string[]) {
    this.targets = written.map((target) => {
      if (!hasHttpScheme(target)) return target;
      const origin = parseAddress(target)?.origin ?? '';
      return replaceTokens(withoutLogin(target), (name, value) => this.#add(origin, name, value));
    });
    // One value may be the start of another.
    this.#all.sort((a, b) => b.value.length - a.value.length);
  }

  get isEmpty(): boolean {
    return this.#all.length === 0;
  }

  /** A text without any of these holds no token. */
  get cores(): string[] {
    return this.#all.map(({ core }) => core);
  }

  /** Masks the tokens in a text. `from` is the origin that sent it. */
  hide(text: string, from?: string): string {
    let hidden = text;
    for (const token of this.#all) {
      const whole = hidden;
      hidden = whole.replace(token.pattern, (found, name: string | undefined, equals: string, at: number) => {
        const before = findUrlBefore(whole, at);
        // A masked host could not be asked.
        if (/^https?:\/\/[^/?#@]*$/i.test(before)) return found;
        const origin = parseAddress(before)?.origin ?? from;
        if (origin !== undefined) token.origins.add(origin);
        return name === undefined ? token.loneMask : name + equals + token.mask;
      });
    }
    return hidden;
  }

  /** Masks any value under the name of a token. A record that was stored earlier may hold one that has since changed. */
  hideInFields<Fields extends object>(record: Fields): Fields {
    if (this.isEmpty) return record;
    const byName = (hidden: string, { name }: Token): string =>
      hidden.replace(new RegExp(`(?<=[?&;]${escapePattern(name)}=)(?!${MASK})[^&#\\s"]+`, 'g'), MASK);
    const fields = Object.entries(record).map(([key, value]: [string, unknown]) => [
      key,
      typeof value === 'string' ? this.#all.reduce(byName, this.hide(value)) : value,
    ]);
    return Object.fromEntries(fields) as Fields;
  }

  /** The path and query to send for a masked one. `origins` are the URL's public origin and the one that is asked. */
  reveal(path: string, origins: readonly string[]): string {
    let revealed = path;
    for (const { name, value, mask, loneMask, origins: known } of path.includes(MASK) ? this.#all : []) {
      if (!origins.some((origin) => known.has(origin))) continue;
      revealed = revealed
        .replace(new RegExp(loneMask + WORD_END, 'g'), () => value)
        .replace(
          new RegExp(`(${escapePattern(name)})${EQUALS}${mask}${WORD_END}`, 'g'),
          (_, key: string, equals: string) => {
            // Within the value of another parameter, it is escaped as often as its "=" is.
            let spelled = value;
            for (let length = 1; length < equals.length; length += 2) spelled = encodeURIComponent(spelled);
            return key + equals + spelled;
          },
        );
    }
    return revealed;
  }

  /** Returns its mask. */
  #add(origin: string, name: string, written: string): string {
    const value = parseAddress(`http://host/?=${written}`)?.query.slice(2) ?? written;
    if (value === '' || value.startsWith(MASK)) return value;
    const namesakes = this.#all.filter((token) => token.name === name && token.origins.has(origin));
    const same = namesakes.find((token) => token.value === value);
    if (same) return same.mask;
    const mask = namesakes.length === 0 ? MASK : `${MASK}${namesakes.length + 1}`;
    const plain = value.replace(/%([\dA-F]{2})/g, (_, code: string) => String.fromCharCode(parseInt(code, 16)));
    const [core = ''] = plain.split(/[^A-Za-z\d]/).sort((a, b) => b.length - a.length);
    const alone = isDistinctive(plain) ? '|(?<![A-Za-z\\d])|(?<=%(?:25)*[\\dA-Fa-f]{2})' : '';
    const pattern = new RegExp(`(?:(${escapePattern(name)})${EQUALS}${alone})${inAnySpelling(plain)}${WORD_END}`, 'g');
    const loneMask = `${mask}_${name.replace(/\W/g, '')}`;
    this.#all.push({ name, value, mask, loneMask, core, pattern, origins: new Set([origin]) });
    return mask;
  }
}

/** Whether a value can be known without its name. A word, a number or a date would be found in innocent places. */
function isDistinctive(value: string): boolean {
  const isWords = /^[A-Z]?[a-z._-]+$/.test(value);
  return value.length >= 20 || (value.length >= 6 && /[a-z]/i.test(value) && !isWords);
}

/** A pattern for some bytes, of which all but letters and digits may be escaped any number of times. */
function inAnySpelling(bytes: string): string {
  return bytes.replace(/[^A-Za-z\d]/g, (byte) => {
    const codes = byte === '+' || byte === ' ' ? ['2b', '20'] : [byte.charCodeAt(0).toString(16).padStart(2, '0')];
    return `(?:${codes.map((code) => `%(?:25)*(?:${code}|${code.toUpperCase()})|\\x${code}`).join('|')})`;
  });
}

/** The part of a URL that comes before a place in a text. */
function findUrlBefore(text: string, at: number): string {
  let start = at;
  while (start > 0 && at - start < MAX_URL_LENGTH && !' \t\r\n"\'<>'.includes(text.charAt(start - 1))) start--;
  return text.slice(start, at).replace(/^(!\[CDATA\[|Sitemap:)/i, '');
}
