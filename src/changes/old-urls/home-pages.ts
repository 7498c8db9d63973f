import { withoutTracking } from '../../model/tracking.js';
import { originAndPath } from '../../model/url.js';
import type { SitemapSet } from '../../sitemaps/sitemap-set.js';
import { readPrefix } from './locale-marks.js';

/** A folder's own page, by any of its usual names. */
const INDEX = /\/(?:(?:index|default|home)(?:\.\w+)?\/?)?$/i;

/** Tells the home pages of the new site and of the old one, in any language. */
export class HomePages {
  /** Without their closing slash, as are the next. */
  readonly #bases: Set<string>;
  /** The folders whose pages went, each under its own name, to the top of a site: as `/blog` does to `blog.example`. */
  readonly #formerTops = new Set<string>();

  /** `ends` has where each old URL leads. */
  constructor(sets: readonly SitemapSet[], ends: ReadonlyMap<string, string>) {
    this.#bases = new Set(
      sets.flatMap(({ sites }) => sites.flatMap(({ baseUrl }) => baseUrl?.replace(INDEX, '') ?? [])),
    );
    const tops = new Set([...ends.values()].filter((to) => this.has(to)).map(asFolder));
    for (const [from, to] of tops.size > 0 ? ends : []) {
      const [was, now] = [asFolder(from), asFolder(to)];
      for (const top of tops) {
        const rest = now.slice(top.length);
        // Pages that only leave a folder on their own host have not taken its page with them.
        if (!now.startsWith(`${top}/`) || !was.endsWith(rest) || was.startsWith(`${top}/`)) continue;
        this.#formerTops.add(was.slice(0, -rest.length));
      }
    }
  }

  /** A query names another page, as in `/?p=12`. */
  has(href: string): boolean {
    if (withoutTracking(href).includes('?')) return false;
    const folder = asFolder(href);
    const { path } = originAndPath(`${folder}/`);
    return path === `${readPrefix(path)}/` || this.#bases.has(folder);
  }

  /** Whether the home page is where this old URL belongs. */
  hadRoleOfHome(href: string): boolean {
    return this.has(href) || (!href.includes('?') && this.#formerTops.has(asFolder(href)));
  }
}

function asFolder(href: string): string {
  const { origin, path } = originAndPath(href);
  return origin + path.replace(INDEX, '');
}
