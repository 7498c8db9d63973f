import { distance } from 'fastest-levenshtein';

/** 1234567 as "1,234,567". Intl would add 15 ms to every start. */
export function formatNumber(value: number): string {
  return String(Math.round(value)).replace(/\B(?=(\d{3})+$)/g, ',');
}

/** "1 entry", "2,000 entries". */
export function counted(count: number, singular: string, plural = `${singular}s`): string {
  return `${formatNumber(count)} ${count === 1 ? singular : plural}`;
}

/** "a, b and c". */
export function joinWords(words: readonly string[], conjunction: 'and' | 'or'): string {
  return [words.slice(0, -1).join(', '), words.at(-1)].filter(Boolean).join(` ${conjunction} `);
}

/** The first lines, and one that counts the rest, as in "and 3 more sites". */
export function firstOf(lines: readonly string[], limit: number, noun: string): string[] {
  const more = lines.length - limit;
  return more > 0 ? [...lines.slice(0, limit), `and ${counted(more, `more ${noun}`)}`] : [...lines];
}

export function clip(text: string, length: number): string {
  return text.length > length ? `${text.slice(0, length - 1).replace(/[\ud800-\udbff]$/, '')}…` : text;
}

export function capitalize(text: string): string {
  return text.charAt(0).toUpperCase() + text.slice(1);
}

/** A user's value, short enough to stand inside a message. */
export function quote(text: string): string {
  return `"${clip(text, 120)}"`;
}

/** The candidate that `typed` is probably a slip for. */
export function closest(typed: string, candidates: Iterable<string>): string | undefined {
  const wanted = typed.slice(0, 200).toLowerCase();
  let best: string | undefined;
  let least = Math.max(2, wanted.length / 3) + 0.5;
  for (const candidate of candidates) {
    const known = candidate.toLowerCase();
    // Two letters that swapped places are the commonest slip, and cost two edits.
    const edits = distance(wanted, known) - (sorted(wanted) === sorted(known) ? 1.5 : 0);
    if (edits < least) [best, least] = [candidate, edits];
  }
  return best;
}

function sorted(text: string): string {
  return text.split('').sort().join('');
}

/** ` Did you mean "x"?`, or nothing. */
export function didYouMean(typed: string, candidates: Iterable<string>): string {
  const guess = closest(typed, candidates);
  return guess === undefined ? '' : ` Did you mean "${guess}"?`;
}

export function describeDuration(seconds: number): string {
  if (seconds < 120) return counted(Math.ceil(seconds), 'second');
  return seconds < 7200 ? counted(Math.round(seconds / 60), 'minute') : counted(Math.round(seconds / 3600), 'hour');
}
