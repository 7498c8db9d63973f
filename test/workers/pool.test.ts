import { build } from 'rolldown';
import { describe, expect, it, onTestFinished } from 'vitest';
import { UsageError } from '../../src/model/errors.js';
import { WorkerPool } from '../../src/workers/pool.js';
import { ROOT, sandbox } from '../support/sandbox.js';

const SCRIPT = `
import { UsageError } from '${ROOT}/src/model/errors.ts';
import { serveTasks } from '${ROOT}/src/workers/handler.ts';

serveTasks(({ factor }) => {
  let tasks = 0;
  return (task) => {
    if (task === 'mistake') throw new UsageError('Give a number.');
    if (task === 'bug') (function faultyStep() { null.length; })();
    if (task === 'crash') return new Promise(() => setImmediate(() => { throw new Error('Crashed'); }));
    return { product: task * factor, tasks: ++tasks };
  };
});`;

describe.each(['thread', 'process'])('a pool with one %s', (runtime) => {
  async function openPool() {
    const box = sandbox();
    const file = box.path('worker.mjs');
    await build({ input: box.write('worker.js', SCRIPT), platform: 'node', output: { file } });
    const pool = new WorkerPool(file, runtime, 1, { factor: 3 });
    onTestFinished(() => pool.close());
    return pool;
  }

  it('starts its worker once, with the settings', async () => {
    const pool = await openPool();
    await pool.warmUp();
    expect([await pool.run(2), await pool.run(5)]).toEqual([
      { product: 6, tasks: 1 },
      { product: 15, tasks: 2 },
    ]);
  });

  it("passes on a user's mistake as one", async () => {
    await expect((await openPool()).run('mistake')).rejects.toStrictEqual(new UsageError('Give a number.'));
  });

  it('keeps the stack of a bug', async () => {
    const error = await (await openPool()).run('bug').catch((thrown) => thrown);
    expect([error instanceof Error, error.stack]).toEqual([true, expect.stringContaining('faultyStep')]);
  });

  it('rejects the task of a worker that dies, and starts another', async () => {
    const pool = await openPool();
    await expect(pool.run('crash')).rejects.toThrow(/Crashed|exit/);
    expect(await pool.run(2)).toEqual({ product: 6, tasks: 1 });
  });

  it('rejects a task when the script cannot be loaded', async () => {
    const pool = new WorkerPool(sandbox().write('broken.cjs', 'process.exit(7)'), runtime, 1, {});
    onTestFinished(() => pool.close());
    await expect(pool.run(2)).rejects.toThrow(/exited with 7|EPIPE/);
  });
});
