import { setImmediate } from 'node:timers/promises';
import { describeDisagreement } from '../../checks/hosting/ambiguous.js';
import { PUBLIC_SAMPLE } from '../../crawl/sample.js';
import type { CheckRunner } from '../../findings/check-runner.js';
import { Counter } from '../../model/counter.js';
import { isPrivateHost } from '../../model/hosts.js';
import type { OldUrlSummary, OldUrlVerdict } from '../../model/old-url.js';
import { isIndexable, isPage } from '../../model/page.js';
import { originOf } from '../../model/url.js';
import { describeServingHost } from '../../site/serving-host.js';
import type { Comparison } from '../comparison.js';
import type { ChangeSettings } from '../settings.js';
import { Answers } from './answers.js';
import { chooseOldUrls } from './choose.js';
import { Fates } from './fates.js';
import { Gaps, NOT_CHOSEN, NOT_SAMPLED, OUT_OF_REACH, SERVER_ERROR } from './gaps.js';
import { type AgedUrls, gatherOldUrls, type KnownUrl } from './gather.js';
import { HomePages } from './home-pages.js';
import { LanguageChanges } from './language-changes.js';
import { addSuggestions } from './suggestions.js';
import { decideVerdict, findLanding, type TargetTests } from './verdict.js';

/** Suggesting successors reads every listed URL. So for a larger site than this, only a run about a move does it. */
const MAX_URLS_TO_MATCH = 20_000;
/** The loops over old URLs pause after this many, so that Ctrl-C is noticed. */
const URLS_A_TURN = 1000;
const SOUND: readonly OldUrlVerdict[] = ['moved', 'gone', 'still-served', 'unchecked'];

/** Gives each old URL its verdict, from which its finding, its row and its fate in the guard follow. */
export class OldUrls {
  readonly fates: Fates;
  readonly gaps = new Gaps();
  /** False when the run asks for no page, and so cannot tell a move from a loss. */
  readonly isAsking: boolean;
  readonly #all: ReadonlyMap<string, KnownUrl>;

  constructor(
    private readonly comparison: Comparison,
    private readonly checks: CheckRunner,
    private readonly settings: ChangeSettings,
    aged: AgedUrls,
  ) {
    this.isAsking = settings.oldUrls.sample !== 0 && checks.needs.has('moves');
    this.fates = new Fates(comparison.set.store);
    this.#all = this.isAsking || checks.rows.oldUrl ? gatherOldUrls(comparison, aged, this.isAsking) : new Map();
  }

  get(href: string): KnownUrl | undefined {
    return this.#all.get(href);
  }

  /** Undefined if the run fetches no old URL and no report lists them. */
  async judge(): Promise<OldUrlSummary | undefined> {
    const { comparison, checks, settings } = this;
    const all = [...this.#all.values()];
    if (this.isAsking) checks.coverage.have('removed-pages');
    else if (!checks.rows.oldUrl) return undefined;
    const answers =
      this.isAsking && all.length > 0 ? new Answers(comparison, checks.now, settings.sitemaps) : undefined;
    try {
      if (answers) await this.#decide(await this.#choose(all), answers);
      if (settings.oldUrls.isMigration || comparison.set.store.size <= MAX_URLS_TO_MATCH)
        await addSuggestions(all, comparison, { ...settings.sitemaps, now: checks.now });
      if (answers) await this.#report(all, answers);
    } finally {
      await answers?.close();
    }
    for (const { row } of checks.rows.oldUrl ? all : []) checks.rows.oldUrl?.(row);
    return this.#summarize(all);
  }

  /** The URLs to fetch. All those that a folder answers are among them, since that costs next to nothing. */
  async #choose(all: readonly KnownUrl[]): Promise<KnownUrl[]> {
    const { web } = this.comparison.set.access;
    const { sample, seed, isChosen } = this.settings.oldUrls;
    const overHttp: KnownUrl[] = [];
    for (const known of all) {
      const { row, source, template } = known;
      // Without its template, the findings for a section that is gone would be grouped under the parent section.
      if (source === 'sitemaps' || source === 'plan') this.checks.templates.register(template);
      const reach = web.reach(row.url);
      // `include` and `exclude` do not apply to URLs that left the sitemaps, because the guard must know the fate of all.
      if (source !== 'sitemaps' && !isChosen(row.url)) this.gaps.add(known, NOT_CHOSEN);
      else if (!reach) this.gaps.add(known, OUT_OF_REACH);
      else if (reach === 'folder') known.weight = 1;
      else overHttp.push(known);
    }
    const unmapped = new Set(overHttp.flatMap(({ row }) => (web.routeOf(row.url) ? [] : originOf(row.url))));
    const isPublic = (await web.isOpen()) || [...unmapped].some((origin) => !isPrivateHost(new URL(origin).hostname));
    chooseOldUrls(overHttp, sample ?? (isPublic ? PUBLIC_SAMPLE : Infinity), seed);
    for (const known of overHttp.filter(({ weight }) => weight === 0)) {
      this.gaps.add(known, NOT_SAMPLED);
      this.fates.add(known);
    }
    return all.filter(({ weight }) => weight > 0);
  }

