import { statSync } from 'node:fs';
import type { Detail } from '../../checks/report.js';
import type { CheckRunner } from '../../findings/check-runner.js';
import { sum } from '../../model/counter.js';
import { GUARDS } from '../../model/limits.js';
import type { Mention } from '../../model/sitemap-file.js';
import { folderOf, hasHttpScheme, parseAddress, resolveUnder } from '../../model/url.js';
import { formatNumber } from '../../model/wording.js';
import type { LintOptions } from '../../options/types.js';
import type { SitemapBatch } from '../../parse/batches.js';
import { Unpacked } from '../../parse/unpack.js';
import type { SiteAccess } from '../../site/access.js';
import { parseBaseUrl } from '../../site/targets.js';
import { adviseOnIndexEntry, adviseOnServer, blameRedirect, describeAbsence, describeUnreadRobots } from './advice.js';
import { inferDirectoryUrl, urlOfPath } from './directory.js';
import { planGiven } from './given.js';
import { type BaseOptions, planLocal } from './local.js';
import { isFile } from './folder-files.js';
import { Lookahead } from './lookahead.js';
import type { PlannedSite, SitemapSource, SitePlan } from './plan.js';
import { planRemote } from './remote.js';
import { Resolver } from './resolve.js';
import {
  archiveMatcher,
  newSitemapFile,
  type SitemapPart,
  type DiscoveredSitemap,
  sourceKey,
  streamBatches,
  twinName,
} from './discovered-sitemap.js';

export interface DiscoveryOptions extends BaseOptions, Pick<LintOptions, 'archivePattern' | 'addSitemap' | 'signal'> {
  /** Sitemaps that the index names and that are not to be read, because the other side of a comparison lacks them. */
  leftOut?: readonly string[];
  /** A target may have a base URL of its own. */
  baseUrlOf: (target: string) => string | undefined;
}

/** Walks from the targets to every sitemap that they name, breadth first and each once. */
export class Traversal {
  readonly sites: PlannedSite[] = [];
  /** The faults of sites whose sitemap is not where it should be. The caller reports them, with any cause that it finds. */
  readonly missing: { site: PlannedSite; detail: Detail }[] = [];
  readonly #sitemaps = new Map<string, DiscoveredSitemap>();
  readonly #resolver: Resolver;
  readonly #isArchive: (name: string) => boolean;
  #queue: DiscoveredSitemap[] = [];

  constructor(
    private readonly access: SiteAccess,
    private readonly checks: Pick<CheckRunner, 'findings' | 'coverage'>,
    private readonly options: DiscoveryOptions,
    private readonly maxBytes: number = GUARDS.sitemapBytes,
  ) {
    this.#isArchive = archiveMatcher(options.archivePattern);
    this.#resolver = new Resolver(access, this.sites);
  }

