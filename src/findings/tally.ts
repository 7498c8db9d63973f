import { Counter, sum } from '../model/counter.js';
import { detach } from '../model/detach.js';
import {
  type Cause,
  compareCauses,
  compareFindings,
  type Example,
  type Finding,
  type Occurrence,
  reasonKey,
  type Severity,
  type SiteWideCause,
} from '../model/finding.js';
import { hashInto } from '../store/hash.js';

/** Past this many, further causes of a finding are told apart by their reason alone. */
const MAX_CAUSES = 5000;
const RUN_LENGTH = 1024;

/** How many distinct URLs something falls on, and their clicks. */
export type Reach = Pick<Cause, 'urls' | 'clicks'>;

interface Reaching {
  /** What a saved result has counted already. Those URLs are taken to differ from all others. */
  counted?: Reach;
}

interface TallyCause extends Omit<Cause, 'urls' | 'clicks'>, Reaching {
  /** The latest hashes of its URLs. One URL can come back at any time, from another file. */
  urlHashes: number[];
  /** The earlier ones. These never change, so tallies share them, and millions are not copied. */
  fullRuns: Float64Array[];
}

/** The occurrences of one check at one severity, folded. Plain data, so that it can cross between processes. */
export interface TallyGroup extends Reaching {
  check: string;
  severity: Severity;
  count: number;
  examples: Example[];
  /** By `reasonKey`, then by template. */
  causes: Map<string, Map<string | undefined, TallyCause>>;
  sitemaps: Map<string, number>;
  locales: Map<string, number>;
}

/** A `Counter` arrives from another process as a plain `Map`, so `TallyGroup` cannot promise one. */
type OwnGroup = TallyGroup & { sitemaps: Counter; locales: Counter };

/** Folds any number of occurrences into exact counts and bounded examples. */
export class FindingTally {
  readonly #groups = new Map<string, Partial<Record<Severity, OwnGroup>>>();

  constructor(private readonly maxExamples: number) {}

