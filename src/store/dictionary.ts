const FEW = 8;

/** Numbers the strings that recur, so that a typed array can refer to them. */
export class Dictionary {
  readonly words: string[] = [];
  readonly #ids = new Map<string, number>();

  idOf(word: string): number {
    // While there are few words, comparing with each is quicker than hashing for the map.
    const near = this.words.length <= FEW ? this.words.indexOf(word) : -1;
    if (near >= 0) return near;
    let id = this.#ids.get(word);
    if (id === undefined) this.#ids.set(word, (id = this.words.push(word) - 1));
    return id;
  }
}
