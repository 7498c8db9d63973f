const NEEDS_WORK = /[^\w\-.~!&()+,;=:@/?]/;
const ESCAPE_OR_UNSAFE = /%[0-9a-f]{2}|[^\w\-.~!&()+,;=:@/?%]+/gi;

/** One spelling for each path, so that `/café`, `/caf%c3%a9` and `/c%61f%C3%A9` compare equal (RFC 9309, 2.2.2). */
export function comparable(path: string): string {
  if (!NEEDS_WORK.test(path)) return path;
  return path.replace(ESCAPE_OR_UNSAFE, (piece) => {
    if (!piece.startsWith('%')) return Buffer.from(piece).toString('hex').toUpperCase().replace(/../g, '%$&');
    const character = String.fromCharCode(parseInt(piece.slice(1), 16));
    return /[\w\-.~]/.test(character) ? character : piece.toUpperCase();
  });
}

/** The path of an `Allow` or `Disallow` line. */
export class Pattern {
  /** The longer of two matching patterns decides. */
  readonly length: number;
  /** What every matching path starts with. */
  readonly prefix: string;
  readonly #rest: string[];
  readonly #anchored: boolean;

  constructor(text: string) {
    this.#anchored = text.endsWith('$');
    const pieces = (this.#anchored ? text.slice(0, -1) : text).split('*').map(comparable);
    this.length = pieces.join('*').length + Number(this.#anchored);
    this.prefix = pieces[0] ?? '';
    this.#rest = pieces.slice(1);
  }

  /** Takes a `comparable` path. The first place where a piece fits is always the best, so nothing is tried twice. */
  matches(path: string): boolean {
    if (!path.startsWith(this.prefix)) return false;
    let end = this.prefix.length;
    for (const piece of this.#rest) {
      const at = path.indexOf(piece, end);
      if (at < 0) return false;
      end = at + piece.length;
    }
    if (!this.#anchored) return true;
    const last = this.#rest.at(-1);
    return last === undefined ? end === path.length : path.endsWith(last);
  }
}
