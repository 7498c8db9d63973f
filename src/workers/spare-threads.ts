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
  /** How many more items they can take. */
  #room = 0;

  constructor(
    private readonly script: string,
    private readonly settings: unknown,
    private readonly size: { threads: number; itemsEach: number },
  ) {
    this.mayStart = size.threads > 0;
  }

  /** They have room only once they are ready, so no work waits for that. */
  start(): void {
    if (!this.mayStart) return;
    this.mayStart = false;
    const { threads, itemsEach } = this.size;
    this.#pool = new WorkerPool(this.script, 'thread', threads, this.settings);
    this.#pool.warmUp().then(() => (this.#room = threads * itemsEach), printStackIfDebugging);
  }

  /** Takes the room for one item, if there is any. */
  reserve(): boolean {
    if (this.#room === 0) return false;
    this.#room--;
    return true;
  }

  /** Runs a task of reserved `items`, and hands over `buffers`. One that fails gives nothing, and keeps its room. */
  async run(task: Task, items = 1, buffers: ArrayBuffer[] = []): Promise<Answer | undefined> {
    try {
      const answer = await this.#pool?.run(task, buffers);
      this.#room += items;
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
