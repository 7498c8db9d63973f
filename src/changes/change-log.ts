import { sectionOf } from '../checks/change/section.js';
import type { Change, Changes, SectionChanges } from '../model/changes.js';
import { originAndPath } from '../model/url.js';
import { Column } from '../store/column.js';
import { UrlIndex } from '../store/url-list.js';
import { toChange, type ComparedUrl } from './compare.js';

const SECTIONS_LISTED = 50;

/** Sums up any number of compared URLs as exact counts, with a limited list of sections and examples. */
export class ChangeLog {
  readonly #totals = { added: 0, removed: 0, modified: 0, before: 0 };
  /** Gives each section its row of `#before`. Only hashes are kept, since a site may have a section for each page. */
  readonly #rows = new UrlIndex();
  readonly #before = new Column(Int32Array);
  /** The sections that changed. Their `before` is filled in at the end. */
  readonly #sections = new Map<string, SectionChanges>();
  readonly #examples: Change[] = [];

  constructor(private readonly maxExamples: number) {}

  add(compared: ComparedUrl): void {
    const { state, listing } = compared;
    const section = sectionOf(originAndPath(listing.href));
    if (state !== 'added') {
      this.#rows.add(section, this.#rows.size);
      const row = this.#rows.get(section);
      this.#before.set(row, this.#before.get(row) + 1);
      this.#totals.before++;
    }
    if (state === 'same') return;
    let counts = this.#sections.get(section);
    if (!counts) this.#sections.set(section, (counts = { section, before: 0, added: 0, removed: 0, modified: 0 }));
    counts[state]++;
    const change = this.#totals[state]++ < this.maxExamples && toChange(compared);
    if (change) this.#examples.push(change);
  }

  toChanges(): Changes {
    const sections = [...this.#sections.values()]
      .sort((a, b) => b.removed - a.removed || b.added + b.modified - (a.added + a.modified))
      .slice(0, SECTIONS_LISTED);
    for (const one of sections)
      if (this.#rows.has(one.section)) one.before = this.#before.get(this.#rows.get(one.section));
    return { ...this.#totals, sections, examples: this.#examples };
  }
}
