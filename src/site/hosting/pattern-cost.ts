/** A matcher makes this many attempts in a few milliseconds. */
const ATTEMPTS_ALLOWED = 5_000_000;
const LONGEST_TEXT = 10_000;

const TOKEN = /\\[^]|\[(?:\\[^]|[^\]\\])*]|\((?:\?(?:<[=!]|<[^>]*>|[=!]|[\w-]*:))?|(?:[*+?]|\{\d+(?:,\d*)?})\??|[^]/g;

const SEGMENT = String.raw`\[\^\\?/(?:\\[^]|[^\]\\])*]\+\??`;
/** As in `(?:/[^/]+)*`, which `:path*` becomes. The slashes leave it one way to match, like a repeated character. */
const REPEATED_SEGMENT = new RegExp(String.raw`^\((?:\?:)?(?:\\/(?:${SEGMENT}|\(\?:${SEGMENT}\))|${SEGMENT}\\/)\)$`);

/** What a part of a pattern may have to try. */
interface Cost {
  /** The ways through its alternatives and optional parts. */
  ways: number;
  /** The most repeats on one of those ways. */
  repeats: number;
}

const FIXED: Cost = { ways: 1, repeats: 0 };
const REPEAT: Cost = { ways: 1, repeats: 1 };
const UNBOUNDED: Cost = { ways: Infinity, repeats: 0 };

/**
 * The longest text on which a pattern is sure to match quickly, or -1 if there is none. At worst, a backtracking
 * matcher tries every way through the alternatives, with every division of the text among the repeats.
 */
export function longestHarmlessText({ source, flags }: RegExp): number {
  // With that flag, classes nest and can hold strings.
  if (flags.includes('v')) return -1;
  const tokens = source.match(TOKEN) ?? [];
  const { ways, repeats, branches } = readGroup(tokens, 0);
  const isAnchored = tokens[0] === '^' && branches === 1 && !flags.includes('m');
  // Without an anchor every start is tried, which costs as much as one more repeat.
  const shares = repeats + (isAnchored ? 0 : 1);
  const attemptsOn = (length: number): number => {
    let attempts = ways;
    for (let nth = 1; nth <= shares; nth++) attempts *= (length + nth) / nth;
    return attempts;
  };
  for (let length = LONGEST_TEXT; length >= 1; length = Math.floor(length * 0.9)) {
    if (attemptsOn(length) <= ATTEMPTS_ALLOWED) return length;
  }
  return -1;
}

/** The cost of the group whose content begins at the token `start`. `end` is the position of its closing bracket. */
function readGroup(tokens: readonly string[], start: number): Cost & { branches: number; end: number } {
  const all = { ways: 0, repeats: 0, branches: 0 };
  let branch = FIXED;
  for (let at = start; ; at++) {
    const token = tokens[at] ?? ')';
    if (token === '|' || token === ')') {
      all.ways += branch.ways;
      all.repeats = Math.max(all.repeats, branch.repeats);
      all.branches++;
      if (token === ')') return { ...all, end: at };
      branch = FIXED;
      continue;
    }
    // A back reference compares a text of any length.
    let part = /^\\[1-9k]/.test(token) ? REPEAT : FIXED;
    let isSegment = false;
    if (token.startsWith('(')) {
      const group = readGroup(tokens, at + 1);
      isSegment = REPEATED_SEGMENT.test(tokens.slice(at, group.end + 1).join(''));
      // Repeats that look behind go over the text a second time.
      part = /^\(\?<[=!]/.test(token) && group.repeats > 0 ? UNBOUNDED : group;
      at = group.end;
    }
    const quantifier = tokens[at + 1] ?? '';
    if (/^([*+?]|\{\d)/.test(quantifier)) {
      part = isSegment && !quantifier.startsWith('?') ? REPEAT : quantify(part, quantifier);
      at++;
    }
    branch = { ways: branch.ways * part.ways, repeats: branch.repeats + part.repeats };
  }
}

function quantify({ ways, repeats }: Cost, quantifier: string): Cost {
  if (quantifier.startsWith('?')) return { ways: ways + 1, repeats };
  if (ways > 1 || repeats > 0) return UNBOUNDED;
  return /^\{\d+}/.test(quantifier) ? FIXED : REPEAT;
}
