import { setImmediate as nextTurn } from 'node:timers/promises';
import type { RecordBatch } from '../../records/batch.js';
import { Scheduler } from '../../workers/scheduler.js';
import type { GenerateSettings } from '../settings.js';
import { type PreparedBatch, Preparer } from './preparer.js';

/** An input of two batches is done before a worker would have started. */
const BATCHES_BEFORE_WORKERS = 3;
/** Enough that a worker is not left idle while the main thread does a batch of its own. */
const BATCHES_PER_WORKER = 3;
/** Finished batches wait in memory for an earlier one that a worker still has. This limits how many. */
const QUEUED_PER_JOB = 24;

/** Prepares batches on `jobs` threads, this one included, and gives them back in their order. */
export async function* prepareAll(
  batches: AsyncIterable<RecordBatch>,
  settings: GenerateSettings,
  jobs: number,
): AsyncGenerator<PreparedBatch> {
  const preparer = new Preparer(settings);
  const scheduler = new Scheduler({
    script: 'dist/generate/prepare/worker.cjs',
    runtime: 'thread',
    settings,
    jobs,
    roomEach: BATCHES_PER_WORKER,
    runHere: (batch: RecordBatch) => preparer.prepare(batch),
  });
  const queue: { prepared: Promise<PreparedBatch>; isSettled: boolean }[] = [];
  let count = 0;
  try {
    for await (const batch of batches) {
      if (++count === BATCHES_BEFORE_WORKERS) scheduler.start();
      const queued = { prepared: scheduler.run(batch), isSettled: false };
      const settle = (): void => void (queued.isSettled = true);
      queued.prepared.then(settle, settle);
      queue.push(queued);
      // Lets the workers' answers and Ctrl-C in, even when the source never waits.
      await nextTurn();
      for (let next = queue[0]; next && (next.isSettled || queue.length > jobs * QUEUED_PER_JOB); next = queue[0]) {
        queue.shift();
        yield await next.prepared;
      }
    }
    for (const { prepared } of queue) yield await prepared;
  } finally {
    await scheduler.close();
  }
}
