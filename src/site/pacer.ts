import { setMaxListeners } from 'node:events';
import { setTimeout as sleep } from 'node:timers/promises';

export interface Pace {
  connections: number;
  /** Requests a second; `Infinity` for no limit. */
  rate: number;
}

const MAX_SLOWDOWN = 64;
/** Slowing down multiplies the milliseconds between requests. Where there is no rate limit, it multiplies these. */
const LEAST_GAP = 10;
const MOST_ADDED_GAP = 1000;
/** The run leaves a host after this many URLs in a row have failed, or after fewer that took long to fail. */
const STOP = { urls: 20, slowUrls: 8, milliseconds: 15_000 };

/** Keeps the requests to one server within its pace, slows down when it struggles and stops when it fails. */
export class Pacer {
  /** Why no more requests are made. */
  stopped: string | undefined;
  /** URLs in a row that got no usable answer. */
  failures = 0;
  #failingSince: number | undefined;
  #active = 0;
  readonly #waiting: (() => void)[] = [];
  readonly #stopping = new AbortController();
  #lastStart = -Infinity;
  #pausedUntil = 0;
  #slowdown = 1;
  #slowedAt = -Infinity;
  #answers = 0;
  #usualLatency = 0;
  #slowAnswers = 0;

  constructor(readonly pace: Pace) {
    setMaxListeners(0, this.#stopping.signal);
  }

  /** Takes a connection, first come first served. A URL keeps it through its retries, which holds the others back. */
  async enter(): Promise<void> {
    if (this.#waiting.length === 0 && this.#hasRoom()) this.#active++;
    else await new Promise<void>((resolve) => this.#waiting.push(resolve));
  }

  leave(): void {
    this.#active--;
    this.#admit();
  }

  /** Resolves when a request may start, or when the host is given up. */
  async turn(): Promise<void> {
    while (this.stopped === undefined) {
      const now = performance.now();
      const gap = this.#gap();
      const due = Math.max(this.#lastStart + gap, this.#pausedUntil);
      if (due <= now) {
        // Timers fire a little late; counting from when the request was due keeps the rate true.
        this.#lastStart = now - due < Math.min(gap, 5) ? due : now;
        return;
      }
      await this.wait(due);
    }
  }

  /** Resolves at `time`, or when the host is given up. */
  async wait(time: number): Promise<void> {
    const milliseconds = Math.max(0, Math.ceil(time - performance.now()));
    await sleep(milliseconds, undefined, { signal: this.#stopping.signal }).catch(() => undefined);
  }

  /** Notes a usable answer to a request that started at `start`. */
  answered(start: number): void {
    this.failures = 0;
    this.#failingSince = undefined;
    const latency = performance.now() - start;
    this.#answers++;
    this.#usualLatency += (latency - this.#usualLatency) / Math.min(this.#answers, 50);
    // One slow answer is a cache miss; several in a row are the server.
    this.#slowAnswers = latency > 2 * this.#usualLatency + 100 ? this.#slowAnswers + 1 : 0;
    if (this.#slowAnswers >= 4) this.slowDown(start);
    else this.#slowdown = Math.max(1, this.#slowdown * 0.93);
  }

  /**
   * Halves the pace because of a request that began at `start`. If that was before the last halving, the request tells
   * nothing new, so the pace stays and this returns false.
   */
  slowDown(start: number): boolean {
    if (start < this.#slowedAt) return false;
    this.#slowedAt = performance.now();
    this.#slowdown = Math.min(MAX_SLOWDOWN, this.#slowdown * 2);
    return true;
  }

  /** Takes back one halving. */
  speedUp(): void {
    this.#slowdown = Math.max(1, this.#slowdown / 2);
  }

  pause(milliseconds: number): void {
    this.#pausedUntil = Math.max(this.#pausedUntil, performance.now() + milliseconds);
  }

  /** Notes a URL whose every try, from `start` on, has failed. */
  failed(start: number, reason: string): void {
    this.failures++;
    this.#failingSince ??= start;
    const long = performance.now() - this.#failingSince > STOP.milliseconds;
    if (this.failures >= (long ? STOP.slowUrls : STOP.urls)) {
      this.stop(`the run left the host alone after a series of failures: ${reason}`);
    }
  }

  stop(reason: string): void {
    this.stopped ??= reason;
    this.#stopping.abort();
    this.#admit();
  }

  #gap(): number {
    const usual = 1000 / this.pace.rate;
    return usual + Math.min(MOST_ADDED_GAP, Math.max(usual, LEAST_GAP) * (this.#slowdown - 1));
  }

  #hasRoom(): boolean {
    return this.stopped !== undefined || this.#active < this.pace.connections / this.#slowdown;
  }

  #admit(): void {
    while (this.#waiting.length > 0 && this.#hasRoom()) {
      this.#active++;
      this.#waiting.shift()?.();
    }
  }
}
