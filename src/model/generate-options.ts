/** One country or language of a project. */
export interface SiteConfig {
  id: string;
  baseUrl: string;
  hreflang?: string;
  xDefault?: boolean;
  excludeTypes?: string[];
}

/** What `lint` and `audit` share with `generate`. */
export interface CatalogOptions {
  sites?: SiteConfig[];
  /** A record file that says what is published, archived or deleted. */
  catalog?: string;
}
