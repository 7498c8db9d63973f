import { printStackIfDebugging } from '../model/errors.js';
import { WorkerPool } from './pool.js';

/**
 * Threads that take a share of some work once it proves large. The caller does whatever they have no room for. It also
 * redoes what they fail at, and so meets the same error if the input is the cause.
 */
export class SpareThreads<Task, Answer> {
  /** False once they have been started or closed, or if there are to be none. */
  mayStart: boolean;
  #pool: WorkerPool<Task, Answer> | undefined;
  /** How much more they can take, in the caller's own unit. */
  #room = 0;

  constructor(
    private readonly script: string,
    private readonly settings: unknown,
    private readonly size: { threads: number; roomEach: number },
  ) {
    this.mayStart = size.threads > 0;
  }

  /** They have room only once they are ready, so no work waits for that. */
  start(): void {
    if (!this.mayStart) return;
    this.mayStart = false;
    const { threads, roomEach } = this.size;
    this.#pool = new WorkerPool(this.script, 'thread', threads, this.settings);
    this.#pool.warmUp().then(() => (this.#room = threads * roomEach), printStackIfDebugging);
  }

  /** Takes some room, if there is that much. */
  reserve(room = 1): boolean {
    if (room > this.#room) return false;
    this.#room -= room;
    return true;
  }

  /** Runs a task for which `room` is reserved, and hands over `buffers`. One that fails gives nothing, and keeps its room. */
  async run(task: Task, room = 1, buffers: ArrayBuffer[] = []): Promise<Answer | undefined> {
    try {
      const answer = await this.#pool?.run(task, buffers);
      this.#room += room;
      return answer;
    } catch (error) {
      printStackIfDebugging(error);
      return undefined;
    }
  }

  async close(): Promise<void> {
    const pool = this.#pool;
    // Work may still arrive after this, and a task would start a thread again.
    [this.#pool, this.mayStart] = [undefined, false];
    await pool?.close();
  }
}
