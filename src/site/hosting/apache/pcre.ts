const SPACE = ' \\t-\\r';
const POSIX_CLASSES: Record<string, string | undefined> = {
  alnum: 'a-zA-Z\\d',
  alpha: 'a-zA-Z',
  ascii: '\\x00-\\x7f',
  blank: ' \\t',
  cntrl: '\\x00-\\x1f\\x7f',
  digit: '\\d',
  graph: '!-~',
  lower: 'a-z',
  print: ' -~',
  punct: '!-/:-@\\[-`{-~',
  space: SPACE,
  upper: 'A-Z',
  word: '\\w',
  xdigit: '\\da-fA-F',
};
/** What an escape stands for inside a class. JavaScript's `\s` would take the second byte of `à` for a space. */
const CLASS_ESCAPES: Record<string, string | undefined> = {
  '\\s': SPACE,
  '\\S': '\\x00-\\x08\\x0e-\\x1f!-\\xff',
  '\\h': ' \\t\\xa0',
  '\\v': '\\n-\\r\\x85',
  '\\e': '\\x1b',
  '\\a': '\\x07',
};
const ANCHORS: Record<string, string | undefined> = { '\\A': '^', '\\z': '$', '\\Z': '(?=\\n?$)' };
/** Escapes that mean the same in PCRE and in JavaScript. */
const SHARED_ESCAPE = /^\\([^a-z]|[bBdDwWfnrt]|x[\da-f]{2}|k<\w+>)$/i;

const TOKEN =
  /\\Q.*?(?:\\E|$)|\\(?:x[\da-f]{2}|k<\w+>|[a-z]\{[^}]*}|.)|\[\^?]?(?:\[:\w+:]|\\.|[^\]\\])*]|\(\?#[^)]*\)|\(\?[a-z-]*[:)]|\(\?P?<\w+>|\(\?<?[=!]|\([?*].|(?:[*+?]|\{\d+,?\d*})[?+]?|./gis;

export interface Translation {
  source: string;
  /** The first piece that JavaScript has nothing for. `source` then only shows what text a match must contain. */
  lacking?: string;
}

/** A pattern of PCRE, which Apache uses, in JavaScript's syntax. */
export function translatePcre(pattern: string): Translation {
  let lacking: string | undefined;
  const lack = (token: string, standIn: string): string => {
    lacking ??= token;
    return standIn;
  };
  // `(?i)` lasts to the end of its group. JavaScript has the flag only for a whole pattern, so both cases are spelled out.
  const isAnyCase = [false];
  const literal = (text: string): string =>
    isAnyCase.at(-1) ? text.replace(/[a-z]/gi, (letter) => `[${letter}${swapCase(letter)}]`) : text;

  const source = pattern.replace(TOKEN, (token) => {
    if (token.startsWith('\\Q')) return literal(token.replace(/^\\Q|\\E$/g, '').replace(/[^\w]/g, '\\$&'));
    if (token.startsWith('\\')) {
      const members = CLASS_ESCAPES[token];
      return members ? `[${members}]` : (ANCHORS[token] ?? (SHARED_ESCAPE.test(token) ? token : lack(token, '.')));
    }
    if (/^\[./s.test(token)) return translateClass(token, isAnyCase.at(-1) === true) ?? lack(token, '.');
    if (token.startsWith('(?#')) return '';
    const [, on, off = '', end] = /^\(\?([a-z]*)-?([a-z]*)([:)])$/i.exec(token) ?? [];
    if (on !== undefined) {
      const isOn = on.includes('i') || (!off.includes('i') && isAnyCase.at(-1) === true);
      isAnyCase.splice(end === ':' ? isAnyCase.length : -1, 1, isOn);
      const group = end === ':' ? '(?:' : '';
      // Other flags, such as x, change what the rest means. The `|` keeps `literalsOfRegex` from requiring any text.
      return /^[is]*$/.test(on) && /^i?$/.test(off) ? group : lack(token, `|${group}`);
    }
    if (token.startsWith('(')) {
      isAnyCase.push(isAnyCase.at(-1) === true);
      return /^\((\?P?<\w+>|\?<?[=!])?$/.test(token) ? token.replace('?P', '?') : lack(token, '(?:');
    }
    if (token === ')' && isAnyCase.length > 1) isAnyCase.pop();
    // A possessive repeat, such as `a++`.
    return /.\+$/.test(token) ? lack(token, token.slice(0, -1)) : literal(token);
  });
  return { source, lacking };
}

function translateClass(token: string, isAnyCase: boolean): string | undefined {
  const start = token.startsWith('[^') ? '[^' : '[';
  const pieces = token.slice(start.length, -1).match(/\[:\w+:]|\\x[\da-f]{2}|\\.|[a-z]-[a-z]|./gis) ?? [];
  const members = pieces.map((piece, at) => {
    // Versions of PCRE differ on `[\w-.]`: newer ones refuse it.
    if (piece === '-' && at < pieces.length - 1 && /^(\\[dsw]|\[:)/i.test(pieces[at - 1] ?? '')) return undefined;
    if (piece.startsWith('[:')) return POSIX_CLASSES[piece.slice(2, -2)];
    if (piece.startsWith('\\')) return CLASS_ESCAPES[piece] ?? (SHARED_ESCAPE.test(piece) ? piece : undefined);
    if (piece === ']') return '\\]';
    return isAnyCase && /^[a-z]/i.test(piece) ? piece + swapCase(piece) : piece;
  });
  return members.includes(undefined) ? undefined : `${start}${members.join('')}]`;
}

function swapCase(letters: string): string {
  return letters === letters.toLowerCase() ? letters.toUpperCase() : letters.toLowerCase();
}
