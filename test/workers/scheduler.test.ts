import { join } from 'node:path';
import { build } from 'rolldown';
import { afterEach, describe, expect, it, onTestFinished, vi } from 'vitest';
import { UsageError } from '../../src/model/errors.js';
import { Scheduler } from '../../src/workers/scheduler.js';
import { ROOT, sandbox } from '../support/sandbox.js';

const SCRIPT = `
import { serveTasks } from ${JSON.stringify(join(ROOT, 'src/workers/handler.ts'))};

serveTasks(({ factor }) => {
  let tasks = 0;
  return ({ number, fault }) => {
    if (fault === 'bug') (function faultyStep() { null.length; })();
    if (fault === 'exit') process.exit(7);
    return { product: number * factor, tasks: ++tasks };
  };
});`;

async function open(runtime, options = {}) {
  const box = sandbox();
  const script = box.path('worker.mjs');
  await build({ input: box.write('worker.js', SCRIPT), platform: 'node', output: { file: script } });
  const defaults = { script, runtime, settings: { factor: 3 }, jobs: 2, roomEach: 2, runHere: () => 'here' };
  const scheduler = new Scheduler({ ...defaults, ...options });
  onTestFinished(() => scheduler.close());
  return scheduler;
}

async function started(runtime, options) {
  const scheduler = await open(runtime, options);
  scheduler.start();
  return scheduler;
}

afterEach(() => {
  vi.restoreAllMocks();
  vi.unstubAllEnvs();
});

describe.each(['thread', 'process'])('a scheduler with one %s', (runtime) => {
  it('runs tasks here until it is started, and then starts its worker once', async () => {
    const scheduler = await open(runtime);
    expect([scheduler.hasRoom(), await scheduler.run({ number: 1 })]).toEqual([false, 'here']);
    scheduler.start();
    expect(await scheduler.run({ number: 2 })).toEqual({ product: 6, tasks: 1 });
    scheduler.start();
    expect(await scheduler.run({ number: 5 })).toEqual({ product: 15, tasks: 2 });
  });

  it('runs here what the worker has no room for', async () => {
    const scheduler = await started(runtime, { roomEach: 10 });
    const answers = [7, 4, 3].map((cost) => scheduler.run({ number: cost }, { cost }));
    expect(scheduler.hasRoom()).toBe(false);
    expect(await Promise.all(answers)).toEqual([{ product: 21, tasks: 1 }, 'here', { product: 9, tasks: 2 }]);
    expect([scheduler.hasRoom(10), scheduler.hasRoom(11)]).toEqual([true, false]);
  });

  it('runs here a task that throws in the worker, and shows the stack when debugging', async () => {
    vi.stubEnv('SITEMAPCTL_DEBUG', '1');
    const write = vi.spyOn(process.stderr, 'write').mockReturnValue(true);
    const scheduler = await started(runtime);
    expect(await scheduler.run({ fault: 'bug' })).toBe('here');
    expect(write).toHaveBeenCalledWith(expect.stringContaining('faultyStep'));
    expect(await scheduler.run({ number: 2 })).toEqual({ product: 6, tasks: 1 });
  });

  it('throws the error that a failed task gives here', async () => {
    const mistake = new UsageError('Give a number.');
    const scheduler = await started(runtime, { runHere: () => Promise.reject(mistake) });
    await expect(scheduler.run({ fault: 'bug' })).rejects.toBe(mistake);
  });

  it('runs everything here once the worker has died', async () => {
    const scheduler = await started(runtime);
    expect([await scheduler.run({ fault: 'exit' }), scheduler.hasRoom()]).toEqual(['here', false]);
  });

  it('runs a task here when the script does not load', async () => {
    const scheduler = await started(runtime, { script: sandbox().write('broken.cjs', 'process.exit(7)') });
    expect(await scheduler.run({ number: 2 })).toBe('here');
  });

  it('starts nothing after it is closed', async () => {
    const scheduler = await open(runtime);
    await scheduler.close();
    scheduler.start();
    expect([scheduler.workers, await scheduler.run({ number: 2 })]).toEqual([0, 'here']);
  });
});

it('gives a task to the worker with the most room', async () => {
  const scheduler = await started('thread', { jobs: 3 });
  const answers = await Promise.all([1, 2].map((number) => scheduler.run({ number })));
  expect(answers.map(({ tasks }) => tasks)).toEqual([1, 1]);
});

it('hands buffers to a thread, and says so when they are lost with it', async () => {
  const scheduler = await started('thread');
  const [first, second] = [new ArrayBuffer(8), new ArrayBuffer(8)];
  await scheduler.run({ number: 1, first }, { buffers: [first] });
  expect(first.byteLength).toBe(0);
  await expect(scheduler.run({ fault: 'exit', second }, { buffers: [second] })).rejects.toThrow('only copy');
});
