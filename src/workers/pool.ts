import { UsageError } from '../model/errors.js';
import type { WorkerReply, WorkerRequest } from './handler.js';
import { type Runtime, RUNTIMES } from './runtimes.js';

/** Runs tasks on `size` threads or child processes. `script` calls `serveTasks`. */
export class WorkerPool<Task, Answer> {
  readonly #workers: PoolWorker<Task, Answer>[];
  readonly #start: () => PoolWorker<Task, Answer>;

  constructor(script: string, runtime: keyof typeof RUNTIMES, size: number, settings: unknown) {
    this.#start = () => new PoolWorker(RUNTIMES[runtime](script), settings);
    this.#workers = Array.from({ length: size }, this.#start);
  }

  /** Resolves once the workers have loaded their script, so that a task need not wait for that. */
  async warmUp(): Promise<void> {
    await Promise.all(this.#workers.map(({ ready }) => ready));
  }

  /**
   * A worker that dies rejects the tasks that it has. Another takes its place for later ones. A thread is handed the
   * task's `buffers`, instead of copies.
   */
  async run(task: Task, buffers?: ArrayBuffer[]): Promise<Answer> {
    const idlest = this.#workers.reduce((best, worker) => (worker.load < best.load ? worker : best));
    if (!idlest.isGone) return idlest.ask({ task }, buffers);
    return (this.#workers[this.#workers.indexOf(idlest)] = this.#start()).ask({ task }, buffers);
  }

  async close(): Promise<void> {
    await Promise.all(this.#workers.map((worker) => worker.stop()));
  }
}

class PoolWorker<Task, Answer> {
  readonly ready: Promise<unknown>;
  isGone = false;
  readonly #gone: Promise<void>;
  readonly #waiting = new Map<number, { resolve: (answer: Answer) => void; reject: (error: Error) => void }>();
  #lastId = 0;

  constructor(
    private readonly runtime: Runtime,
    settings: unknown,
  ) {
    this.#gone = new Promise((resolve) => {
      const end = (error: Error): void => {
        this.isGone = true;
        for (const { reject } of this.#waiting.values()) reject(error);
        this.#waiting.clear();
        resolve();
      };
      runtime.events
        .on('message', (reply: WorkerReply<Answer>) => this.#settle(reply))
        .on('error', end)
        .on('exit', (code: number | null, signal?: string) => end(new Error(`It exited with ${signal ?? code}`)));
    });
    this.ready = this.ask({ settings });
    // Its tasks fail with it, so nobody has to wait for this.
    this.ready.catch(() => undefined);
  }

  get load(): number {
    return this.#waiting.size;
  }

  ask(content: { settings: unknown } | { task: Task }, buffers?: ArrayBuffer[]): Promise<Answer> {
    return new Promise((resolve, reject) => {
      const request: WorkerRequest<Task> = { id: ++this.#lastId, ...content };
      this.runtime.send(request, buffers);
      this.#waiting.set(request.id, { resolve, reject });
    });
  }

  stop(): Promise<void> {
    this.runtime.stop();
    return this.#gone;
  }

  #settle(reply: WorkerReply<Answer>): void {
    const waiting = this.#waiting.get(reply.id);
    this.#waiting.delete(reply.id);
    if ('usageError' in reply) waiting?.reject(new UsageError(reply.usageError));
    else if ('error' in reply) waiting?.reject(reply.error);
    else waiting?.resolve(reply.answer as Answer);
  }
}
