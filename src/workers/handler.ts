import { parentPort } from 'node:worker_threads';
import { messageOf } from '../model/errors.js';

/** A worker's first message has the settings. Each later one has a task, and gets a reply with the same id. */
export type WorkerRequest<Task> = { settings: unknown } | { id: number; task: Task };
export type WorkerReply<Answer> = { id: number } & ({ answer: Answer } | { error: Error });

/** Makes this thread or process a worker of a `Scheduler`. `start` is called once, with the scheduler's settings. */
export function serveTasks(start: (settings: never) => (task: never) => unknown): void {
  let settings: unknown;
  let work: ((task: never) => unknown) | undefined;
  const reply = (message: WorkerReply<unknown>): void => {
    if (parentPort) parentPort.postMessage(message);
    // A parent that has gone needs no answer, and no error in its terminal.
    else process.send?.(message, undefined, undefined, () => undefined);
  };
  const serve = async (id: number, task: never): Promise<void> => {
    try {
      work ??= start(settings as never);
      reply({ id, answer: await work(task) });
    } catch (error) {
      reply({ id, error: error instanceof Error ? error : new Error(messageOf(error)) });
    }
  };
  (parentPort ?? process).on('message', (request: WorkerRequest<never>) => {
    if ('settings' in request) settings = request.settings;
    else void serve(request.id, request.task);
  });
  if (parentPort) return;
  // Ctrl-C reaches the whole process group. The parent decides what becomes of the run.
  process.on('SIGINT', () => undefined);
  process.on('disconnect', () => process.exit());
}
