import { type ComparedUrl, toChange } from '../changes/compare.js';
import { Counter } from '../model/counter.js';
import { UsageError } from '../model/errors.js';
import { isPrivateHost } from '../model/hosts.js';
import { hasBrokenLogin, MASK, maskUrl } from '../model/masked-url.js';
import type { Submission } from '../model/submission.js';
import { folderOf, parseAddress } from '../model/url.js';
import { quote } from '../model/wording.js';
import { DEFAULTS } from '../options/definitions.js';
import type { Hooks, IndexNowOptions } from '../options/types.js';
import { brokenLoginError } from '../site/url-map.js';
import { BATCH_SIZE, type Channel, KEY_SYNTAX, notify } from './indexnow.js';

type Options = IndexNowOptions & Hooks & { dryRun?: boolean; maxExamples?: number };

/** Gathers changed URLs by host, and posts each batch when it is full. */
export class Batcher {
  readonly #options: Options;
  readonly #channel: Channel;
  readonly #pending = new Map<string, string[]>();
  /** Why no more is sent for an origin. */
  readonly #stoppedOrigins = new Map<string, string>();
  #endpointIsDown = false;
  readonly #unsent = new Counter();
  readonly #submission: Submission;

  constructor(options: Options) {
    const { key, keyLocation, endpoint = DEFAULTS.endpoint, dryRun = false, fetch, signal } = options;
    if (key === undefined && !dryRun) throw new UsageError('Give the IndexNow key with --key, or in INDEXNOW_KEY.');
    if (key !== undefined && !KEY_SYNTAX.test(key)) {
      throw new UsageError('An IndexNow key has 8 to 128 characters, all of them letters, digits or dashes.');
    }
    if (keyLocation !== undefined && !keyLocation.startsWith('/') && !parseAddress(keyLocation)) {
      throw new UsageError('--key-location takes the URL of the key file, or its path, starting with a slash.');
    }
    if (hasBrokenLogin(endpoint)) throw brokenLoginError(endpoint);
    if (!parseAddress(endpoint)) throw new UsageError(`--endpoint takes a URL, not ${quote(maskUrl(endpoint))}.`);
    this.#options = options;
    this.#channel = { endpoint, fetch, signal };
    const counts = { added: 0, modified: 0, removed: 0 };
    this.#submission = {
      version: 1,
      verdict: 'pass',
      dryRun,
      endpoint: maskUrl(endpoint),
      ...counts,
      examples: [],
      batches: [],
      unsent: [],
    };
  }

  async send(urls: Iterable<ComparedUrl>): Promise<Submission> {
    const submission = this.#submission;
    const { maxExamples = DEFAULTS.maxExamples } = this.#options;
    for (const compared of urls) {
      const { state, listing } = compared;
      if (state === 'same') continue;
      const example = submission[state]++ < maxExamples && toChange(compared);
      if (example) submission.examples.push(example);

      const { origin, href } = listing;
      if (href.includes(`=${MASK}`)) {
        this.#unsent.add('they hold the token of a target');
        continue;
      }
      if (!this.#keyCovers(href, origin)) {
        this.#unsent.add('they are outside the folder of --key-location');
        continue;
      }
      let batch = this.#pending.get(origin);
      if (!batch) this.#pending.set(origin, (batch = []));
      if (batch.push(structuredClone(href)) === BATCH_SIZE) await this.#post(origin, batch.splice(0));
    }
    for (const [origin, batch] of this.#pending) if (batch.length > 0) await this.#post(origin, batch);

    submission.unsent = [...this.#unsent].map(([reason, count]) => ({ reason, count }));
    if (submission.verdict === 'pass' && submission.unsent.length > 0) submission.verdict = 'fail';
    return submission;
  }

  #keyFileOf(origin: string): string | undefined {
    const { keyLocation } = this.#options;
    return keyLocation?.startsWith('/') ? origin + keyLocation : keyLocation;
  }

  #keyCovers(href: string, origin: string): boolean {
    const keyFile = this.#keyFileOf(origin);
    return keyFile === undefined || href.startsWith(folderOf(keyFile));
  }

  async #post(origin: string, urlList: string[]): Promise<void> {
    const submission = this.#submission;
    const { host } = new URL(origin);
    const obstacle = this.#obstacleFor(origin);
    if (obstacle) this.#unsent.add(obstacle, urlList.length);
    else if (submission.dryRun) submission.batches.push({ host, urls: urlList.length, outcome: 'planned' });
    else {
      const notification = { host, key: this.#options.key ?? '', keyLocation: this.#keyFileOf(origin), urlList };
      const { isVerifying, ...reply } = await notify(notification, this.#channel);
      submission.batches.push({ host, urls: urlList.length, ...reply });
      if (isVerifying) {
        if (submission.verdict === 'pass') submission.verdict = 'incomplete';
        this.#stoppedOrigins.set(origin, 'the key of their host is still being verified');
      } else if (reply.outcome === 'failed') {
        submission.verdict = 'incomplete';
        this.#endpointIsDown = true;
      } else if (reply.outcome === 'refused') {
        submission.verdict = 'fail';
        this.#stoppedOrigins.set(origin, 'an earlier batch of their host was refused');
      }
    }
  }

  #obstacleFor(origin: string): string | undefined {
    const isPrivate = (url: string): boolean => isPrivateHost(new URL(url).hostname);
    if (isPrivate(origin) && !isPrivate(this.#channel.endpoint)) return 'they are on a private host';
    if (this.#endpointIsDown) return 'the endpoint was busy or down';
    return this.#stoppedOrigins.get(origin);
  }
}
