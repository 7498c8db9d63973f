import { sum } from '../../model/counter.js';
import { escapePattern } from '../../model/pattern.js';
import type { Address } from '../../model/url.js';
import { directoriesOf } from '../../site/serving-host.js';
import { exactRule, joinLocation, joinPath, locationOf, loosen, type Move, type Room, type Rule } from './rule.js';
import type { Surroundings } from './safe-moves.js';
import { type Family, familyRule, findFamilies } from './shapes.js';

/**
 * The fewest moves that justify an open pattern. It is higher for a host with regular expressions, since a few rules
 * that list the names cover as many, and catch nothing else.
 */
const FEWEST = { withLists: 200, withoutLists: 10 };
/** The search for exceptions stops after this many passes over the old URLs, so that no input takes long. */
const MOST_ROUNDS = 20;

/**
 * An open pattern, such as `/blog/:name`, also matches URLs that the run does not know. Its exceptions are the rules
 * for old URLs that it would send to the wrong place, and they must come before it.
 */
export interface OpenPatterns {
  patterns: Rule[];
  exceptions: Rule[];
  /** The moves that neither covers. */
  rest: Move[];
}

/** `vacated` are the directories in which a built folder has neither files nor rules. A live site has no such list. */
export function findOpenPatterns(
  moves: readonly Move[],
  around: Surroundings,
  room: Room,
  vacated: readonly string[] | undefined,
): OpenPatterns {
  const { dialect } = around;
  const fewest = dialect.listLength ? FEWEST.withLists : FEWEST.withoutLists;
  const free = new Set(moves);
  const found: Omit<OpenPatterns, 'rest'> = { patterns: [], exceptions: [] };
  const listNeeded = (): Move[] => [...free].filter(({ isOptional }) => !isOptional);
  let index: OldUrlIndex | undefined;
  for (const withFolders of room.patterns > 0 ? [true, false] : []) {
    for (const family of findFamilies(listNeeded(), { ...dialect, withFolders })) {
      // A pattern or an exception may take a second line, for another spelling.
      const roomForExceptions = (room.lines - 2 * (found.patterns.length + found.exceptions.length + 1)) / 2;
      if (family.moves.length < fewest || found.patterns.length >= room.patterns || roomForExceptions < 0) break;
      const rule = openRule(
        family,
        family.moves.filter((move) => free.has(move)),
      );
      if (rule.moves.length < fewest || !isOutOfUse(rule, around, vacated)) continue;
      if (dialect.listLength && family.values.flat().some((value) => value.includes('.'))) continue;
      if (dialect.write(rule)?.length !== 1 && room.patterns < Infinity) continue;
      index ??= new OldUrlIndex(moves, around);
      const others =
        dialect.write(rule) && index.findExceptions(rule, Math.min(rule.moves.length / 2, roomForExceptions));
      if (!others) continue;
      found.patterns.push(rule);
      for (const move of rule.moves) free.delete(move);
      for (const move of others) if (free.delete(move)) found.exceptions.push(exactRule(move));
    }
  }
  return { ...found, rest: listNeeded() };
}

function openRule(family: Family, moves: Move[]): Rule {
  // A slot whose values are all words must not match numbers, which are often something else, such as archive dates.
  const slots = family.values.map((all) => {
    const numbers = sum(all, (value) => Number(/^\d+$/.test(value)));
    return numbers === all.length ? 'number' : numbers === 0 ? 'word' : 'name';
  });
  return familyRule(family, slots, moves);
}

/** Whether nothing is likely to live in the directory of a pattern: no page, no asset, and no rule of the user's. */
function isOutOfUse(rule: Rule, { dialect, scopes, pages }: Surroundings, vacated?: readonly string[]): boolean {
  const [{ scope, from } = { scope: '', from: undefined }] = rule.moves;
  const directories = directoriesOf(rule.texts[0] ?? '');
  if (!from || rule.slots.length === 0 || pages.hasAnyUnder(scope, directories.at(-1) ?? '/')) return false;
  // A pattern must not catch assets or robots.txt. A regular expression's slot matches no dot, which is enough. On
  // other hosts the pattern needs an ending that no asset has: `.html`, or a closing slash if the host heeds that.
  const ending = rule.texts.at(-1) ?? '';
  const missesAssets =
    !!dialect.listLength || (directories.length > 0 && (dialect.comparedAs?.(ending) ?? ending) !== '');
  if (!scopes.isOwn(from.origin)) return missesAssets || directories.length > 0;
  if (vacated) return directories.some((directory) => vacated.includes(directory));
  return directories.length > 0 && (missesAssets || (!!dialect.yieldsToFiles && !rule.isForced));
}

/** The old URLs in the order of their loose paths, so that those under one prefix stand together. */
class OldUrlIndex {
  readonly #entries: { place: string; move?: Move }[];
  #budget: number;

  constructor(moves: readonly Move[], { oldUrls, scopes }: Surroundings) {
    const sourceOf = ({ origin, path }: Address, query: string): string => scopes.ofUrl(origin) + path + query;
    const bySource = new Map(moves.map((move) => [sourceOf(move.from, move.from.query), move]));
    this.#entries = oldUrls
      .map((url) => ({
        place: scopes.ofUrl(url.origin) + loosen(url.path),
        // With a query that has no rule of its own, a URL goes where its path does.
        move: bySource.get(sourceOf(url, url.query)) ?? bySource.get(sourceOf(url, '')),
      }))
      .sort((a, b) => (a.place < b.place ? -1 : 1));
    this.#budget = MOST_ROUNDS * oldUrls.length;
  }

  /**
   * The moves that a pattern would send to the wrong place. Undefined if the pattern cannot be used: there are more
   * than `most`, or it catches an old URL that has no target.
   */
  findExceptions(rule: Rule, most: number): Move[] | undefined {
    const scope = rule.moves[0]?.scope ?? '';
    const prefix = scope + (rule.texts[0] ?? '').toLowerCase();
    const texts = rule.texts.with(-1, loosen(rule.texts.at(-1) ?? '')).map((text) => text.toLowerCase());
    const loose = new RegExp(`^${escapePattern(scope)}${joinPath({ ...rule, texts }, escapePattern, () => '[^/]+')}$`);
    const strict = new RegExp(`^${joinPath(rule, escapePattern, () => '([^/]+)')}$`);
    const members = new Set(rule.moves);
    const others = new Set<Move>();
    // `loosen` may have taken the end of the prefix, as in /a/index.html.
    const start = prefix.slice(0, prefix.lastIndexOf('/'));
    for (let at = this.#findFirst(start); this.#entries[at]?.place.startsWith(start); at++) {
      const { place = '', move } = this.#entries[at] ?? {};
      if (this.#budget-- < 0) return undefined;
      if (move && members.has(move)) continue;
      if (![place, `${place}/index`].some((spelling) => loose.test(spelling))) continue;
      if (!move) return undefined;
      if (!(move.isOptional && leadsTo(rule, strict.exec(move.from.path), move))) others.add(move);
      if (others.size > most) return undefined;
    }
    return [...others];
  }

  #findFirst(place: string): number {
    let [low, high] = [0, this.#entries.length];
    while (low < high) {
      const middle = (low + high) >> 1;
      if ((this.#entries[middle]?.place ?? '') < place) low = middle + 1;
      else high = middle;
    }
    return low;
  }
}

function leadsTo(rule: Rule, match: RegExpExecArray | null, move: Move): boolean {
  return !!match && !move.from.query && joinLocation(rule, String, (nth) => match[nth] ?? '') === locationOf(move);
}
