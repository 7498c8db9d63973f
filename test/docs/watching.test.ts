import { execFile } from 'node:child_process';
import { chmodSync, cpSync, existsSync } from 'node:fs';
import { text as readText } from 'node:stream/consumers';
import { describe, expect, it } from 'vitest';
import { parse } from 'yaml';
import { url, urlset } from '../../src/checks/example.js';
import { findProgram } from '../support/programs.js';
import { built, sandbox } from '../support/sandbox.js';
import { serve } from '../support/server.js';
import { numbered, shop, UK } from '../support/shop.js';
import { blocksOf, textOf } from './blocks.js';
import { guide } from './guide.js';

const block = (language) => blocksOf('docs/watching.md').find((one) => one.language === language).body;
const canRun = process.platform === 'linux' && findProgram('jq') && findProgram('curl');

const shell = (command, options) =>
  new Promise((resolve) =>
    execFile('sh', ['-e', '-c', command], options, (error, stdout, stderr) =>
      resolve({ code: error?.code ?? 0, output: stdout + stderr }),
    ),
  );

/** A served shop and a chat's webhook. */
async function watchedShop() {
  const site = await shop(numbered('p/', 20), UK);
  const posts = [];
  const hook = async (request) => {
    posts.push(JSON.parse(await readText(request)));
    return 'ok';
  };
  const chat = await serve({ '/hook': hook });
  let day = 0;
  /** Puts the script into a folder, with a sitemapctl that reads the shop from loopback, a day later each time. */
  const install = (box, folder, script = block('bash')) => {
    const settings = `--map ${UK}=${site.url} --now 2026-06-${String(++day).padStart(2, '0')}T03:17:00Z`;
    const wrapper = `#!/bin/sh\nexec '${process.execPath}' '${built('bin/run.js')}' "$@" ${settings}\n`;
    chmodSync(box.write(`${folder}/watch.sh`, script), 0o755);
    chmodSync(box.write(`${folder}/node_modules/.bin/sitemapctl`, wrapper), 0o755);
  };
  return { site, chat, hook, webhook: `${chat.url}hook`, install, takePosts: () => posts.splice(0) };
}

/** Gives the function that runs the crontab's job once. */
async function cronJob(script = undefined) {
  const [watched, box] = [await watchedShop(), sandbox()];
  const lines = block('crontab').trim().split('\n');
  const variables = Object.fromEntries(lines.slice(0, -1).map((line) => line.split('=')));
  const command = lines.at(-1).split(' ').at(-1).replace('/opt', box.dir);
  const env = { ...variables, PATH: process.env.PATH, WEBHOOK_URL: watched.webhook };
  const night = async (flags = '') => {
    watched.install(box, 'watch', script);
    return { ...(await shell(`${command} ${flags}`, { env, cwd: box.dir })), posts: watched.takePosts() };
  };
  return { ...watched, box, night };
}

