/** Returns the complete rows of a text, the offset of what is left over, and the first row with an unclosed quote. */
export type Splitter = (text: string, isLast: boolean) => { rows: string[][]; cursor: number; brokenRow?: number };

/**
 * Splits tables with tabs, pipes or tildes, which programs mostly write with no quoting: a title may start with a
 * quote and mean it. Spreadsheets do quote, so a cell that is quoted from end to end is read as in CSV.
 * `width` is the number of columns, where known.
 */
export function looseSplitter(delimiter: string, width?: number): Splitter {
  /** Matches a quoted cell, or an unclosed one at the end of the text. */
  const quotedCell = (inner: string): RegExp =>
    new RegExp(`"(${inner}*(?:""${inner}*)*)(?:(") *(?=[${delimiter}\n]|$)|$)`, 'y');
  const quotedAnything = quotedCell('[^"]');
  const quotedWithoutDelimiter = quotedCell(`[^"${delimiter}]`);
  const plain = new RegExp(`[^${delimiter}\n]*`, 'y');

  function readRow(text: string, start: number, isLast: boolean): { cells: string[]; end: number; isCut?: boolean } {
    const lineBreak = text.indexOf('\n', start);
    const line = text.slice(start, lineBreak < 0 ? undefined : lineBreak);
    const pieces = line.split(delimiter);
    if (!line.includes('"')) return { cells: pieces, end: start + line.length };
    // If the line already has all its cells, a stray quote must not swallow the rows up to a later one, such as in 12".
    const quoted = pieces.length === width ? quotedWithoutDelimiter : quotedAnything;
    const cells: string[] = [];
    let isCut = false;
    for (let at = start; ; at++) {
      quoted.lastIndex = plain.lastIndex = at;
      const [whole = '', inner = '', closing] = quoted.exec(text) ?? [];
      const isQuoted = closing !== undefined || (whole !== '' && !isLast);
      // A quote that is open at the end of the text is a stray one, unless taking it so leaves short rows.
      isCut ||=
        whole !== '' &&
        !isQuoted &&
        (pieces.length < (width ?? 0) || (pieces.length === width && /\n\s*\S/.test(whole)));
      const written = isQuoted ? whole : (plain.exec(text)?.[0] ?? '');
      cells.push(isQuoted ? inner.replaceAll('""', '"') : written);
      at += written.length;
      if (text[at] !== delimiter) return { cells, end: at, isCut };
    }
  }

  return (text, isLast) => {
    const rows: string[][] = [];
    let cursor = 0;
    let brokenRow: number | undefined;
    while (cursor < text.length) {
      const { cells, end, isCut } = readRow(text, cursor, isLast);
      if (end === text.length && !isLast) break;
      if (isCut) brokenRow ??= rows.length;
      rows.push(cells);
      cursor = end + 1;
    }
    return { rows, cursor, brokenRow };
  };
}
