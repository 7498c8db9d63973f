import { withoutTracking } from '../../model/tracking.js';
import { originAndPath } from '../../model/url.js';
import type { SitemapSet } from '../../sitemaps/sitemap-set.js';
import { readPrefix } from './locale-marks.js';

/** A folder's own page, by any of its usual names. */
const INDEX = /\/(?:(?:index|default|home)(?:\.\w+)?\/?)?$/i;

/** Recognises the home pages of the new site and of the old one, in any language. */
export class HomePages {
  /** The base URLs, without their closing slash. */
  readonly #bases: Set<string>;
  /** The old folders that became a site: `/blog` is one if `/blog/a` redirects to `blog.example/a`. No closing slash. */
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
        // A move from `/blog/a` to `/a` on one host does not make the home page the successor of `/blog`.
        if (!now.startsWith(`${top}/`) || !was.endsWith(rest) || was.startsWith(`${top}/`)) continue;
        this.#formerTops.add(was.slice(0, -rest.length));
      }
    }
  }

  /** A URL with a query, such as `/?p=12`, is not the home page. */
  has(href: string): boolean {
    if (withoutTracking(href).includes('?')) return false;
    const folder = asFolder(href);
    const { path } = originAndPath(`${folder}/`);
    return path === `${readPrefix(path)}/` || this.#bases.has(folder);
  }

  /** Whether this old URL was itself a home page, so that a redirect to the new home page is right. */
  wasHomePage(href: string): boolean {
    return this.has(href) || (!href.includes('?') && this.#formerTops.has(asFolder(href)));
  }
}

function asFolder(href: string): string {
  const { origin, path } = originAndPath(href);
  return origin + path.replace(INDEX, '');
}
