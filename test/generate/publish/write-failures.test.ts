import { existsSync, readdirSync } from 'node:fs';
import { describe, expect, it, onTestFinished, vi } from 'vitest';
import { Spool, TEMP_VARIABLE } from '../../../src/store/spool.js';
import { UK, workshop } from '../../support/suite.js';

const RECORDS = [{ url: '/a' }];

it.each([
  [['--out', 's3://bucket/path'], '--out takes a local folder, not a URL (s3://…)'],
  [['--out', 'deploy@shop.example:/srv/www'], '--out takes a local folder, not one on another host'],
  [['--out', '-'], 'cannot write to standard output'],
  [['--out', 'out', '--hreflang-map', 'gs://bucket/map.json'], '--hreflang-map takes a local file'],
])('refuses %j, and makes nothing', async (flags, message) => {
  const shop = workshop();
  const run = await shop.cli(['generate', ...flags], { stdin: UK });
  expect([run.code, run.stderr, readdirSync(shop.dir)]).toEqual([2, expect.stringContaining(message), []]);
});

describe.runIf(existsSync('/dev/full'))('a summary that cannot be written', () => {
  const args = ['generate', '--out', 'out', '--format', 'text=/dev/full', '--format', 'json=result.json'];

  it('does not fail a run that has published, or stop its other summaries', async () => {
    const shop = workshop();
    expect(await shop.cli(args, { stdin: UK })).toMatchObject({
      code: 0,
      stderr: expect.stringMatching(/\/dev\/full[^]*The sitemaps were published to out/),
    });
    expect([shop.paths(), JSON.parse(shop.read('result.json')).published]).toEqual([['/'], true]);
  });

  it('fails a dry run, which has nothing else to give', async () => {
    expect((await workshop().cli([...args, '--dry-run'], { stdin: UK })).code).toBe(2);
  });
});

it('names a hreflang map that cannot be written, and publishes nothing', async () => {
  const shop = workshop({ file: '' });
  const hreflangMap = shop.path('file/maps/map.json');
  await expect(shop.generate(RECORDS, { hreflangMap })).rejects.toThrow(
    `Cannot write the hreflang map to ${hreflangMap}: a part of the path is a file (ENOTDIR). Give --hreflang-map another path. Nothing was published.`,
  );
  expect(shop.list()).toEqual([]);
});

it('names the temporary folder when a dry run or a spool cannot write to it', async () => {
  const shop = workshop();
  const missing = shop.path('missing');
  vi.stubEnv(TEMP_VARIABLE, missing);
  onTestFinished(() => vi.unstubAllEnvs());
  const message = new RegExp(`to .*missing: its folder does not exist.*Set ${TEMP_VARIABLE} `);
  await expect(shop.generate(RECORDS, { dryRun: true })).rejects.toThrow(message);
  expect(() => new Spool().append(Buffer.from('abc'))).toThrow(message);
});
