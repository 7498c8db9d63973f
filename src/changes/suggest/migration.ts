export interface ListedUrl {
  href: string;
  /** The code under which it lists itself. */
  hreflang?: string;
  /** It is its own x-default. */
  isDefault?: boolean;
}

/** The URLs of a site, before or after its move. */
export interface UrlSet {
  readonly size: number;
  list(): Iterable<ListedUrl>;
  has(href: string): boolean;
}

/** All URLs are in normal form. */
export interface Migration {
  before: UrlSet;
  after: UrlSet;
  /** The old URLs that need a successor. `before` may lack them, as it does those of a log. */
  lost: readonly string[];
  /** The old URLs whose successor is known, from a working redirect or from the plan. */
  moves: Iterable<readonly [from: string, to: string]>;
}
