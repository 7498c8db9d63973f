import type { Pattern } from './robots-pattern.js';

/** The nodes at which the two tries start: for text that a path starts with, and for text anywhere in it. */
const AT_START = 0;
const ANYWHERE = 1;
/** Patterns and paths are ASCII. */
const ALPHABET = 128;

/**
 * Finds the first of many patterns that matches a path. It tries only those whose longest literal text is in the path.
 */
export class PatternIndex {
  /** From a node and a character to the next node. */
  readonly #edges = new Map<number, number>();
  /** By node: the places of the patterns whose piece ends there, in order. */
  readonly #places: (number[] | undefined)[] = [undefined, undefined];
  #hasInnerPieces = false;

  constructor(private readonly patterns: readonly Pattern[]) {
    for (const [place, { prefix, rest }] of patterns.entries()) {
      const piece = rest.reduce((longest, one) => (one.length > longest.length ? one : longest), prefix);
      let node = piece === prefix ? AT_START : ANYWHERE;
      this.#hasInnerPieces ||= node === ANYWHERE;
      for (let at = 0; at < piece.length; at++) {
        const edge = node * ALPHABET + piece.charCodeAt(at);
        node = this.#edges.get(edge) ?? this.#places.push(undefined) - 1;
        this.#edges.set(edge, node);
      }
      (this.#places[node] ??= []).push(place);
    }
  }

  /** Its place among the patterns, or -1. `path` is from `normalizePath`. */
  findFirst(path: string): number {
    const reached = new Set<number[]>();
    this.#walk(AT_START, path, 0, reached);
    for (let from = 0; this.#hasInnerPieces && from < path.length; from++) this.#walk(ANYWHERE, path, from, reached);
    let first = this.patterns.length;
    for (const places of reached) {
      first = places.find((place) => place < first && this.patterns[place]?.matches(path)) ?? first;
    }
    return first < this.patterns.length ? first : -1;
  }

  #walk(root: number, path: string, from: number, reached: Set<number[]>): void {
    for (let node: number | undefined = root, at = from; node !== undefined; at++) {
      const places = this.#places[node];
      if (places) reached.add(places);
      node = at < path.length ? this.#edges.get(node * ALPHABET + path.charCodeAt(at)) : undefined;
    }
  }
}
