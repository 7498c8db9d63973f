import { createHash, scryptSync } from 'node:crypto';
import { closeSync, createReadStream, mkdirSync, openSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import type { NamedFact } from '../facts/named.js';
import { HOUR } from '../model/dates.js';
import { UsageError } from '../model/errors.js';
import { lookUpLayout } from '../model/layout.js';
import { maskUrl } from '../model/masked-url.js';
import { isPage, type Page, type Visit } from '../model/page.js';
import { hasHttpScheme } from '../model/url.js';
import { writeError, writing } from '../model/write-error.js';
import type { AuditOptions } from '../options/types.js';
import { type Contact, expandHeader } from '../site/contact.js';
import type { SitemapSet } from '../sitemaps/sitemap-set.js';
import type { UrlStore } from '../store/url-store.js';

const STATE_VERSION = 3;
/** Long enough for a million pages at the default rate, with a night's break. */
const MAX_AGE = 48 * HOUR;

/** Opens each run's part of the file. */
interface Header {
  version: number;
  /** The digests of the sitemaps that the run read. */
  sitemaps: string[];
  /** The named facts that it read of the pages. Earlier versions read all that there were, but `source`. */
  facts?: NamedFact[];
}

interface Line extends Partial<Header> {
  at?: number;
  page?: Page;
}

/** A page as versions 1 and 2 saved it. */
interface OldPage extends Page {
  notFound?: Page['errorSign'];
  sameAsInvented?: string;
  links?: unknown;
}

/** What they judge is not among the facts that version 1 saved. */
export const NOT_IN_VERSION_1 = [
  'page/soft-404',
  'page/duplicate',
  'page/canonical-in-body',
  'hreflang/url',
  'hreflang/in-body',
  'hreflang/html-lang',
  'lastmod/page-mismatch',
];

/** The file of `--state`: a line for each page, written as it is fetched, so that even a kill loses nothing. */
export class Journal {
  readonly path: string;
  readonly #store: UrlStore;
  readonly #sitemaps: string[];
  readonly #descriptor: number;

  /** `key` is from `journalKey`. */
  constructor(folder: string, key: string, { store, files }: SitemapSet) {
    this.#store = store;
    this.#sitemaps = files.map(({ digest }) => digest);
    this.path = join(folder, `pages-${key}.ndjson`);
    try {
      mkdirSync(folder, { recursive: true });
      this.#descriptor = openSync(this.path, 'a', 0o600);
    } catch (error) {
      throw writeError('the audit state', folder, error, '--state needs a folder that can be written to.');
    }
  }

  /**
   * Hands over the pages that still hold and have these facts, and begins this run's part of the file. It counts them,
   * those of them that version 1 saved, and the stale ones.
   */
  async resume(use: (page: Page) => void, facts: NamedFact[]): Promise<Record<'kept' | 'older' | 'stale', number>> {
    const store = this.#store;
    const counts = { kept: 0, older: 0, stale: 0 };
    let header: Partial<Header> = {};
    let unchanged = new Set<string>();
    let allUnchanged = false;
    for await (const text of createInterface({ input: createReadStream(this.path), crlfDelay: Infinity })) {
      const line = parseLine(text);
      const { version, sitemaps, at = 0, page } = line;
      if (version !== undefined && version > STATE_VERSION) {
        throw new UsageError(`${this.path} was written by a newer sitemapctl. Upgrade, or delete it to start afresh.`);
      }
      if (Array.isArray(sitemaps)) {
        header = line;
        unchanged = new Set(sitemaps);
        allUnchanged = sitemaps.join() === this.#sitemaps.join();
      }
      if (!page) continue;
      // A sitemap that has changed shows that something was deployed; the pages that it lists may have changed too.
      const id = allUnchanged ? -1 : store.find(page.url);
      const holds =
        Date.now() - at < MAX_AGE &&
        facts.every((fact) => header.facts?.includes(fact) ?? (fact !== 'source' || fact in page)) &&
        (allUnchanged || (id >= 0 && unchanged.has(store.get(id).file.digest)));
      counts[holds ? 'kept' : 'stale']++;
      if (holds && header.version === 1) counts.older++;
      if (holds) use(header.version === STATE_VERSION ? page : upgrade(page));
    }
    // A kill may have left half a line.
    this.#append('\n');
    this.#write({ version: STATE_VERSION, sitemaps: this.#sitemaps, facts });
    return counts;
  }

  /** What may come of a passing fault or of wrong credentials is asked again, and so is a folder. */
  add(page: Visit): void {
    if (!isPage(page) || page.inFolder || page.status >= 500 || page.status === 401 || page.status === 403) return;
    this.#write({ at: Date.now(), page });
  }

  close(): void {
    closeSync(this.#descriptor);
  }

  /** For a run that has finished: the next one must see the site as it is then. */
  remove(): void {
    rmSync(this.path, { force: true });
  }

  #write(line: Line): void {
    this.#append(`${JSON.stringify(line)}\n`);
  }

  #append(text: string): void {
    writing('the audit state', this.path, () => writeFileSync(this.#descriptor, text));
  }
}

function upgrade({ notFound, sameAsInvented, links, ...page }: OldPage): Page {
  const errorSign = sameAsInvented === undefined ? notFound : ({ kind: 'invented', text: sameAsInvented } as const);
  return Object.assign(page, { errorSign, anchors: links });
}

/** A damaged line only means that its page is fetched again. */
function parseLine(text: string): Line {
  try {
    const line = JSON.parse(text) as Line;
    const { page } = line;
    const whole =
      !page || (typeof page.url === 'string' && [page.noindex, page.canonicals, page.alternates].every(Array.isArray));
    return whole ? line : {};
  } catch {
    return {};
  }
}

/** Runs share a file only if they ask the same hosts in the same way. */
export function journalKey(contact: Contact, options: AuditOptions, findsErrorPages: boolean): string {
  const { map, baseUrl, staging, followLinks, userAgent, shard, headers = {} } = options;
  const targets = contact.written ?? contact.targets;
  const settings = [targets, map, baseUrl, userAgent, shard, !!staging, !!followLinks, findsErrorPages];
  // Added only when set, so that a run without them finds the state that an earlier release saved.
  if (options.render) settings.push(`render ${options.renderSample ?? ''}`);
  if (options.notFoundPhrases?.length) settings.push(options.notFoundPhrases);
  if (lookUpLayout(options.layout)?.videoTitles) settings.push('video titles');
  const hash = createHash('sha256').update(JSON.stringify(settings));
  // A header can choose the site, so it counts as it is sent. A slow hash keeps a secret from being guessed from the name.
  const sent = Object.entries(headers).map(([name, value]) => [name, expandHeader(name, value)] as const);
  const urls = [...targets, ...Object.entries(map ?? {}).flat(), baseUrl ?? ''].filter(hasHttpScheme);
  const secret = sent.length > 0 || urls.some((url) => maskUrl(url) !== url);
  return (secret ? scryptSync(JSON.stringify(Object.fromEntries(sent)), hash.digest(), 8) : hash.digest()).toString(
    'hex',
    0,
    8,
  );
}
