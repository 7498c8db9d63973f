import type { ListedMedia } from '../../model/listing.js';
import type { Page, Visit } from '../../model/page.js';
import type { CheckInfo, Report } from '../check.js';

/** What the run knows around one listed page. */
export interface PageContext {
  /** What the sitemaps say of it, over all its entries. */
  alternates: readonly { hreflang: string; href: string; sitemap: string; line: number; column: number }[];
  media: readonly ListedMedia[];
  /** Whether another page links to it. Undefined unless every link of the site was seen. */
  linked: boolean | undefined;
  /** What another URL answered, if the run asked. */
  visitOf: (href: string) => Visit | undefined;
  /** The same, but undefined for an indexable page too, and much quicker. */
  doubtfulVisitOf: (href: string) => Visit | undefined;
  /** The public URL for one on a map destination. */
  toPublic: (href: string) => string;
}

/** A check that needs pages. Its reports are placed at the URL's first entry unless they say otherwise. */
export interface PageCheck extends CheckInfo {
  /** Called once for each listed URL that answered, whatever its status. */
  page?(page: Page, report: Report, context: PageContext): void;
  /** Called for each page that a folder holds or a link leads to, and that no listed URL serves. */
  unlistedPage?(page: Page, report: Report): void;
}
