import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { expect, it } from 'vitest';
import { built, sandbox } from '../support/sandbox.js';
import { numbered, shop } from '../support/shop.js';
import { HAS_SIGNALS } from '../support/system.js';

it('takes headers from the config and the environment, and shows them nowhere', async () => {
  const site = await shop(['a']);
  const box = sandbox({ 'sitemapctl.config.json': JSON.stringify({ headers: { Authorization: 'Bearer ${TOKEN}' } }) });
  const { code, stdout, stderr } = await box.cli(['audit', site.url, '--header', 'X-Env: blue', '--format', 'json'], {
    env: { TOKEN: 'hush' },
  });
  expect([code, (stdout + stderr).includes('hush')]).toEqual([0, false]);
  expect(site.requests.at(-1).headers).toMatchObject({ authorization: 'Bearer hush', 'x-env': 'blue' });
  expect(stderr).toContain('Fetching 1 page');
});

it.runIf(HAS_SIGNALS)('writes the partial report on Ctrl-C, and exits 130', async () => {
  const site = await shop(numbered('p', 10));
  const box = sandbox();
  const child = spawn(
    process.execPath,
    [built('bin/run.js'), 'audit', site.url, '--concurrency', '1', '--format', 'json=out.json'],
    {
      cwd: box.dir,
      stdio: 'ignore',
    },
  );
  site.routes['/p5'] = () => void child.kill('SIGINT');
  expect((await once(child, 'exit'))[0]).toBe(130);
  expect(JSON.parse(box.read('out.json'))).toMatchObject({
    interrupted: true,
    verdict: 'incomplete',
    coverage: { pagesChecked: 5 },
  });
});

it.each([
  [['--sample', 'some'], 'whole number or all'],
  [['--rate', '0'], 'more than 0'],
  [['--shard', '0/2'], 'such as 2/8'],
])('refuses %j', async (flags, advice) => {
  const { code, stderr } = await sandbox().cli(['audit', '.', ...flags]);
  expect([code, stderr]).toEqual([2, expect.stringContaining(advice)]);
});
