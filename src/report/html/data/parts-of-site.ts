import { localePrefixOf } from '../../../model/template.js';
import { parseAddress } from '../../../model/url.js';
import { clip } from '../../../model/wording.js';
import { Dictionary } from '../../../store/dictionary.js';
import type { Part } from './format.js';

/** The key of what belongs to every part. */
const NO_PART = '';

/**
 * Sorts URLs into countries and languages. A missing page cannot name its language, so a URL without an hreflang code
 * of its own goes with the others of its zone, which is its host and its leading `/fr`. That is known only once all
 * URLs have been seen, so each gets a key first.
 */
export class PartsOfSite {
  /** Zones, and hreflang codes after a `=`. */
  readonly #keys = new Dictionary();
  readonly #codesOfZone = new Map<string, Set<string>>();

  /** `locale` must be the URL's own code, since its neighbours may be given it too. */
  keyOf(url: string, locale?: string): number {
    const address = parseAddress(url);
    const zone = address ? address.origin + localePrefixOf(address.path) : NO_PART;
    if (!locale) return this.#keys.idOf(zone);
    const code = locale.toLowerCase();
    const codes = this.#codesOfZone.get(zone);
    if (codes) codes.add(code);
    else this.#codesOfZone.set(zone, new Set([code]));
    return this.#keys.idOf(`=${code}`);
  }

  /** Call it once every URL has a key. `origin` is set when the run has only one. */
  settle(origin: string | undefined): { parts: Part[]; partOfKey: number[] } {
    const byKey = this.#keys.words.map((key): Part | undefined => {
      if (key === NO_PART) return undefined;
      const codes = key.startsWith('=') ? [key.slice(1)] : [...(this.#codesOfZone.get(key) ?? [])];
      const [code, other] = codes;
      if (code !== undefined && other === undefined) return { code, label: nameLocale(code) };
      return { code: key, label: nameZone(key, origin), ...(other !== undefined && { mayBe: codes }) };
    });
    const parts = [...new Map(byKey.flatMap((part) => (part ? [[part.code, part]] : []))).values()].sort((a, b) =>
      a.label < b.label ? -1 : 1,
    );
    const ids = new Map(parts.map(({ code }, id) => [code, id]));
    return { parts, partOfKey: byKey.map((part) => ids.get(part?.code ?? '') ?? -1) };
  }
}

function nameZone(zone: string, origin: string | undefined): string {
  if (zone === origin) return 'No language given';
  const isOwn = origin !== undefined && zone.startsWith(`${origin}/`);
  return isOwn ? `Under ${zone.slice(origin.length)}/` : zone.replace(/^https:\/\//, '');
}

/** "French (Canada), fr-CA". */
function nameLocale(code: string): string {
  try {
    const name = new Intl.DisplayNames('en', { type: 'language', languageDisplay: 'standard', fallback: 'none' }).of(
      code,
    );
    const [usual = code] = Intl.getCanonicalLocales(code);
    return name === undefined || usual.toLowerCase() !== code ? code : `${name}, ${usual}`;
  } catch {
    return clip(code, 40);
  }
}
