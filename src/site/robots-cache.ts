import { LIMITS } from '../model/limits.js';
import type { RobotsFile } from '../model/robots.js';
import { parseRobots } from '../parse/robots.js';
import type { Web } from './web.js';

/** Each origin's robots.txt, asked for once. */
export class RobotsCache {
  readonly #pending = new Map<string, Promise<RobotsFile>>();
  readonly #settled = new Map<string, RobotsFile>();

  constructor(
    private readonly web: Web,
    private readonly staging: boolean,
  ) {}

  get(origin: string): Promise<RobotsFile> {
    let pending = this.#pending.get(origin);
    if (!pending) {
      pending = this.#fetch(origin).then((file) => this.set(origin, file));
      this.#pending.set(origin, pending);
    }
    return pending;
  }

  /** What `get` has already found. */
  peek(origin: string): RobotsFile | undefined {
    return this.#settled.get(origin);
  }

  set(origin: string, file: RobotsFile): RobotsFile {
    this.#settled.set(origin, file);
    this.#pending.set(origin, Promise.resolve(file));
    return file;
  }

  parse(location: string, bytes: Buffer): RobotsFile {
    const text = bytes.toString('utf8', 0, LIMITS.robotsBytes);
    return { state: 'read', location, text, robots: parseRobots(text, { staging: this.staging }) };
  }

  async #fetch(origin: string): Promise<RobotsFile> {
    const location = `${origin}/robots.txt`;
    const answer = await this.web.get(location, { maxBytes: LIMITS.robotsBytes, follow: true });
    if (answer.kind === 'unchecked') return { state: 'unchecked', location, reason: answer.reason, code: answer.code };
    if (answer.status >= 500) return { state: 'failing', location, status: answer.status };
    if (answer.status < 300) return this.parse(answer.url, answer.body);
    return { state: 'missing', location: answer.url };
  }
}
