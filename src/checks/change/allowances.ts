import { globFlag, urlMatcher } from '../../model/glob.js';
import { DATA_KINDS, type DataKind } from '../../model/standing.js';
import { originAndPath } from '../../model/url.js';
import { stableHash } from '../../store/hash.js';

/** Stands for a set of URLs, whatever their order. The sum of two sets' fingerprints is that of both together. */
export function addToFingerprint(fingerprint: number, url: string): number {
  return (fingerprint + stableHash(url)) | 0;
}

/**
 * The values of `allowDrop`, and the ones to suggest. A value is a glob, which `images:` or another kind of data may
 * precede. With `#` and a fingerprint at its end it accepts one loss alone, which no glob can do when the pages that
 * go lie among pages that stay.
 */
export class Allowances {
  readonly #matchers: Map<DataKind | undefined, (url: string) => boolean>;
  readonly #pins: Set<string>;

  constructor(values: readonly string[] = []) {
    this.#pins = new Set(values.flatMap((value) => /#[\da-f]{8}$/.exec(value) ?? []));
    const kindOf = (value: string): DataKind | undefined => DATA_KINDS.find((kind) => value.startsWith(`${kind}:`));
    const matcherOf = (kind: DataKind | undefined): ((url: string) => boolean) =>
      urlMatcher(
        values
          .filter((value) => kindOf(value) === kind && !value.includes('#'))
          .map((value) => value.slice(kind ? kind.length + 1 : 0))
          // `/help/*` is the whole section, as the reports write it, so it covers `/help` too.
          .flatMap((glob) => [glob, glob.replace(/(?<=.)\/\*+$/, '')]),
      );
    this.#matchers = new Map([undefined, ...DATA_KINDS].map((kind) => [kind, matcherOf(kind)]));
  }

  /** Whether a glob lets the URL go or, given a kind, lose its data of that kind. */
  covers(url: string, kind?: DataKind): boolean {
    return this.#matchers.get(kind)?.(url) ?? false;
  }

  isPinned(fingerprint: number, kind?: DataKind): boolean {
    return this.#pins.has(formatPin(fingerprint, kind));
  }
}

function formatPin(fingerprint: number, kind = ''): string {
  return `#${(addToFingerprint(fingerprint, kind) >>> 0).toString(16).padStart(8, '0')}`;
}

/** Writes the `--allow-drop` that accepts a loss and nothing else. */
export class AllowanceWriter {
  /** The globs of the folders in which, or below which, something stays. */
  readonly #inUse = new Set<string>();
  readonly #hasSeveralHosts: boolean;

  /** `inUse` has the globs of the sites or sections in which something stays, such as `https://shop.example/help/*`. */
  constructor(inUse: Iterable<string>, sites: Iterable<string>) {
    for (const glob of inUse)
      for (let end = originAndPath(glob).origin.length; end >= 0; end = glob.indexOf('/', end + 1))
        this.#inUse.add(`${glob.slice(0, end)}/*`);
    this.#hasSeveralHosts = new Set(Array.from(sites, (site) => new URL(site).origin)).size > 1;
  }

  /** The `acceptance` of a loss under this glob. */
  accept(glob: string, fingerprint: number, kind?: DataKind): string {
    const value = (kind ? `${kind}:` : '') + (this.#hasSeveralHosts ? glob : originAndPath(glob).path);
    if (!this.#inUse.has(glob)) return globFlag('allow-drop', value);
    return `${globFlag('allow-drop', value + formatPin(fingerprint, kind))}, which accepts this loss and no other`;
  }
}
