import { setImmediate } from 'node:timers/promises';
import type { Absence } from '../checks/change/drop-tally.js';
import { describeDisagreement } from '../checks/hosting/ambiguous.js';
import { Sample } from '../crawl/sample.js';
import { Visitor } from '../crawl/visitor.js';
import type { CheckRunner } from '../findings/check-runner.js';
import { Counter } from '../model/counter.js';
import { isPermanent } from '../model/hosting.js';
import type { Listing } from '../model/listing.js';
import { isPage, redirectOf, type Visit } from '../model/page.js';
import { fetchRedirects } from '../model/redirects.js';
import { EFFECT_OF } from '../model/unchecked.js';
import { counted } from '../model/wording.js';
import type { SitemapSet } from '../sitemaps/sitemap-set.js';
import { UrlIndex, UrlList } from '../store/url-list.js';
import { Moves } from './moves.js';
import type { ChangeSettings } from './settings.js';

/** Requests handed over at once. The web paces them for each host. */
const WINDOW = 32;

/** What a removed URL answers. */
interface Trace {
  visit: Visit;
  /** Where its redirects end, unless that is a listed URL, which the audit judges anyway. */
  end?: Visit;
  /** The listed URL that it leads to by permanent redirects alone. */
  successor?: string;
}

/** Asks the site, or the folder as its host would serve it, what became of the URLs that left its sitemaps. */
export class RemovedPages {
  readonly moves: Moves;
  readonly #urls = new UrlList();
  readonly #unchecked = new Counter();
  readonly #visitor: Visitor;
  /** Of requests over HTTP. A folder is asked about every URL, since that costs next to nothing. */
  readonly #limit: number;
  readonly #notSampled = new UrlIndex();
  readonly #unanswered = new UrlIndex();

  constructor(
    private readonly set: SitemapSet,
    private readonly checks: CheckRunner,
    private readonly settings: ChangeSettings,
  ) {
    this.#limit = checks.needs.has('moves') ? settings.removedLimit : 0;
    this.moves = new Moves(set.store);
    this.#visitor = new Visitor(set.access, { now: checks.now });
  }

  /** False when the run asks for no page, and so cannot tell a move from a loss. */
  get isAsking(): boolean {
    return this.#limit > 0;
  }

  /** Settles which of the removed URLs are asked for. Over HTTP, past the limit, that is a sample of every template. */
  choose(listRemoved: () => Iterable<Listing>): void {
    if (!this.isAsking) return;
    const { web } = this.set.access;
    const sizes = new Counter();
    for (const { href, template } of listRemoved()) if (web.reach(href) === 'http') sizes.add(template);
    const sample = sizes.total > this.#limit ? new Sample(sizes, this.#limit, 0) : undefined;
    for (const { href, template } of listRemoved()) {
      // Or the URLs of a section that is gone would be grouped under its parent.
      this.checks.templates.register(template);
      const reach = web.reach(href);
      if (!reach) this.#unchecked.add('this run does not read their host');
      else if (reach === 'folder' || (sample?.draw(template, href) ?? 1) > 0) this.#urls.add(href);
      else if (this.#notSampled.add(href)) this.#unchecked.add('beyond the sample (--sample all fetches them)');
    }
  }

  /** Once they are judged. A URL that the run has no way to ask for is lost, as it is to `lint`. */
  fateOf(href: string): Absence {
    if (!this.isAsking) return 'lost';
    if (this.moves.has(href)) return 'moved';
    if (this.#notSampled.has(href)) return 'not-sampled';
    return this.#unanswered.has(href) ? 'unanswered' : 'lost';
  }

  /** How to learn the fates that are unknown. */
  advise(): string {
    return this.#notSampled.size > 0 ? 'To ask them all, add --sample all. ' : '';
  }

  async judge(wasListed: (url: string) => boolean): Promise<void> {
    const { checks } = this;
    const { signal, onProgress } = this.settings.sitemaps;
    const total = this.#urls.size;
    const inFolder = this.set.access.web.routes.some(({ kind }) => kind === 'folder');
    if (total > 0 || (this.isAsking && inFolder)) checks.coverage.have('removed-pages');
    const judge = checks.judge('change');
    let done = 0;
    for (; done < total && !signal?.aborted; done += WINDOW) {
      onProgress?.({ stage: 'pages', done, total });
      const urls = [...this.#urls.values(done, done + WINDOW)];
      for (const { visit, end, successor } of await Promise.all(urls.map((url) => this.#trace(url)))) {
        if (hidesMove(end ?? visit)) this.#unanswered.add(visit.url);
        if (!isPage(visit)) this.#unchecked.add(visit.reason);
        else if (visit.status >= 500) this.#unchecked.add('the server answered with an error');
        else {
          judge({ kind: 'removed', page: visit, end });
          const disagreement = describeDisagreement(visit);
          if (disagreement) checks.findings.reporter('hosting/ambiguous')(disagreement);
          // A home page that was there all along succeeds nothing.
          if (successor !== undefined && !(this.#isHome(successor) && wasListed(successor)))
            this.moves.add(visit.url, successor);
        }
      }
      // Reading a folder never waits, so it must give signals their turn.
      await setImmediate();
    }
    for (const url of this.#urls.values(done)) this.#unanswered.add(url);
    for (const [reason, count] of this.#unchecked) {
      checks.coverage.havePartly('removed-pages', `${counted(count, 'removed URL')} went unchecked: ${reason}`);
    }
  }

  close(): void {
    this.#urls.close();
  }

  async #trace(url: string): Promise<Trace> {
    const visit = await this.#ask(url);
    const isListed = (href: string): boolean => this.set.store.find(href) >= 0;
    const steps = [visit];
    const { hops, end } = await fetchRedirects<Visit | undefined>(url, visit, redirectOf, async (to) => {
      if (isListed(to)) return undefined;
      steps.push(await this.#ask(to));
      return steps.at(-1);
    });
    return end ? { visit, end } : { visit, successor: steps.every(movesForGood) ? hops.at(-1) : undefined };
  }

  async #ask(url: string): Promise<Visit> {
    const isInFolder = this.set.access.web.reach(url) === 'folder';
    const visit = await (isInFolder ? this.#visitor.page(url) : this.#visitor.peek(url));
    if (!isPage(visit) || !visit.hosted?.fallback || !visit.shell) return visit;
    return { url, code: 'script-shell', reason: 'they get the script shell that any URL gets' };
  }

  #isHome(url: string): boolean {
    return this.set.sites.some(({ baseUrl }) => baseUrl === url);
  }
}

/** Whether it may redirect for all that the run knows. Googlebot sees no redirect behind robots.txt, or in a shell. */
function hidesMove(visit: Visit): boolean {
  if (isPage(visit)) return visit.status >= 500;
  return visit.code !== 'script-shell' && visit.code !== 'not-contactable' && EFFECT_OF[visit.code] !== 'reported';
}

/** Google takes a refresh without delay for a permanent redirect, too. */
function movesForGood(visit: Visit): boolean {
  return isPage(visit) && (isPermanent(visit.status) || visit.redirect?.isInstant === true);
}
