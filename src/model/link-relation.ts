import { closest } from './wording.js';

/** What is written for `alternate` by mistake, and is no relation of its own. */
const MISTAKEN = /^\W*(?:alt|hreflang|lang)/;

/**
 * Whether a link that has a `hreflang` was meant as an alternate, and its `rel` does not say so. Another relation, such
 * as `license` or `canonical`, may have a language too.
 */
export function lacksAlternateRel(rel = ''): boolean {
  if (rel === 'alternate') return false;
  const words: string[] = rel.toLowerCase().match(/\S+/g) ?? [];
  if (words.includes('alternate')) return false;
  return words.length === 0 || words.some((word) => MISTAKEN.test(word) || closest(word, ['alternate']) !== undefined);
}
