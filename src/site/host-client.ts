import { noAnswer, type NoResponse } from './answer.js';
import type { Pacer } from './pacer.js';
import type { Exchange, Reply, Transport } from './transport.js';
import { diagnoseError, diagnoseReply, FIREWALL_REFUSAL, type Trouble } from './trouble.js';
import { HostHealth } from './host-health.js';

/** The most that one URL waits for `Retry-After`, all its tries together. */
const MAX_WAIT = 60_000;
const FIRST_BACKOFF = 250;
/** Once this many URLs in a row have failed with one status on a working host, further ones are not retried. */
const BROKEN_SECTION = 8;
/** After this many URLs in a row without an answer, the host is probed: a URL that has worked is requested again. */
const SUSPECT_AFTER = 4;
/**
 * For how long good probes keep the run on a host whose other URLs give no answer. It is limited because a cache may be
 * answering the probes, and each timeout is slow.
 */
const PATIENCE = 5 * 60_000;

const TRIES: Record<Trouble['kind'], number> = {
  throttled: 4,
  forbidden: 3,
  overloaded: 3,
  'server-error': 3,
  network: 3,
  timeout: 2,
  challenge: 1,
  unusable: 1,
};

/** A firewall refuses random requests until the pace is below its limit, so a good page may need more tries. */
const TRIES_BEHIND_FIREWALL = 6;

/** These statuses are a page's own fault, provided that its host is sound. */
const PAGE_FAULTS = new Set<Trouble['kind']>(['forbidden', 'overloaded', 'server-error']);

interface Timing {
  start: number;
  /** The milliseconds of the request in which this process was idle, and so was waiting for the server. */
  waited: number;
}

interface Failure extends Timing {
  end: number;
  /** Another request of ours was open at some time during it. */
  crowded?: boolean;
  trouble: Trouble;
  reply?: Reply;
}

type Attempt = Failure | (Timing & { trouble?: undefined; reply: Reply });

/** Asks one origin, with bounded retries, and decides whether a failure is the page's or the host's. */
export class HostClient {
  readonly #health = new HostHealth((exchange) => this.#probe(exchange));
  /** How many URLs in a row have failed with this status while the host was working. */
  #broken = { status: 0, count: 0 };
  /** When the present series of URLs without an answer began. */
  #unansweredSince: number | undefined;
  /** The host has given a 403 to a URL that it otherwise serves. */
  #hasFirewall = false;
  readonly #requests = { started: 0, ended: 0 };

  constructor(
    private readonly transport: Transport,
    private readonly pacer: Pacer,
    /** A clock that stands still while this process works, so that reading one sitemap does not make the next slow. */
    private readonly idleTime: () => number = () => performance.nodeTiming.idleTime,
  ) {}

