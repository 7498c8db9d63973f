import { existsSync } from 'node:fs';
import { dirname, relative, resolve, sep } from 'node:path';
import { pageDuplicate } from '../../checks/page/duplicate.js';
import { isChangeCheck } from '../../checks/registry.js';
import { Counter, sum } from '../../model/counter.js';
import { detach } from '../../model/detach.js';
import { isGraver, type Occurrence } from '../../model/finding.js';
import type { BaselineSummary } from '../../model/result.js';
import type { Shard } from '../../model/shard.js';
import type { Site } from '../../model/sitemap-file.js';
import type { RunSummary } from '../../model/summary.js';
import type { Tokens } from '../../model/tokens.js';
import { hasHttpScheme } from '../../model/url.js';
import { listObstacles } from '../../model/verdict.js';
import { UrlIndex } from '../../store/url-list.js';
import type { UrlStore } from '../../store/url-store.js';
import type { CheckRunner } from '../check-runner.js';
import { basisOf, createFixedTest, identityOf, placeOfFinding } from '../fixed.js';
import { type AcceptedFinding, readBaseline, writeBaseline } from './file.js';
import { EvidenceLog } from './url-evidence.js';

/** The sitemaps of a run. `read` are the locations of those files, robots.txt among them, that it read to their end. */
interface ReadSet {
  store: UrlStore;
  sites: readonly Site[];
  read: Iterable<string>;
}

/** The accepted findings of one run: it filters occurrences, and then says which are fixed. */
export class Baseline {
  readonly evidence = new EvidenceLog();
  readonly #path: string;
  readonly #updating: boolean;
  readonly #entries: AcceptedFinding[];
  /** From a key to its place in `#entries` and `#met`. */
  readonly #index = new UrlIndex();
  readonly #met: boolean[];
  readonly #names = new Map<string, string>();
  /** Accepted occurrences by check, apart from those `onPage`. */
  readonly #accepted = new Counter();
  #acceptedOnPages = 0;
  #added = 0;