  get groups(): TallyGroup[] {
    return [...this.#groups.values()].flatMap((bySeverity) => Object.values(bySeverity));
  }

  /** `describe` is called only for an occurrence that is kept as an example. */
  add(occurrence: Occurrence, template: string | undefined, describe = copyExample): void {
    const { url, sitemap, locale } = occurrence;
    const group = this.#group(occurrence);
    group.count++;
    if (group.examples.length < this.maxExamples) group.examples.push(describe(occurrence));
    if (sitemap !== undefined) group.sitemaps.add(sitemap);
    if (locale !== undefined) group.locales.add(locale);

    const cause = findOrAddCause(group, occurrence, template, () => describe(occurrence));
    cause.count++;
    const hash = url === undefined ? undefined : hashToNumber(url);
    if (hash !== undefined && hash !== cause.urlHashes.at(-1)) addUrlHash(cause, hash);
  }

  /** Adds what another tally folded, with its templates put through `resolve`. */
  merge(groups: readonly TallyGroup[], resolve = (template: string) => template): void {
    for (const other of groups) {
      const group = this.#group(other);
      group.count += other.count;
      group.examples.push(...other.examples.slice(0, this.maxExamples - group.examples.length));
      for (const [sitemap, count] of other.sitemaps) group.sitemaps.add(sitemap, count);
      for (const [locale, count] of other.locales) group.locales.add(locale, count);
      for (const theirs of listCauses(other)) {
        const { template, count, urlHashes, fullRuns, example } = theirs;
        const cause = findOrAddCause(group, theirs, template && resolve(template), () => example);
        cause.count += count;
        for (const run of fullRuns) cause.fullRuns.push(run);
        for (const hash of urlHashes) addUrlHash(cause, hash);
      }
    }
  }

  /** Adds the findings of saved results, which fall on URLs of their own. `inOrder` is the order of the sitemaps. */
  addFindings(findings: readonly Finding[], inOrder: (a: Example, b: Example) => number): void {
    const withGroups = <Part>(partsOf: (finding: Finding) => Part[]): { group: OwnGroup; part: Part }[] =>
      findings.flatMap((finding) => partsOf(finding).map((part) => ({ group: this.#group(finding), part })));
    for (const finding of findings) {
      const group = this.#group(finding);
      group.count += finding.count;
      addCounted(group, finding);
      for (const { locale, count } of finding.locales) group.locales.add(locale, count);
    }
    const files = withGroups(({ sitemaps }) => sitemaps.map((file) => ({ message: '', ...file })));
    for (const { group, part } of files.sort((a, b) => inOrder(a.part, b.part)))
      group.sitemaps.add(part.sitemap, part.count);
    for (const { group, part } of withGroups(({ examples }) => examples).sort((a, b) => inOrder(a.part, b.part)))
      if (group.examples.length < this.maxExamples) group.examples.push(part);
    const causes = withGroups((finding) => finding.causes);
    for (const { group, part } of causes.sort((a, b) => inOrder(a.part.example, b.part.example))) {
      const cause = findOrAddCause(group, part, part.template, () => part.example);
      cause.count += part.count;
      addCounted(cause, part);
    }
  }

  /** `clicksByUrl` goes by `hashToNumber`. The lists of causes are whole: the result bounds them. */
  toFindings(clicksByUrl: ReadonlyMap<number, number> = new Map()): Finding[] {
    return this.groups.map((group) => toFinding(group, clicksByUrl)).sort(compareFindings);
  }

  #group({ check, severity }: Pick<TallyGroup, 'check' | 'severity'>): OwnGroup {
    let bySeverity = this.#groups.get(check);
    if (!bySeverity) this.#groups.set(check, (bySeverity = {}));
    return (bySeverity[severity] ??= {
      check,
      severity,
      count: 0,
      examples: [],
      causes: new Map(),
      sitemaps: new Counter(),
      locales: new Counter(),
    });
  }
}

function addUrlHash(cause: TallyCause, hash: number): void {
  if (cause.urlHashes.length === RUN_LENGTH) cause.fullRuns.push(new Float64Array(cause.urlHashes.splice(0)));
  cause.urlHashes.push(hash);
}

function addCounted(to: Reaching, counted: Reach): void {
  const both = [to.counted, counted];
  to.counted = { urls: sum(both, (one) => one?.urls), clicks: sum(both, (one) => one?.clicks) };
}

function toFinding(group: TallyGroup, clicksByUrl: ReadonlyMap<number, number>): Finding {
  const { check, severity, count, examples } = group;
  const all = listCauses(group);
  const whole = measure(all, [group], clicksByUrl);
  const addUp = (parts: [TallyCause, ...TallyCause[]]): SiteWideCause => {
    const [{ reason, causedBy, example }] = parts;
    const reach = parts.length === all.length ? whole : measure(parts, parts, clicksByUrl);
    return { reason, ...(causedBy && { causedBy }), count: sum(parts, ({ count }) => count), ...reach, example };
  };
  const reasons = [...group.causes.values()].flatMap((byTemplate) => {
    const [first, ...others] = byTemplate.values();
    return first ? addUp([first, ...others]) : [];
  });
  const ranked = (counts: Map<string, number>): [string, number][] => new Counter(counts).ranked();
  return {
    check,
    severity,
    count,
    urls: whole.urls,
    examples,
    causes: all
      .map((cause) => ({ reason: cause.reason, template: cause.template, ...addUp([cause]) }))
      .sort(compareCauses),
    reasons: reasons.sort((a, b) => compareCauses(a, b) || (reasonKey(a) < reasonKey(b) ? -1 : 1)),
    sitemaps: ranked(group.sitemaps).map(([sitemap, count]) => ({ sitemap, count })),
    locales: ranked(group.locales).map(([locale, count]) => ({ locale, count })),
    ...(whole.clicks !== undefined && { clicks: whole.clicks }),
  };
}

function listCauses(group: TallyGroup): TallyCause[] {
  return [...group.causes.values()].flatMap((byTemplate) => [...byTemplate.values()]);
}

/** Sorting takes 8 bytes a URL, where a set would take ten times that. */
function measure(
  causes: readonly TallyCause[],
  saved: readonly Reaching[],
  clicksByUrl: ReadonlyMap<number, number>,
): Reach {
  const runs = causes.flatMap(({ fullRuns, urlHashes }) => [...fullRuns, urlHashes]);
  const hashes = new Float64Array(sum(runs, ({ length }) => length));
  let filled = 0;
  for (const run of runs) {
    hashes.set(run, filled);
    filled += run.length;
  }
  let [urls, clicks] = [sum(saved, ({ counted }) => counted?.urls), sum(saved, ({ counted }) => counted?.clicks)];
  hashes.sort().forEach((hash, at) => {
    if (hash === hashes[at - 1]) return;
    urls++;
    if (clicksByUrl.size > 0) clicks += clicksByUrl.get(hash) ?? 0;
  });
  return clicks > 0 ? { urls, clicks } : { urls };
}

const halves = new Int32Array(2);

/** As much of the hash as a number holds exactly. */
export function hashToNumber(url: string): number {
  hashInto(url, halves, 0);
  return (halves[0] ?? 0) * 2 ** 21 + ((halves[1] ?? 0) >>> 11);
}

function copyExample(occurrence: Occurrence): Example {
  const { message, url, subject, reason, sitemap, line, column, excerpt, remedy, causedBy } = occurrence;
  return detach({ message, url, subject, reason, sitemap, line, column, excerpt, remedy, causedBy });
}

function findOrAddCause(
  group: TallyGroup,
  kind: Pick<Cause, 'reason' | 'causedBy'>,
  template: string | undefined,
  example: () => Example,
): TallyCause {
  let key = reasonKey(kind);
  if (group.causes.size >= MAX_CAUSES && !group.causes.has(key)) [key, kind] = ['', {}];
  let byTemplate = group.causes.get(key);
  if (!byTemplate) group.causes.set(key, (byTemplate = new Map<string | undefined, TallyCause>()));
  if (byTemplate.size >= MAX_CAUSES && !byTemplate.has(template)) template = undefined;
  let cause = byTemplate.get(template);
  if (!cause) {
    cause = {
      reason: kind.reason,
      causedBy: kind.causedBy,
      template,
      count: 0,
      urlHashes: [],
      fullRuns: [],
      example: example(),
    };
    byTemplate.set(template, cause);
  }
  return cause;
}
