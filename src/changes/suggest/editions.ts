import { Counter } from '../../model/counter.js';
import { readMark } from '../old-urls/locale-marks.js';
import type { Place } from './place.js';

type Site = Pick<Place, 'host' | 'locale'>;

/** The URLs of one host and locale. */
interface Edition extends Site {
  size: number;
  hreflangs: Counter;
  /** How many of its URLs are the x-default of their page. */
  defaults: number;
  /** The language that its URLs name. For a country's domain it is a guess such as `de-at`, and `isStated` is false. */
  code: string;
  isStated: boolean;
}

export interface Language {
  /** Empty where nothing tells. */
  code: string;
  size: number;
  defaults: number;
  /** hreflang, a locale in the URL or a subdomain names it. */
  isStated: boolean;
  /** Some of its URLs name no locale. */
  hasBareUrls: boolean;
}

/** The languages of the old site, or of the new one. */
export class Editions {
  /** By host, and then by locale. */
  readonly #editions = new Map<string, Map<string, Edition>>();

  add(site: Site, hreflang?: string, isDefault = false): void {
    const edition = this.#find(site) ?? this.#create(site);
    edition.size++;
    if (hreflang) edition.hreflangs.add(hreflang.toLowerCase());
    if (isDefault) edition.defaults++;
  }

  hasHost(host: string): boolean {
    return this.#editions.has(host);
  }

  /** A URL without hreflang gets the one code that its edition uses. If the edition uses none, `other` is looked at. */
  languageOf(site: Site, hreflang?: string, other?: Editions): string {
    if (hreflang) return hreflang.toLowerCase();
    const own = this.#find(site);
    const codes = own?.hreflangs.size || !other ? own?.hreflangs : other.#find(site)?.hreflangs;
    const [code] = codes?.size === 1 ? codes.keys() : [];
    return code ?? own?.code ?? '';
  }

  listLanguages(other?: Editions): Map<string, Language> {
    const languages = new Map<string, Language>();
    for (const edition of [...this.#editions.values()].flatMap((locales) => [...locales.values()])) {
      const { hreflangs, size } = edition;
      const shares = hreflangs.size > 1 ? hreflangs : [[this.languageOf(edition, undefined, other), size] as const];
      for (const [code, count] of shares) {
        const language = languages.get(code) ?? { code, size: 0, defaults: 0, isStated: false, hasBareUrls: false };
        languages.set(code, language);
        language.size += count;
        language.defaults += hreflangs.size > 1 ? 0 : edition.defaults;
        language.isStated ||= hreflangs.size > 0 || edition.isStated;
        language.hasBareUrls ||= edition.locale === '';
      }
    }
    return languages;
  }

  #find({ host, locale }: Site): Edition | undefined {
    return this.#editions.get(host)?.get(locale);
  }

  #create({ host, locale }: Site): Edition {
    const { languages, isStated } = readMark(`https://${host}/${locale}`);
    const labels = host.split('.');
    const guess = languages.length === 1 ? `${languages[0]}-${labels.at(-1)?.replace('uk', 'gb')}` : '';
    const code = locale || (isStated ? (labels[0] ?? '') : guess);
    const edition = {
      host,
      locale,
      size: 0,
      hreflangs: new Counter(),
      defaults: 0,
      code,
      isStated: isStated || !!locale,
    };
    this.#editions.set(host, (this.#editions.get(host) ?? new Map<string, Edition>()).set(locale, edition));
    return edition;
  }
}