  private constructor(
    path: string,
    updating: boolean,
    entries: AcceptedFinding[],
    private readonly tokens: Tokens,
  ) {
    this.#path = path;
    this.#updating = updating;
    // A merge may have left an entry twice.
    this.#entries = entries.filter((entry) =>
      this.#index.add(identityOf(placeOfFinding(entry.url, entry.sitemap), entry), this.#index.size),
    );
    this.#met = this.#entries.map(() => false);
  }

  static async open(path: string, updating: boolean, tokens: Tokens): Promise<Baseline> {
    const entries = updating && !existsSync(path) ? [] : await readBaseline(path);
    return new Baseline(
      path,
      updating,
      entries.map((entry) => tokens.hideInFields(entry)),
      tokens,
    );
  }

  readonly accepts = (found: Occurrence): boolean => {
    const occurrence = this.tokens.hideInFields(found);
    const { check, url, subject, sitemap, severity, value, onPage, rendered, phrase } = occurrence;
    // A drop accepted once would be accepted at every later deploy.
    if (isChangeCheck(check)) return false;
    const name = sitemap && this.#nameOf(sitemap);
    const key = identityOf(placeOfFinding(url, name), occurrence);
    const at = this.#index.get(key);
    const entry = this.#entries[at];
    if (!entry) {
      if (!this.#updating) return false;
      this.#index.add(key, this.#entries.length);
      this.#entries.push({
        check,
        severity,
        onPage,
        rendered,
        phrase,
        sitemap: name,
        ...detach({ url, subject, value }),
      });
      this.#met.push(true);
      this.#added++;
    } else {
      const isFirst = !this.#met[at];
      const isWorse = entry.severity !== undefined && (isGraver(severity, entry.severity) || entry.value !== value);
      this.#met[at] = true;
      if (isFirst) Object.assign(entry, { sitemap: name, onPage, rendered, phrase });
      if (isWorse && !this.#updating) return false;
      if (isWorse && isFirst) this.#added++;
      // An update narrows the entry to today's fault, so that a later relapse is reported.
      if (this.#updating && (isFirst || isWorse)) Object.assign(entry, { severity, value: detach({ value }).value });
    }
    if (onPage) this.#acceptedOnPages++;
    else this.#accepted.add(check);
    return true;
  };

  /** Says what is fixed, and updates the file if that was asked for. `own` is the part that falls on a shard's pages. */
  async conclude(
    run: RunSummary,
    set: ReadSet,
    checks: CheckRunner,
  ): Promise<{ all: BaselineSummary; own: Shard['baseline'] }> {
    const fixed = this.#listFixed(run, set, checks);
    // What an incomplete run did not read may hold findings that the file would then lack.
    const written = this.#updating && listObstacles(run).length === 0;
    const gone = new Set(fixed);
    if (written)
      await writeBaseline(
        this.#path,
        this.#entries.filter((entry) => !gone.has(entry)),
      );

    for (const copy of run.shard?.copies?.possible ?? [])
      if (this.#index.has(identityOf(placeOfFinding(copy.place.url), { check: pageDuplicate.id })))
        copy.isAccepted = true;
    const isOwn = (check: string): boolean => run.shard?.checks.includes(check) ?? false;
    // Every shard sees that a URL has left the sitemaps.
    const ownFixed = fixed.filter(
      ({ check, url, onPage }) => (onPage ?? isOwn(check)) && this.evidence.of(url, set.store).isListed,
    );
    const ownAccepted = sum([...this.#accepted], ([check, count]) => (isOwn(check) ? count : 0));
    return {
      all: {
        file: this.#path,
        accepted: this.#accepted.total + this.#acceptedOnPages,
        fixed: fixed.length,
        examples: fixed
          .slice(0, checks.findings.maxExamples)
          .map(({ check, url, sitemap, subject }) => ({ check, where: url ?? sitemap ?? '', subject })),
        ...(this.#updating && { update: { written, added: this.#added } }),
      },
      own: { accepted: ownAccepted + this.#acceptedOnPages, fixed: ownFixed.length },
    };
  }

  #listFixed(run: RunSummary, { store, sites, read }: ReadSet, { levels }: CheckRunner): AcceptedFinding[] {
    const own = sites.filter(({ reference }) => !reference);
    const names = new Set([...read].map((location) => this.#nameOf(location)));
    const wholes = own
      .filter(({ whole }) => whole)
      .flatMap(({ folder, baseUrl }) => [folder && `${this.#nameOf(folder)}/`, baseUrl])
      .filter((prefix) => prefix !== undefined);
    const isWithin = (name: string, prefix: string): boolean =>
      prefix === './' ? !/^(\.\.|https?:\/)\//.test(name) : `${name}/`.startsWith(prefix);
    const isFixed = createFixedTest({
      run,
      overrides: levels.listOverrides(),
      baseUrls: own.flatMap(({ baseUrl }) => baseUrl ?? []),
      hasSeenFile: (name) => names.has(name) || wholes.some((prefix) => isWithin(name, prefix)),
    });
    return this.#entries.filter((entry, at) => {
      if (this.#met[at]) return false;
      const basis = basisOf(entry, levels.find(entry.check));
      const vanished = { ...entry, file: entry.sitemap, basis };
      return isFixed(vanished, this.evidence.of(entry.url, store, basis), this.evidence.of(entry.subject, store));
    });
  }

  /** A path from the baseline's own folder holds on every machine and from every working directory. */
  #nameOf(location: string): string {
    let name = this.#names.get(location);
    if (name === undefined) {
      name = hasHttpScheme(location)
        ? location
        : relative(dirname(resolve(this.#path)), resolve(location)).replaceAll(sep, '/') || '.';
      this.#names.set(location, name);
    }
    return name;
  }
}
