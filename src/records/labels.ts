import { quote } from '../model/wording.js';

/** How many values tell how a file writes its URLs. */
const SAMPLE = 30;
const ABSOLUTE = /^\s*https?:\/\//i;
const ROOTED = /^\s*(https?:\/)?\//i;
const FILE_NAME = /\.\w+$/;
const SLUG = /^(?=.*\p{L})\P{Lu}+$/u;

/**
 * A lone word may be a page, as `about` is, or a heading, as `Products` is. This tells them apart by how the file
 * writes its other URLs. Text of several words is always refused, by `readUrl`.
 */
export class LabelFinder {
  #style: 'absolute' | 'rooted' | 'bare' | undefined;

  /** Only the first call that has any values counts. */
  learnFrom(values: () => string[]): void {
    if (this.#style) return;
    const sample = values().filter(Boolean).slice(0, SAMPLE);
    if (sample.length === 0) return;
    const isUsual = (pattern: RegExp): boolean =>
      2 * sample.filter((text) => pattern.test(text)).length >= sample.length;
    if (isUsual(ABSOLUTE)) this.#style = 'absolute';
    else this.#style = isUsual(ROOTED) ? 'rooted' : 'bare';
  }

  /** Why the text is no page. `mayBeHeader` is for the first value of a file that has no header. */
  findFault(text: string, mayBeHeader = false): string | undefined {
    if (this.#style === 'bare' || text === '' || text.includes('/') || text.startsWith('#') || FILE_NAME.test(text))
      return undefined;
    if (this.#style === 'rooted' && !mayBeHeader && SLUG.test(text)) return undefined;
    return `${quote(text)} looks like a heading or a label among the URLs. Delete it, or start it with "/" if it is a path`;
  }
}
