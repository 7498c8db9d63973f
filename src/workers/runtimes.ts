import { fork } from 'node:child_process';
import type { EventEmitter } from 'node:events';
import { Worker } from 'node:worker_threads';

/** A running script, whether it is a thread or a process. */
export interface Runtime {
  /** Emits `message`, `error` and `exit`. */
  events: EventEmitter;
  send: (message: object, buffers?: ArrayBuffer[]) => void;
  stop: () => void;
}

function startThread(script: string): Runtime {
  // The program's own flags, such as --inspect or --input-type, are not meant for this script.
  const thread = new Worker(script, { execArgv: [], resourceLimits: { maxYoungGenerationSizeMb: 24 } });
  return {
    events: thread,
    send: (message, buffers) => thread.postMessage(message, buffers),
    stop: () => void thread.terminate(),
  };
}

function startProcess(script: string): Runtime {
  const child = fork(script, {
    serialization: 'advanced',
    stdio: ['ignore', 'ignore', 'inherit', 'ipc'],
    // A worker contacts nothing, and reading certificates takes longer than the rest of Node's start.
    env: { ...process.env, NODE_EXTRA_CA_CERTS: undefined },
    // The cores are all busy, so the collector's own threads would only contend for them.
    execArgv: ['--single-threaded-gc'],
  });
  return { events: child, send: (message) => child.send(message), stop: () => child.kill('SIGKILL') };
}

export const RUNTIMES = { thread: startThread, process: startProcess };
