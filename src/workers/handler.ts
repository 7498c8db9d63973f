import { parentPort } from 'node:worker_threads';
import { messageOf, UsageError } from '../model/errors.js';

/** A worker's first message has the settings, and no task. Its reply to that says that it is ready. */
export type WorkerRequest<Task> = { id: number } & ({ settings: unknown } | { task: Task });

/** An error's class does not survive the journey from a worker, so a user's mistake goes back as its message. */
export type WorkerReply<Answer> = { id: number } & ({ answer?: Answer } | { usageError: string } | { error: Error });

/**
 * Makes this thread or process a worker of a `WorkerPool`. `start` is called once, with the pool's settings. A thread
 * hands over the buffers that `listBuffers` finds in an answer, instead of copying them.
 */
export function serveTasks<Answer>(
  start: (settings: never) => (task: never) => Answer | Promise<Answer>,
  listBuffers: (answer: Answer) => ArrayBuffer[] = () => [],
): void {
  let work: ((task: never) => Answer | Promise<Answer>) | undefined;
  const reply = (message: WorkerReply<Answer>, buffers: ArrayBuffer[] = []): void => {
    if (parentPort) parentPort.postMessage(message, buffers);
    // A parent that has gone needs no answer, and no error in its terminal.
    else process.send?.(message, undefined, undefined, () => undefined);
  };
  const serve = async (request: WorkerRequest<never>): Promise<void> => {
    const { id } = request;
    try {
      if ('settings' in request) {
        work = start(request.settings as never);
        reply({ id });
        return;
      }
      if (!work) throw new Error('The worker did not start.');
      const answer = await work(request.task);
      reply({ id, answer }, listBuffers(answer));
    } catch (error) {
      if (error instanceof UsageError) reply({ id, usageError: error.message });
      else reply({ id, error: error instanceof Error ? error : new Error(messageOf(error)) });
    }
  };
  (parentPort ?? process).on('message', (request: WorkerRequest<never>) => void serve(request));
  if (parentPort) return;
  // Ctrl-C reaches the whole process group. The parent decides what becomes of the run.
  process.on('SIGINT', () => undefined);
  process.on('disconnect', () => process.exit());
}