  /** In discovery order. */
  get sitemaps(): DiscoveredSitemap[] {
    return [...this.#sitemaps.values()];
  }

  get hasNext(): boolean {
    return this.#queue.length > 0;
  }

  /** A guess at the uncompressed size of the local files in the next round. */
  get bytesAhead(): number {
    return sum(this.#queue.slice(0, 1000), ({ source }) => guessUnpackedSize(source.path));
  }

  /** Finds where each target's sitemaps start, and makes those the first round. */
  async startAtTargets(): Promise<void> {
    const { access, options } = this;
    const plans = planGiven(access, options);
    for (const target of access.targets) {
      if (access.given?.has(target)) continue;
      const baseUrl = options.baseUrlOf(target);
      if (hasHttpScheme(target)) {
        const named = baseUrl === undefined ? undefined : parseBaseUrl(baseUrl);
        plans.push(await planRemote(target, { access, coverage: this.checks.coverage, named }));
      } else plans.push(...(await planLocal(target, access, { ...options, baseUrl })));
    }
    this.start(plans);
  }

  start(plans: readonly SitePlan[]): void {
    this.sites.push(...plans.map(({ site }) => site));
    for (const { site, sources, mentions } of plans) {
      for (const source of sources) this.#add(source, undefined);
      inferDirectoryUrl(site, mentions, undefined);
      const place = site.kind === 'folder' ? { path: site.robots?.location } : { url: site.robots?.location };
      for (const sitemap of this.#addMentions(mentions, { site, ...place }, undefined))
        if (sitemap) sitemap.inRobots = true;
      const trouble = describeUnreadRobots(site);
      if (trouble) this.#reportUnread(site, trouble.location, trouble.reason);
      else if (site.absent) this.#reportAbsent(site);
    }
  }

  /** Adds the files in memory that no index has led to. */
  startAtUnnamed(): void {
    for (const { given } of this.sites) for (const source of given?.values() ?? []) this.#add(source, undefined);
  }

  /** Notes an entry of an index. Its sitemap joins the next round once the index is finished. */
  follow(parent: DiscoveredSitemap, mention: Mention): void {
    parent.file.children.push({ mention });
  }

  /** Reads the sitemaps that are queued, a few batches at a time. Call `finish` for each after its last part. */
  async *nextRound(): AsyncGenerator<SitemapPart> {
    const round = this.#queue;
    const lookahead = new Lookahead(this.access.web, round, this.maxBytes);
    this.#queue = [];
    for (const [index, sitemap] of round.entries()) {
      if (this.options.signal?.aborted) return;
      const opened = await lookahead.open(index, sitemap.source);
      let batches: SitemapBatch[] = [];
      if (opened.state === 'open') {
        sitemap.opened = true;
        sitemap.mappedPath = opened.mappedPath;
        sitemap.file.http = opened.http;
        const twin = this.#sitemaps.get(twinName(sitemap.key));
        const unpack = (): Unpacked => new Unpacked(opened.chunks(), this.maxBytes);
        batches = yield* streamBatches(sitemap, twin, unpack, this.options.signal);
        if (opened.cut) sitemap.unread ??= `it is larger than ${formatNumber(this.maxBytes)} bytes`;
      } else if (opened.state === 'failing') {
        sitemap.gone = opened.gone;
        sitemap.unread = `it ${opened.problem}`;
        sitemap.fault = {
          check: 'file/unreadable',
          message: `${sitemap.source.url ?? 'The sitemap'} ${opened.problem}.`,
          remedy: opened.remedy,
        };
      } else sitemap.unread = opened.reason;
      yield { sitemap, batches, isLast: true };
    }
  }

  /** Call once the outcomes of all of a file's batches are in. */
  finish(sitemap: DiscoveredSitemap): void {
    const { file, source, unread, sameAs } = sitemap;
    if (sameAs) {
      const { kind, entries, news, complete } = sameAs.file;
      Object.assign(file, { kind, entries, news, complete });
      return;
    }
    file.complete = unread === undefined;
    const fault = blameRedirect(sitemap);
    if (fault && !source.site.reference) {
      const { sitemap: location, line, column } = (!sitemap.opened && source.mention) || { sitemap: file.location };
      const subject = sitemap.opened ? undefined : source.url;
      const remedy = adviseOnIndexEntry(sitemap) ?? fault.remedy;
      const detail = { message: fault.message, remedy, subject, sitemap: location, line, column };
      if (sitemap.gone && sitemap.depth === 0) this.missing.push({ site: source.site, detail });
      else this.checks.findings.reporter(fault.check)(detail);
    }
    if (unread !== undefined)
      this.#reportUnread(source.site, sitemap.opened ? file.location : (source.url ?? file.location), unread);
    if (sitemap.depth === 0 && file.kind === 'index' && !source.site.hasGap) source.site.whole = true;

    const mentions = file.children.map(({ mention }) => mention);
    inferDirectoryUrl(source.site, mentions, source.path);
    markAdded(mentions, source, this.options.addSitemap);
    const children = this.#addMentions(mentions, source, sitemap);
    for (const [at, child] of file.children.entries()) {
      child.file = children[at]?.file;
      if (child.file && child.mention.isAdded) child.file.isAdded = true;
    }
  }

  #addMentions(
    mentions: readonly Mention[],
    from: SitemapSource,
    parent: DiscoveredSitemap | undefined,
  ): (DiscoveredSitemap | undefined)[] {
    const resolved = this.#resolver.resolveAll(mentions, from, (path) => this.#sitemaps.has(sourceKey({ path })));
    return resolved.map(({ mention, source }) =>
      this.#isLeftOut(mention, source) ? undefined : this.#addMention(mention, source, from, parent),
    );
  }

  #isLeftOut({ url, isAdded }: Mention, source: SitemapSource | string): boolean {
    if (this.options.leftOut?.includes(url)) return true;
    if (!isAdded || typeof source === 'string' || source.path === undefined || isFile(source.path)) return false;
    this.checks.coverage.note(`${url} is another program's (--add-sitemap) and not in the folder, so it was not read.`);
    return true;
  }

  #addMention(
    mention: Mention,
    source: SitemapSource | string,
    from: SitemapSource,
    parent: DiscoveredSitemap | undefined,
  ): DiscoveredSitemap | undefined {
    const isTooDeep = parent?.depth === GUARDS.indexDepth;
    const isPastLimit = isTooDeep || this.#sitemaps.size >= GUARDS.sitemaps;
    if (isPastLimit && typeof source !== 'string' && !this.#sitemaps.has(sourceKey(source))) {
      source = isTooDeep
        ? `indexes are nested more than ${GUARDS.indexDepth} deep`
        : `a run reads at most ${formatNumber(GUARDS.sitemaps)} sitemaps`;
    }
    if (typeof source !== 'string') return this.#add(source, parent);
    this.#reportUnread(from.site, mention.url || `${mention.sitemap}:${mention.line}`, source);
    return undefined;
  }

