import type { Address } from '../../model/url.js';
import { directoriesOf } from '../../site/serving-host.js';
import { type Dialect, loosen, type Move } from './rule.js';
import type { Scopes } from './scopes.js';

/** The URLs that no rule may catch. To save memory, it keeps only those that resemble an old URL. */
export class ProtectedPages {
  /** The loose paths and the directories of the old URLs, each with whether a page lies there. */
  readonly #places = new Map<string, boolean>();
  readonly #directories = new Map<string, boolean>();
  readonly #paths = new Set<string>();
  readonly #urls = new Set<string>();
  /** By a path and one parameter, all the parameters of each page that has it. */
  readonly #withParameter = new Map<string, string[][]>();

  constructor(
    moves: readonly Move[],
    private readonly scopes: Scopes,
    private readonly dialect: Dialect,
  ) {
    for (const { from, scope } of moves) {
      this.#places.set(scope + loosen(from.path), false);
      for (const directory of directoriesOf(from.path.toLowerCase())) this.#directories.set(scope + directory, false);
    }
  }

  add(page: Address): void {
    const scope = this.scopes.ofUrl(page.origin);
    for (const directory of ['/', ...directoriesOf(page.path.toLowerCase())])
      if (directory === '/' || this.#directories.has(scope + directory)) this.#directories.set(scope + directory, true);
    const place = scope + loosen(page.path);
    if (!this.#places.has(place)) return;
    this.#places.set(place, true);
    const path = this.keyOf(page);
    this.#paths.add(path);
    if (this.#urls.size === this.#urls.add(path + page.query).size) return;
    const parameters = parametersOf(page.query);
    for (const key of parameters.map((one) => `${path}?${one}`))
      if (!this.#withParameter.get(key)?.push(parameters)) this.#withParameter.set(key, [parameters]);
  }

  /** The same for all URLs whose paths a rule cannot tell apart. */
  keyOf({ origin, path }: Address): string {
    return this.scopes.ofUrl(origin) + (this.dialect.comparedAs?.(path) ?? path);
  }

  /** Whether the narrowest rule for a URL would catch one of the pages. */
  isCaughtWith(url: Address): boolean {
    const path = this.keyOf(url);
    if (this.dialect.queries === 'exact') return this.#urls.has(path + url.query);
    if (!url.query) return this.#paths.has(path);
    const parameters = parametersOf(url.query);
    const [fewest = []] = parameters
      .map((one) => this.#withParameter.get(`${path}?${one}`) ?? [])
      .sort((a, b) => a.length - b.length);
    return fewest.some((others) => parameters.every((one) => others.includes(one)));
  }

  /** Whether a page has this path, with any query. */
  hasPathOf(url: Address): boolean {
    return this.#paths.has(this.keyOf(url));
  }

  /** Whether a page has the move's old path in any spelling that `loosen` allows. */
  hasAnySpellingOf({ from, scope }: Move): boolean {
    return this.#places.get(scope + loosen(from.path)) ?? false;
  }

  hasAnyUnder(scope: string, directory: string): boolean {
    return this.#directories.get(scope + directory.toLowerCase()) ?? false;
  }
}

export function parametersOf(query: string): string[] {
  return query ? query.slice(1).split('&') : [];
}
