import type { Answer } from '../../site/answer.js';
import type { Web } from '../../site/web.js';
import { fetchSitemap } from './fetch.js';
import { type Opened, openSitemap } from './open.js';
import type { SitemapSource } from './plan.js';

/** How many remote sitemaps are fetched ahead of the one being read, and how much of each. */
const FILES_AHEAD = 3;
const BYTES_AHEAD = 16 * 1024 * 1024;

/** Opens the sitemaps of one round in order, with the next remote ones already on their way. */
export class Lookahead {
  readonly #answers = new Map<SitemapSource, Promise<Answer>>();
  /** After one large sitemap the rest are likely large too, and several of those would fill the memory. */
  #metLarge = false;

  constructor(
    private readonly web: Web,
    private readonly round: readonly { source: SitemapSource }[],
    private readonly maxBytes: number,
  ) {}

  async open(index: number, source: SitemapSource): Promise<Opened> {
    for (const { source: next } of this.#metLarge ? [] : this.round.slice(index + 1, index + 1 + FILES_AHEAD)) {
      if (next.path !== undefined || next.answer || this.#answers.has(next)) continue;
      const answer = fetchSitemap(this.web, next.url ?? '', BYTES_AHEAD);
      // It is awaited in its turn, if the run gets that far.
      answer.catch(() => undefined);
      this.#answers.set(next, answer);
    }
    if (source.path !== undefined) return openSitemap(this.web, source, this.maxBytes);
    const answer = source.answer ?? (await this.#answers.get(source));
    this.#answers.delete(source);
    source.answer = undefined;
    if (answer?.kind === 'response' && answer.truncated) this.#metLarge = true;
    return openSitemap(this.web, { ...source, answer }, this.maxBytes);
  }
}