  async #decide(asked: readonly KnownUrl[], answers: Answers): Promise<void> {
    const { set, previous, unlisted, plan } = this.comparison;
    const ends = await answers.fetch(asked.map(({ row }) => row.url));
    const stores = previous.map(({ store }) => store);
    const tests: TargetTests = {
      homes: new HomePages([set, ...previous], ends),
      languages: new LanguageChanges(stores, set.store, ends),
    };
    for (const [index, known] of asked.entries()) {
      if (index % URLS_A_TURN === 0) await setImmediate();
      const { row } = known;
      const trace = answers.trace(row.url);
      const { first, end, hops } = trace;
      if (isPage(first)) [row.status, row.hops] = [first.status, hops.length];
      const last = hops.at(-1);
      if (last !== undefined) [row.finalUrl, known.landing] = [last, findLanding(row.url, last, set.store)];
      row.verdict = decideVerdict(known, trace, tests);
      this.fates.add(known, trace);
      if (row.verdict === 'unchecked') this.gaps.add(known, isPage(end) ? SERVER_ERROR : end, end.url);
      if (isPage(first) ? row.verdict !== 'still-served' || !isIndexable(first) : first.code === 'blocked')
        unlisted?.setAside(row.url);
      // For a listed URL, the page checks have already reported that the possible hosts answer differently.
      const disagreement = isPage(first) && set.store.find(row.url) < 0 && describeDisagreement(first);
      if (disagreement) this.checks.findings.reporter('hosting/ambiguous')(disagreement);
    }
    this.gaps.addToCoverage(this.checks.coverage, plan?.size ?? 0, this.settings.oldUrls.maxUnchecked);
  }

  async #report(all: readonly KnownUrl[], answers: Answers): Promise<void> {
    const judge = this.checks.judge('change');
    const faulty = all.filter(({ row }) => !SOUND.includes(row.verdict) || (row.verdict === 'gone' && row.clicks));
    for (const [index, { row, source }] of faulty.entries()) {
      if (index % URLS_A_TURN === 0) await setImmediate();
      const { first, ...trace } = answers.trace(row.url);
      if (row.clicks) this.checks.findings.setClicks(row.url, row.clicks);
      if (isPage(first)) judge({ kind: 'old-url', old: row, source, first, ...trace }, { url: row.url });
    }
  }

  #summarize(all: readonly KnownUrl[]): OldUrlSummary {
    const verdicts = new Counter<OldUrlVerdict>();
    for (const { row } of all) verdicts.add(row.verdict);
    const faulty = all.filter(({ row }) => !SOUND.includes(row.verdict));
    return {
      verdicts: Object.fromEntries(verdicts.ranked()),
      suggested: all.filter(({ row }) => row.suggestedUrl).length,
      examples: faulty.slice(0, this.checks.findings.maxExamples).map(({ row }) => row),
      host: describeServingHost(this.comparison.set.access, this.#all.keys()),
    };
  }
}