  #add(source: SitemapSource, parent: DiscoveredSitemap | undefined): DiscoveredSitemap {
    const key = sourceKey(source);
    let sitemap = this.#sitemaps.get(key);
    if (!sitemap) {
      const depth = parent ? parent.depth + 1 : 0;
      sitemap = {
        source,
        key,
        file: newSitemapFile(source, this.#isArchive),
        parents: [],
        depth,
        inRobots: false,
        opened: false,
        gone: false,
      };
      sitemap.file.parent = parent?.file.location;
      this.#sitemaps.set(key, sitemap);
      this.#queue.push(sitemap);
    }
    if (parent && parent !== sitemap && !sitemap.parents.includes(parent)) sitemap.parents.push(parent);
    return sitemap;
  }

  #reportUnread(site: PlannedSite, location: string, reason: string): void {
    site.whole = false;
    site.hasGap = true;
    if (!site.reference) this.checks.coverage.unreadSitemaps.push({ location, reason });
  }

  #reportAbsent(site: PlannedSite): void {
    site.whole = false;
    if (site.reference) return;
    const { place, message, remedy: usual } = describeAbsence(site);
    const remedy = [this.access.web.adviseOnMap(place), usual].filter(Boolean).join(' Otherwise: ');
    const ofServer = adviseOnServer(site);
    if (ofServer === undefined) this.missing.push({ site, detail: { message, remedy, sitemap: place } });
    this.checks.coverage.noVerdict(ofServer ?? `No sitemap was found at ${place}.`);
  }
}

function markAdded(mentions: readonly Mention[], { site, url, path }: SitemapSource, given?: readonly string[]): void {
  const index = given && (url ?? (path && urlOfPath(site, path)));
  if (!index) return;
  const added = resolveUnder(folderOf(index), given);
  for (const mention of mentions) if (added.includes(parseAddress(mention.url)?.href ?? '')) mention.isAdded = true;
}

function guessUnpackedSize(path: string | undefined): number {
  try {
    // Sitemaps shrink to about a tenth.
    return path === undefined ? 0 : statSync(path).size * (path.endsWith('.gz') ? 10 : 1);
  } catch {
    return 0;
  }
}
