import { guessBaseUrl } from '../model/bare-host.js';
import { UsageError } from '../model/errors.js';
import { parseAddress, urlStartsWith } from '../model/url.js';
import { didYouMean, quote } from '../model/wording.js';
import type { SiteConfig } from '../options/types.js';
import { encodedStrictly } from '../records/urls.js';
import { FieldError } from '../records/values.js';

/** A configured site, or one known only by its base URL, whose `id` is empty. `baseUrl` ends in a slash. */
export type RecordSite = SiteConfig;

function normalBaseUrl(text: string): string {
  const address = parseAddress(text.trim());
  if (!address || address.query) {
    const example = guessBaseUrl(text) ?? 'https://www.example.com/';
    throw new UsageError(`The base URL ${quote(text)} must look like ${example}, without a query.`);
  }
  return encodedStrictly(address.href).replace(/\/?$/, '/');
}

export function isOnSite({ baseUrl }: RecordSite, href: string): boolean {
  return urlStartsWith(href, baseUrl) || (href.length === baseUrl.length - 1 && baseUrl.startsWith(href));
}

/** Finds the site of a record. */
export class Sites {
  /** The longest base URL first, so that `/fr/` is tried before `/`. */
  readonly #all: RecordSite[];
  readonly ids: readonly string[];

  /** With `byLanguage`, a record's `site` is a language, and each language is a site of its own. */
  constructor(
    sites: readonly RecordSite[],
    readonly byLanguage = false,
  ) {
    this.#all = sites.toSorted((a, b) => b.baseUrl.length - a.baseUrl.length);
    this.ids = this.#all.map(({ id }) => id).filter(Boolean);
  }

  /** The site of a relative URL that names none. */
  get only(): RecordSite | undefined {
    return this.#all.length === 1 ? this.#all[0] : undefined;
  }

  get baseUrls(): string[] {
    return this.#all.map(({ baseUrl }) => baseUrl);
  }

  findByUrl(href: string): RecordSite | undefined {
    return this.#all.find((site) => isOnSite(site, href));
  }

  findByHreflang(code: string): RecordSite | undefined {
    return this.#all.find(({ hreflang }) => hreflang?.toLowerCase() === code.toLowerCase());
  }

  /** By id, else by hreflang code. Undefined when no site has a name. */
  findByName(name: string): RecordSite | undefined {
    const wanted = name.toLowerCase();
    const site = this.#all.find(({ id }) => id.toLowerCase() === wanted) ?? this.findByHreflang(name);
    if (this.byLanguage) {
      const base = site ?? this.only;
      if (base) return { ...base, id: name, hreflang: site?.hreflang ?? name };
    }
    if (site || this.ids.length === 0) return site;
    const hint = didYouMean(name, this.ids);
    throw new FieldError('site', `${quote(name)} is not one of the configured sites: ${this.ids.join(', ')}.${hint}`);
  }
}

/** The sites of a run. The `baseUrl` option replaces that of a lone configured site, and is ignored for several. */
export function resolveSites({
  sites = [],
  baseUrl,
}: {
  sites?: readonly SiteConfig[];
  baseUrl?: string;
}): RecordSite[] {
  const [only = { id: '' }] = sites;
  const chosen = baseUrl !== undefined && sites.length < 2 ? [{ ...only, baseUrl }] : sites;
  const all = chosen.map((site: SiteConfig) => ({
    ...site,
    baseUrl: normalBaseUrl(site.baseUrl),
    excludeTypes: site.excludeTypes?.map((type) => type.toLowerCase()),
  }));
  for (const key of ['id', 'hreflang'] as const) {
    const values = all.flatMap((site) => site[key]?.toLowerCase() ?? []);
    const repeated = values.find((value, index) => values.indexOf(value) < index);
    if (repeated !== undefined)
      throw new UsageError(`Two sites have the ${key} ${quote(repeated)}. Give each its own.`);
  }
  if (all.filter(({ xDefault }) => xDefault).length > 1)
    throw new UsageError('Two sites have "xDefault". Keep it on one.');
  return all;
}
