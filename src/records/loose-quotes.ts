/**
 * Splits tables with tabs, pipes or tildes, which programs mostly write with no quoting: a title may start with a
 * quote and mean it. Spreadsheets do quote, so a cell that is quoted from end to end is read as in CSV.
 */
export class LooseSplitter {
  /** These two match a quoted cell, or an unclosed one at the end of the text. */
  readonly #quoted: RegExp;
  readonly #quotedWithoutDelimiter: RegExp;
  readonly #plain: RegExp;

  /** `width` is the number of columns, where known. */
  constructor(
    private readonly delimiter: string,
    private readonly width?: number,
  ) {
    const quoted = (inner: string): RegExp =>
      new RegExp(`"(${inner}*(?:""${inner}*)*)(?:(") *(?=[${delimiter}\n]|$)|$)`, 'y');
    this.#quoted = quoted('[^"]');
    this.#quotedWithoutDelimiter = quoted(`[^"${delimiter}]`);
    this.#plain = new RegExp(`[^${delimiter}\n]*`, 'y');
  }

  /** The whole rows of `text`, and where the rest starts. */
  split(text: string, isLast: boolean): { rows: string[][]; cursor: number } {
    const rows: string[][] = [];
    let cursor = 0;
    while (cursor < text.length) {
      const { cells, end } = this.#readRow(text, cursor, isLast);
      if (end === text.length && !isLast) break;
      rows.push(cells);
      cursor = end + 1;
    }
    return { rows, cursor };
  }

  #readRow(text: string, start: number, isLast: boolean): { cells: string[]; end: number } {
    const lineBreak = text.indexOf('\n', start);
    const line = text.slice(start, lineBreak < 0 ? undefined : lineBreak);
    const pieces = line.split(this.delimiter);
    if (!line.includes('"')) return { cells: pieces, end: start + line.length };
    // If the line already has all its cells, a stray quote must not swallow the rows up to a later one, such as in 12".
    const quoted = pieces.length === this.width ? this.#quotedWithoutDelimiter : this.#quoted;
    const cells: string[] = [];
    for (let at = start; ; at++) {
      quoted.lastIndex = this.#plain.lastIndex = at;
      const [whole = '', inner = '', closing] = quoted.exec(text) ?? [];
      const isQuoted = closing !== undefined || (whole !== '' && !isLast);
      const written = isQuoted ? whole : (this.#plain.exec(text)?.[0] ?? '');
      cells.push(isQuoted ? inner.replaceAll('""', '"') : written);
      at += written.length;
      if (text[at] !== this.delimiter) return { cells, end: at };
    }
  }
}
