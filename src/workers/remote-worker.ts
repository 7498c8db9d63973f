import { fork } from 'node:child_process';
import type { EventEmitter } from 'node:events';
import { Worker } from 'node:worker_threads';
import { packagePath } from '../model/package-path.js';
import type { WorkerReply, WorkerRequest } from './handler.js';

export interface WorkerScript {
  /** A file that calls `serveTasks`, from the root of this package. */
  script: string;
  runtime: 'thread' | 'process';
  /** Copied to each worker, so it can hold no functions. */
  settings: unknown;
}

/** What a thread and a child process have in common. */
interface Channel {
  /** Emits `message`, `error` and `exit`. */
  events: EventEmitter;
  send: (request: WorkerRequest<unknown>, buffers?: ArrayBuffer[]) => void;
  stop: () => void;
}

/** One thread or child process, as the thread that started it sees it. */
export class RemoteWorker<Task, Answer> {
  isAlive = true;
  readonly #channel: Channel;
  readonly #ended: Promise<void>;
  readonly #waiting = new Map<number, { resolve: (answer: Answer) => void; reject: (error: Error) => void }>();
  #lastId = 0;

  constructor({ script, runtime, settings }: WorkerScript) {
    const path = packagePath(script);
    this.#channel = runtime === 'thread' ? startThread(path) : startProcess(path);
    this.#ended = new Promise((resolve) => {
      const end = (error: Error): void => {
        this.isAlive = false;
        for (const { reject } of this.#waiting.values()) reject(error);
        this.#waiting.clear();
        resolve();
      };
      this.#channel.events
        .on('message', (reply: WorkerReply<Answer>) => this.#settle(reply))
        .on('error', end)
        .on('exit', (code: number | null, signal?: string) => end(new Error(`A worker exited with ${signal ?? code}`)));
    });
    try {
      this.#channel.send({ settings });
    } catch (error) {
      // Left running, it would keep the program from ending.
      this.#channel.stop();
      throw error;
    }
  }

  /** Rejects if the task throws or the worker dies. */
  run(task: Task, buffers?: ArrayBuffer[]): Promise<Answer> {
    return new Promise((resolve, reject) => {
      const id = ++this.#lastId;
      this.#channel.send({ id, task }, buffers);
      this.#waiting.set(id, { resolve, reject });
    });
  }

  stop(): Promise<void> {
    this.isAlive = false;
    this.#channel.stop();
    return this.#ended;
  }

  #settle(reply: WorkerReply<Answer>): void {
    const waiting = this.#waiting.get(reply.id);
    this.#waiting.delete(reply.id);
    if ('error' in reply) waiting?.reject(reply.error);
    else waiting?.resolve(reply.answer);
  }
}

function startThread(script: string): Channel {
  // The program's own flags, such as --inspect or --input-type, are not meant for this script.
  const thread = new Worker(script, { execArgv: [], resourceLimits: { maxYoungGenerationSizeMb: 24 } });
  return {
    events: thread,
    send: (request, buffers) => thread.postMessage(request, buffers),
    stop: () => void thread.terminate(),
  };
}

function startProcess(script: string): Channel {
  const child = fork(script, {
    serialization: 'advanced',
    stdio: ['ignore', 'ignore', 'inherit', 'ipc'],
    // A worker contacts nothing, and reading certificates takes longer than the rest of Node's start.
    env: { ...process.env, NODE_EXTRA_CA_CERTS: undefined },
    // The cores are all busy, so the garbage collector's own threads would only contend for them.
    execArgv: ['--single-threaded-gc'],
  });
  return { events: child, send: (request) => child.send(request), stop: () => child.kill('SIGKILL') };
}
