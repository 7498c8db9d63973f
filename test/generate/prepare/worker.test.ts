import { expect, onTestFinished, test } from 'vitest';
import { resolveLayout } from '../../../src/catalog/layout.js';
import { Preparer } from '../../../src/generate/prepare/preparer.js';
import { RemoteWorker } from '../../../src/workers/remote-worker.js';
import { NOW, UK } from '../../support/suite.js';

// The main thread redoes whatever a worker fails at, so a broken worker would otherwise only make `generate` slow.
test('a worker thread prepares a batch as the main thread does', async () => {
  const sites = [{ id: '', baseUrl: UK }];
  const settings = { now: Date.parse(NOW), layout: resolveLayout('flat'), checks: {}, sites, namedOrigins: [] };
  const batch = { file: 'records', items: [{ value: { url: '/a', images: ['/a.jpg'] } }, { value: { url: '/b' } }] };
  const worker = new RemoteWorker({
    script: 'dist/generate/prepare/worker.cjs',
    runtime: 'thread',
    settings,
  });
  onTestFinished(() => worker.stop());

  const [theirs, ours] = [await worker.run(batch), new Preparer(settings).prepare(batch)];
  expect(Buffer.from(theirs.xml).toString()).toContain(`<image:loc>${UK}a.jpg</image:loc>`);
  expect([theirs.xml, theirs.numbers, theirs.traits]).toEqual([ours.xml, ours.numbers, ours.traits]);
});
