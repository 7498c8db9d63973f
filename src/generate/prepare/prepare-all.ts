import { setImmediate as nextTurn } from 'node:timers/promises';
import { packagePath } from '../../model/package-path.js';
import type { RecordBatch } from '../../records/batch.js';
import { SpareThreads } from '../../workers/spare-threads.js';
import type { GenerateSettings } from '../settings.js';
import { type PreparedBatch, Preparer } from './preparer.js';

/** An input of two batches is done before a worker would have started. */
const BATCHES_BEFORE_WORKERS = 3;
/** Enough that a worker is not left idle while the main thread does a batch of its own. */
const BATCHES_PER_WORKER = 3;

interface QueuedBatch {
  /** Its records only until it is prepared, so that they are freed while that is still cheap. */
  content: RecordBatch | PreparedBatch;
  /** Set for as long as a worker has the batch. */
  pending?: Promise<void>;
}

/** Prepares batches on `jobs` threads, this one included, and gives them back in their order. */
export async function* prepareAll(
  batches: AsyncIterable<RecordBatch>,
  settings: GenerateSettings,
  jobs: number,
): AsyncGenerator<PreparedBatch> {
  const preparer = new Preparer(settings);
  const queue: QueuedBatch[] = [];
  const script = packagePath('dist/generate/prepare/worker.cjs');
  const size = { threads: jobs - 1, roomEach: BATCHES_PER_WORKER };
  const threads = new SpareThreads<RecordBatch, PreparedBatch>(script, settings, size);
  const finish = async (queued: QueuedBatch): Promise<PreparedBatch> => {
    await queued.pending;
    return 'rowCount' in queued.content ? queued.content : preparer.prepare(queued.content);
  };
  try {
    for await (const batch of batches) {
      const queued: QueuedBatch = { content: batch };
      queue.push(queued);
      // The first batches wait until it is known whether workers are needed, so that those load in the meantime.
      if (threads.mayStart && queue.length < BATCHES_BEFORE_WORKERS) continue;
      threads.start();
      if (threads.reserve()) {
        queued.pending = threads.run(batch).then((prepared) => {
          queued.pending = undefined;
          if (prepared) queued.content = prepared;
        });
      } else {
        queued.content = preparer.prepare(batch);
        // Lets the workers' answers and Ctrl-C in, even when the source never waits.
        await nextTurn();
      }
      for (let next = queue[0]; next; next = queue[0]) {
        if (next.pending && queue.length <= 8 * jobs * BATCHES_PER_WORKER) break;
        queue.shift();
        yield await finish(next);
      }
    }
    for (const queued of queue) yield await finish(queued);
  } finally {
    await threads.close();
  }
}
