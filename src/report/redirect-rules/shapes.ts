import { locationOf, type Move, type Rule } from './rule.js';

/** A move, cut into fixed texts and the `values` that a pattern's slots would match. */
interface Shape extends Pick<Rule, 'texts' | 'location'> {
  values: string[];
}

/** Moves that one pattern describes. `values` has a list for each slot. */
export interface Family extends Pick<Rule, 'texts' | 'location'> {
  moves: Move[];
  values: string[][];
}

interface Choice {
  /** Folders vary too, and not only the page's name. */
  withFolders: boolean;
  needsWholeSegments?: boolean;
}

/** No host gives these characters a meaning, or spells them otherwise after it has matched them. */
const PLAIN_PATH = /^(?:[\w./~-]|%[89A-F][\dA-F])*$/;
const MOST_SLOTS = 9;
/** While a target is being built, `\0` and a digit stand for a slot. No URL contains `\0`. */
const MARK = /\0(\d)/;

/** The largest first. A move that no pattern describes is in none. */
export function findFamilies(moves: Iterable<Move>, choice: Choice): Family[] {
  const families = new Map<string, Family>();
  for (const move of moves) {
    const shape = shapeOf(move, choice);
    if (!shape) continue;
    const { texts, location, values } = shape;
    const key = [move.scope && move.from.origin, move.needsEmptyQuery, ...texts, '', ...location].join('\n');
    let family = families.get(key);
    if (!family) families.set(key, (family = { texts, location, moves: [], values: values.map(() => []) }));
    family.moves.push(move);
    for (const [at, value] of values.entries()) family.values[at]?.push(value);
  }
  return [...families.values()]
    .filter(({ moves }) => moves.length > 1)
    .sort((a, b) => b.moves.length - a.moves.length)
    .map(withoutConstantSlots);
}

/**
 * Finds the page's name in both URLs, as `a` in /blog/a and /news/a/, and makes it a slot. Undefined if none is shared.
 */
function shapeOf(move: Move, { withFolders, needsWholeSegments }: Choice): Shape | undefined {
  const { from, to } = move;
  if (from.query || to.query || !PLAIN_PATH.test(from.path) || !PLAIN_PATH.test(to.path)) return undefined;
  const names = needsWholeSegments ? [lastSegmentOf(from.path)] : [stemOf(from.path), stemOf(to.path)];
  const name = names.find((one) => findWord(from.path, one) > 0 && findWord(to.path, one) > 0);
  if (name === undefined) return undefined;
  const [start, targetStart] = [findWord(from.path, name), findWord(to.path, name)];
  const folders = from.path.slice(0, start).split('/');
  const targetFolders = to.path.slice(0, targetStart).split('/');
  const values: string[] = [];
  // The first folder stays as it is, so that a pattern never reaches across the whole site.
  for (let at = 2; withFolders && at < folders.length - 1 && values.length < MOST_SLOTS - 1; at++) {
    const folder = folders[at] ?? '';
    const kept = folder ? targetFolders.slice(0, -1).indexOf(folder) : -1;
    if (kept < 0 && !/^\d+$/.test(folder)) continue;
    values.push(folder);
    folders[at] = '\0';
    if (kept >= 0) targetFolders[kept] = `\0${values.length}`;
  }
  values.push(name);
  const origin = locationOf(move).slice(0, -to.path.length);
  const location = `${origin}${targetFolders.join('/')}\0${values.length}${to.path.slice(targetStart + name.length)}`;
  return {
    texts: [...folders.join('/').split('\0'), from.path.slice(start + name.length)],
    location: location.split(MARK).map((part, at) => (at % 2 === 1 ? Number(part) : part)),
    values,
  };
}

function lastSegmentOf(path: string): string {
  const end = path.endsWith('/') ? path.length - 1 : path.length;
  return path.slice(path.lastIndexOf('/', end - 1) + 1, end);
}

function stemOf(path: string): string {
  return lastSegmentOf(path.replace(/\/index\.\w+$/, '/')).replace(/\.[a-z]{2,5}$/i, '');
}

/** The last position at which the word stands in the path between separators, or -1. */
function findWord(path: string, word: string): number {
  for (let at = word ? path.lastIndexOf(word) : -1; at > 0; at = path.lastIndexOf(word, at - 1))
    if (/[/_-]/.test(path.charAt(at - 1)) && /^[/.-]?$/.test(path.charAt(at + word.length))) return at;
  return -1;
}

/** A slot that has the same value in every move becomes fixed text, and the other slots are numbered anew. */
function withoutConstantSlots({ texts, location, moves, values }: Family): Family {
  const family: Family = { texts: texts.slice(0, 1), location, moves, values: [] };
  const replacements = values.map((all, at) => {
    const [first = '', next = ''] = [all[0], texts[at + 1]];
    const isConstant = all.every((value) => value === first);
    family.texts.push(isConstant ? (family.texts.pop() ?? '') + first + next : next);
    return isConstant ? first : family.values.push(all);
  });
  return {
    ...family,
    location: location.map((part) => (typeof part === 'string' ? part : (replacements[part - 1] ?? ''))),
  };
}

/** The rule for some moves of a family. */
export function familyRule({ texts, location }: Family, slots: Rule['slots'], moves: Move[]): Rule {
  const [first] = moves;
  return {
    origin: first?.scope ? first.from.origin : undefined,
    texts,
    slots,
    query: first?.needsEmptyQuery ? '' : undefined,
    location,
    isForced: moves.some(({ isForced }) => isForced),
    coversAllSpellings: moves.every(({ coversAllSpellings }) => coversAllSpellings),
    moves,
  };
}