  /** The caller holds one of the pacer's connections. */
  async get(exchange: Exchange): Promise<Reply | NoResponse> {
    const { pacer } = this;
    let first: Failure | undefined;
    let waited = 0;
    let hostFails = false;
    let slowed = false;
    const effort: NonNullable<Reply['effort']> = { failedWith: [], waited: 0 };
    for (let tries = 1; ; tries++) {
      const attempt = await this.#attempt(exchange);
      if (typeof attempt === 'string') return noAnswer(attempt);
      effort.waited = Math.max(effort.waited, attempt.waited);
      if (!attempt.trouble) {
        attempt.reply.effort = effort;
        if (first?.trouble.kind === 'forbidden') this.#meetFirewall(first.start);
        return this.#accept(exchange, attempt.reply, attempt.start);
      }
      first ??= attempt;
      if (attempt.reply && isServersOwn(attempt)) effort.failedWith.push(attempt.reply.status);
      const { kind, retryAfter = 0, reason } = attempt.trouble;
      const fault = PAGE_FAULTS.has(kind) ? attempt.reply : undefined;
      // With no good answer so far, there is no URL to probe, so a firewall cannot be told from a forbidden page.
      if (fault && kind === 'forbidden' && !this.#health.hasAnswered) return fault;
      const alike = fault?.status === this.#broken.status ? this.#broken.count : 0;
      const expected = alike >= BROKEN_SECTION;
      if (alike === 0 && showsStrain(kind, tries, pacer.failures)) slowed = pacer.slowDown(attempt.start) || slowed;

      waited += retryAfter;
      // Coming back sooner than asked would ignore the header, so a longer wait ends the tries.
      if (waited > MAX_WAIT) return this.#giveUp(first, attempt, `${reason} and asked for a wait of over a minute`);
      pacer.pause(retryAfter);
      if (fault && expected && !hostFails && (await this.#health.isWellSince(attempt.end))) return this.#blame(fault);

      if (tries >= this.#triesFor(kind, hostFails)) {
        if (!fault) return this.#giveUp(first, attempt, reason);
        if (hostFails) return this.#giveUp(first, attempt, describeHostFault(attempt.trouble));
        if (!this.#health.hasAnswered) {
          pacer.failed(first.start, reason);
          return fault;
        }
        // The page is at fault, so its answer was no sign of strain after all.
        if (slowed) pacer.speedUp();
        return this.#blame(fault);
      }
      await pacer.wait(attempt.end + FIRST_BACKOFF * 2 ** (tries - 1));
      // If the host answers another URL well between two failures of this page, even a short outage is ruled out.
      if (fault && tries > 1 && this.#health.hasAnswered) hostFails ||= !(await this.#health.isWellSince(attempt.end));
    }
  }

  /**
   * For a request that a rendered page makes. An API's errors say nothing about the host's pages, so none is counted.
   */
  async relay(exchange: Exchange): Promise<Reply | NoResponse> {
    for (let tries = 1; ; tries++) {
      const attempt = await this.#attempt(exchange);
      if (typeof attempt === 'string') return noAnswer(attempt);
      if (!attempt.trouble) {
        this.pacer.answered(attempt.start);
        return attempt.reply;
      }
      const { kind, reason, retryAfter = 0 } = attempt.trouble;
      if (attempt.reply && kind === 'forbidden') return attempt.reply;
      if (kind === 'throttled') this.pacer.slowDown(attempt.start);
      const mayWait = retryAfter * tries <= MAX_WAIT;
      if (mayWait) this.pacer.pause(retryAfter);
      // A POST may have had its effect.
      if (exchange.body || !mayWait || tries >= TRIES[kind]) return noAnswer(reason);
      await this.pacer.wait(attempt.end + FIRST_BACKOFF * 2 ** (tries - 1));
    }
  }

  /** Makes one request when the pace allows. Once the host has been given up, it returns the reason instead. */
  async #attempt(exchange: Exchange): Promise<Attempt | string> {
    await this.pacer.turn();
    const { stopped } = this.pacer;
    if (stopped !== undefined) return stopped;
    const requests = this.#requests;
    const [start, idle, endedBefore] = [performance.now(), this.idleTime(), requests.ended];
    requests.started++;
    try {
      const reply = await this.transport.send(exchange);
      const trouble = diagnoseReply(reply);
      const waited = this.idleTime() - idle;
      if (!trouble) return { start, waited, reply };
      return { start, waited, end: performance.now(), trouble, reply, crowded: requests.started - endedBefore > 1 };
    } catch (error) {
      const waited = this.idleTime() - idle;
      return this.pacer.stopped ?? { start, waited, end: performance.now(), trouble: diagnoseError(error) };
    } finally {
      requests.ended++;
    }
  }

  async #probe(exchange: Exchange): Promise<{ start: number; well: boolean }> {
    const attempt = await this.#attempt(exchange);
    if (typeof attempt === 'string') return { start: Infinity, well: false };
    const { start, trouble } = attempt;
    if (!trouble) this.pacer.answered(start);
    else if (trouble.kind === 'forbidden') this.#meetFirewall(start);
    else if (trouble.kind !== 'network') this.pacer.slowDown(start);
    return { start, well: !trouble };
  }

  #triesFor(kind: Trouble['kind'], hostFails: boolean): number {
    if (kind === 'forbidden' && this.#hasFirewall) return hostFails ? TRIES.throttled : TRIES_BEHIND_FIREWALL;
    return kind === 'timeout' && this.#unansweredSince !== undefined ? 1 : TRIES[kind];
  }

  #meetFirewall(start: number): void {
    this.#hasFirewall = true;
    this.#broken.count = 0;
    this.pacer.slowDown(start);
  }

  #accept(exchange: Exchange, reply: Reply, start: number): Reply {
    this.pacer.answered(start);
    this.#health.noteAnswer(exchange, reply, start);
    this.#broken.count = 0;
    this.#unansweredSince = undefined;
    return reply;
  }

  /** Accepts an error status as the page's own fault. */
  #blame(reply: Reply): Reply {
    const { status, count } = this.#broken;
    this.#broken = { status: reply.status, count: reply.status === status ? count + 1 : 1 };
    this.#unansweredSince = undefined;
    return reply;
  }

  /** Leaves a URL unchecked. It counts towards giving up the whole host, unless a probe shows that the host works. */
  async #giveUp(first: Failure, last: Failure, reason: string): Promise<NoResponse> {
    this.#broken.count = 0;
    this.#unansweredSince ??= first.start;
    // A host that throttles has asked to be left alone, whatever else it still serves.
    const excusable = last.trouble.kind !== 'throttled' && last.end - this.#unansweredSince < PATIENCE;
    const excused = excusable && this.pacer.failures >= SUSPECT_AFTER && (await this.#health.isWellSince(last.end));
    if (!excused) this.pacer.failed(first.start, reason);
    return noAnswer(reason);
  }
}

/** Whether an error status cannot be put down to our pace. nginx answers 503 to requests that come too close together. */
function isServersOwn({ trouble: { kind }, crowded }: Failure): boolean {
  return kind === 'server-error' || kind === 'timeout' || (kind === 'overloaded' && !crowded);
}

function describeHostFault({ kind, reason }: Trouble): string {
  return kind === 'forbidden' ? FIREWALL_REFUSAL : `${reason} and failed for a URL that had worked before`;
}

/** Whether to slow down. One broken page, however often it is tried, says little about its server. */
function showsStrain(kind: Trouble['kind'], tries: number, failures: number): boolean {
  if (kind === 'throttled') return true;
  if (tries > 1) return false;
  return kind === 'overloaded' || kind === 'timeout' || (kind === 'server-error' && failures >= 3);
}
