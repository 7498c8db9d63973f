/** Numbers the strings that recur, so that a typed array can refer to them. */
export class Dictionary {
  readonly words: string[] = [];
  readonly #ids = new Map<string, number>();

  idOf(word: string): number {
    let id = this.#ids.get(word);
    if (id === undefined) this.#ids.set(word, (id = this.words.push(word) - 1));
    return id;
  }
}