describe.skipIf(!canRun)('the nightly job of docs/watching.md', { timeout: 120_000 }, () => {
  it('can be set up from an empty folder', async () => {
    const { site, webhook, takePosts } = await watchedShop();
    delete site.routes['/p/1'];
    const reader = guide('docs/watching.md', { [UK]: site });
    reader.env.WEBHOOK_URL = webhook;
    await reader.finish();
    expect(takePosts()).toEqual([{ text: expect.stringContaining('/p/1') }]);
    expect(reader.box.read(reader.here('report.html'))).toContain('/p/1');
  });

  it('posts what is new, as the page shows it, and is silent otherwise', async () => {
    const { site, night } = await cronJob();
    delete site.routes['/p/1'];
    expect(await night()).toMatchObject({ code: 1, output: '', posts: [{ text: expect.stringContaining('/p/1') }] });
    expect(await night()).toEqual({ code: 0, output: '', posts: [] });
    delete site.routes['/p/7'];
    const { code, posts } = await night();
    expect([code, posts.map(({ text }) => text.trimEnd())]).toEqual([1, [block('markdown').trimEnd()]]);
    site.routes['/robots.txt'] += 'Disallow: /images/\n';
    expect(await night()).toMatchObject({ code: 0, posts: [{ text: expect.stringContaining('/images/') }] });
  });

  it('says so when the site is down, and when the run cannot start', async () => {
    const { site, night } = await cronJob();
    delete site.routes['/p/1'];
    await night();
    const saying = (pattern) => ({ code: 2, posts: [{ text: expect.stringMatching(pattern) }] });
    expect(await night('--sample many')).toMatchObject(saying(/could not finish[^]*--sample/));
    for (const path of numbered('/p/', 20).slice(2))
      site.routes[path] = { status: 429, headers: { 'retry-after': '3600' } };
    expect(await night()).toMatchObject(saying(/could not finish[^]*No verdict/));
  });

  it('keeps a message that the chat refuses for the next run', async () => {
    const { site, chat, hook, night } = await cronJob();
    delete site.routes['/p/1'];
    chat.routes['/hook'] = { status: 500 };
    expect(await night()).toMatchObject({ code: 2, output: expect.stringContaining('500') });
    chat.routes['/hook'] = hook;
    expect(await night()).toMatchObject({ code: 0, posts: [{ text: expect.stringContaining('/p/1') }] });
    expect((await night()).posts).toEqual([]);
  });

  const payloads = [...textOf('docs/nightly.md').matchAll(/^\| (\w[^|]*?) +\| `(\{.*\})` +\|$/gm)].map(
    ([, chat, payload]) => [chat, payload],
  );

  it.each(payloads)("posts a sitemap's odd text to %s as text", async (_, payload) => {
    const { site, box, night } = await cronJob(block('bash').replace('{text: .}', payload));
    const odd = ['$(touch ran) `touch ran` "\\', '@channel @everyone &lt;!here&gt;'];
    site.routes['/sitemap.xml'] = urlset(url(`${UK}p/0`), ...odd.map((loc) => `<url><loc>${loc}</loc></url>`));
    const [post] = (await night()).posts;
    const text = post.text ?? post.content ?? post.attachments[0].content.body[0].text;
    expect(text).toMatch(/touch ran[^]*channel/);
    expect(text).not.toMatch(/@\w|</);
    expect([existsSync(box.path('ran')), existsSync(box.path('watch/ran'))]).toEqual([false, false]);
  });

  it('keeps the history of a failing workflow run for the next one', async () => {
    const { site, install, webhook, takePosts } = await watchedShop();
    const caches = new Map();
    /** Runs the steps on a fresh machine. Of the actions, only those of the cache do anything here. */
    const runWorkflow = async (id) => {
      const box = sandbox({ summary: '' });
      install(box, '.');
      const context = {
        'github.run_id': id,
        'github.run_attempt': 1,
        'github.server_url': 'https://git.example',
        'github.repository': 'shop/www',
        'secrets.WEBHOOK_URL': webhook,
      };
      const { steps } = parse(block('yaml').replace(/\$\{\{ (\S+) }}/g, (_, name) => context[name])).jobs.watch;
      let isGreen = true;
      for (const { uses = '', run, env, with: inputs, if: condition } of steps) {
        if (!isGreen && condition !== 'always()') continue;
        if (uses.startsWith('actions/cache/save') && !caches.has(inputs.key))
          caches.set(inputs.key, box.path(inputs.path));
        if (uses.startsWith('actions/cache/restore')) {
          const key = [...caches.keys()].findLast((one) => one.startsWith(inputs['restore-keys']));
          if (key) cpSync(caches.get(key), box.path(inputs.path), { recursive: true });
        }
        if (uses.startsWith('actions/upload-artifact')) expect(existsSync(box.path(inputs.path))).toBe(true);
        if (!run || run === 'npm ci') continue;
        const variables = { PATH: process.env.PATH, GITHUB_STEP_SUMMARY: box.path('summary'), ...env };
        if ((await shell(run, { cwd: box.dir, env: variables })).code !== 0) isGreen = false;
      }
      return { isGreen, posts: takePosts(), summary: box.read('summary') };
    };

    delete site.routes['/p/1'];
    const link = expect.stringMatching(/\/p\/1[^]*\nhttps:\/\/git.example\/shop\/www\/actions\/runs\/1\n$/);
    expect(await runWorkflow(1)).toMatchObject({ isGreen: false, posts: [{ text: link }] });
    const folded = expect.stringMatching(/^## ✅ Passed: no new error[^]*<details>[^]*\/p\/1/);
    expect(await runWorkflow(2)).toEqual({ isGreen: true, posts: [], summary: folded });
  });
});
