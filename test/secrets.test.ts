import { readdirSync, readFileSync, statSync } from 'node:fs';
import { inspect } from 'node:util';
import { gunzipSync, gzipSync } from 'node:zlib';
import { describe, expect, it } from 'vitest';
import { index, url, urlset } from '../src/checks/example.js';
import * as library from '../src/index.js';
import { FORMAT_NAMES } from '../src/report/formats.js';
import { TABLES } from '../src/results/run-file/tables.js';
import { counts } from './support/findings.js';
import { query, sinceOf } from './support/runs.js';
import { sandbox } from './support/sandbox.js';
import { html, redirectTo, shop, UK } from './support/shop.js';

/** Every secret in this file has it. */
const MARK = /hush/i;
const TOKEN = 'Hush4token';

/** A site whose sitemaps open only to its present token, which they and their redirects repeat. */
async function lockedShop() {
  const site = await shop(['', 'a', 'b']);
  const rotate = (token) => {
    for (const path of Object.keys(site.routes)) if (path.includes('?')) delete site.routes[path];
    const at = (name) => `${site.url}${name}?token=${token}`;
    const routes = {
      's.xml': index(at('more.xml.gz'), at('moved.xml'), at('empty.xml')),
      'more.xml.gz': gzipSync(index(at('one.xml'))),
      'one.xml': urlset(url(site.url), url(`${site.url}a`), url(at('c'))),
      'moved.xml': redirectTo(`/two.xml?page=2&t=${token}`),
      'empty.xml': urlset(),
      c: redirectTo(`/login?next=${encodeURIComponent(at('c'))}`, 302),
      '': html('', `<h1>Home</h1><a href="/a?token=${token}">A</a>`),
      a: site.routes['/a'],
    };
    for (const [name, answer] of Object.entries(routes)) site.routes[`/${name}?token=${token}`] = answer;
    site.routes[`/two.xml?page=2&t=${token}`] = urlset(url(`${site.url}b`));
    return at('s.xml').replace('//', '//me:hush word@');
  };
  return { ...site, rotate, target: rotate(TOKEN) };
}

/** The files that hold a secret: as it is, gzipped, or packed into the HTML report. */
function findLeaks(box) {
  return readdirSync(box.dir, { recursive: true }).filter((name) => {
    if (!statSync(box.path(name)).isFile()) return false;
    const bytes = readFileSync(box.path(name));
    const packed = (bytes.toString().match(/H4sI[\w+/]+/g) ?? []).map((text) => Buffer.from(text, 'base64'));
    const unpacked = [...packed, ...(name.endsWith('.gz') ? [bytes] : [])].map((part) => gunzipSync(part));
    return [bytes, ...unpacked].some((part) => MARK.test(part.toString('latin1')));
  });
}

async function runQuietly(box, args, env = {}) {
  const done = await box.cli(args, { env: { SITEMAPCTL_DEBUG: '1', ...env } });
  expect(done.stdout + done.stderr, args.join(' ')).not.toMatch(MARK);
  return done;
}

it('keeps the secrets of a run out of all that any command prints or writes', async () => {
  const site = await lockedShop();
  const { target } = site;
  const box = sandbox({ 'dist/sitemap.xml': urlset(url(site.url)) });
  const run = (...args) => runQuietly(box, args);
  const reports = (folder, names = FORMAT_NAMES) =>
    names.flatMap((name) => [
      '--format',
      `${name}=${folder}/${name}`,
      ...(name === 'redirect-rules' ? ['--hosting', 'nginx'] : []),
    ]);
  const gate = ['--baseline', 'baseline.json', '--history', 'runs', '--header', 'X-Key: hush-header'];

  expect((await run('audit', target, '--against', target, ...reports('audit'), '--state', 'state')).code).toBe(1);
  const result = JSON.parse(box.read('audit/json'));
  expect([result.targets, result.totals.urls]).toEqual([[`${site.url}s.xml?token=REDACTED`], 4]);
  expect(box.read('audit/csv')).toContain('two.xml?page=2&t=REDACTED_token');
  expect(site.requests.filter(({ path }) => path.includes('REDACTED'))).toEqual([]);
  expect(site.requests[0].headers.authorization).toBe(`Basic ${btoa('me:hush word')}`);

  await run('audit', target, ...gate, '--update-baseline');
  await run('report', 'audit/sqlite', ...reports('report'));
  await run(
    'lint',
    'dist',
    '--against',
    target,
    '--base-url',
    site.url.replace('//', '//me:hush@'),
    ...reports('lint'),
  );
  expect((await run('diff', target, 'dist', ...reports('diff', ['json', 'csv', 'html']))).stdout).toContain(
    '3 removed',
  );
  expect((await run('urls', target)).stdout).toContain(`${site.url}c?token=REDACTED\n`);
  for (const source of [target, 'audit/sqlite'])
    expect((await run('inspect', `${site.url}c?token=${TOKEN}`, source)).stdout).toContain('302');
  const endpoint = ['--endpoint', `${site.url}indexnow?key=hush`];
  const submission = await run('submit', target, '--all', '--dry-run', '--format', 'json', ...endpoint);
  expect(JSON.parse(submission.stdout).unsent).toEqual([{ reason: 'they hold the token of a target', count: 1 }]);
  await run('generate', target, '--from', 'sitemap', '--out', 'copy', '--skip-invalid');
  await run('generate', target.replace('s.xml', ''), '--from', 'site', '--out', 'crawled', '--skip-invalid');
  expect(findLeaks(box)).toEqual([]);
}, 180_000);

it('keeps them out of the state of a run that was stopped, and out of what the library gives', async () => {
  const { target } = await lockedShop();
  const box = sandbox();
  const stop = new AbortController();
  const seen = [];
  const onProgress = (progress) =>
    seen.push(progress) && progress.stage === 'pages' && progress.done === 4 && stop.abort();
  const hooks = { signal: stop.signal, onProgress, onFinding: (found) => seen.push(found) };
  seen.push(await library.audit(target, { state: box.dir, concurrency: 1, ...hooks }));
  expect(box.read(readdirSync(box.dir)[0])).toContain('token=REDACTED');
  expect([findLeaks(box), MARK.test(JSON.stringify(seen))]).toEqual([[], false]);
});

it('still reports gzip that is cut short, when it has masked a token in it', async () => {
  const site = await lockedShop();
  const path = `/more.xml.gz?token=${TOKEN}`;
  site.routes[path] = site.routes[path].subarray(0, -4);
  const result = await library.audit(site.target, { sample: 0 });
  expect([counts(result)['file/compression'], MARK.test(JSON.stringify(result))]).toEqual([1, false]);
});

it('gives a target with a token the settings that it has under targets', async () => {
  const { target } = await lockedShop();
  const result = await library.audit([], { targets: [{ target, baseUrl: UK }], sample: 0 });
  expect(result.sites.map(({ baseUrl }) => baseUrl)).toEqual([UK]);
});

describe('after a token has changed', () => {
  it.each([
    ['this release', 'REDACTED'],
    ['a release that stored it', TOKEN],
  ])('the baseline and the history of %s still match', async (_, stored) => {
    const site = await lockedShop();
    const box = sandbox();
    const [baseline, history] = [box.path('baseline.json'), box.path('runs')];
    await library.audit(site.target, { baseline, updateBaseline: true });
    const first = await library.audit(site.target, { history });
    const runFile = box.path(`runs/${readdirSync(history)[0]}`);
    box.write(
      'baseline.json',
      box.read('baseline.json').replace(/REDACTED(_token)?/g, stored === TOKEN ? TOKEN : '$&'),
    );
    for (const [table, columns] of stored === TOKEN ? Object.entries(TABLES) : []) {
      for (const [column] of Object.entries(columns).filter(([, [type]]) => type.startsWith('TEXT'))) {
        const clear = `replace(replace("${column}", 'REDACTED_token', '${TOKEN}'), 'REDACTED', '${TOKEN}')`;
        query(runFile, `UPDATE ${table} SET "${column}" = ${clear}`, 'rwc');
      }
    }

    const target = site.rotate('Hush5rotated');
    const later = sandbox();
    const compared = await library.audit(target, { history, format: `sqlite=${later.path('run.db')}` });
    const { errors, warnings, infos } = first.totals;
    expect(sinceOf(compared)).toEqual([0, 0, errors + warnings + infos, 0]);
    const gated = await library.audit(target, { baseline });
    expect([gated.findings, gated.baseline.fixed]).toEqual([[], 0]);
    await runQuietly(later, ['report', runFile, '--format', 'sqlite=old.db', '--format', 'csv=old.csv']);
    expect(findLeaks(later)).toEqual([]);
  });

  it('shards still merge', async () => {
    const site = await lockedShop();
    const box = sandbox();
    await library.audit(site.target, { shard: '1/2', format: `json=${box.path('1.json')}` });
    await library.audit(site.rotate('Hush5rotated'), { shard: '2/2', format: `json=${box.path('2.json')}` });
    expect((await runQuietly(box, ['report', '1.json', '2.json'])).stdout).toContain('4 of 4 pages checked');
  });
});

describe('a refusal', () => {
  const FILES = { 'dist/sitemap.xml': urlset(url(UK)) };
  const BROKEN = 'http://me:a/ hush#@127.0.0.1:9/?token=hush';

  it.each([
    [['audit', 'http://me:12/hush@127.0.0.1:9'], 'Write / as %2F'],
    [['audit', 'me:hush@127.0.0.1:9'], 'A login needs a full URL'],
    [['audit', 'hush@127.0.0.1:9'], 'A login needs a full URL'],
    [['audit', 'dist', '--map', `${UK}=${BROKEN}`], 'Write / as %2F'],
    [['audit', 'dist', '--map', 'http://me:hush=1@127.0.0.1:9=dist'], 'The left side'],
    [['audit', 'dist', '--allow-host', BROKEN], 'It takes no login'],
    [['lint', 'dist', '--base-url', BROKEN], 'must be an absolute URL'],
    [['lint', 'dist', '--against', BROKEN], 'Write / as %2F'],
    [['generate', BROKEN, '--out', 'out'], 'add --from site'],
    [['report', BROKEN], 'does not exist'],
    [['serve', BROKEN], 'is not a folder'],
    [[BROKEN], 'There is no command'],
    [['diff', 'dist', 'dist', 'hush'], 'too many arguments'],
    [['audit', 'dist', '--header', 'Authorization:', 'Bearer', 'hush'], 'Put the header in quotes'],
    [['audit', 'dist', '--header', 'X-Key: hush\n1'], 'line break'],
    [['audit', 'dist', '-HX-Key: hush'], 'There is no flag -H.'],
    [['--header', 'X-Key: hush', 'audit'], 'Name the command first'],
  ])('of %j shows no secret', async (args, words) => {
    const { code, stderr } = await runQuietly(sandbox(FILES), args);
    expect([code, stderr]).toEqual([2, expect.stringContaining(words)]);
  });

  it.each([
    ['yaml', 'headers:\n  Authorization: Bearer hush: x', 'line 2 is not valid YAML'],
    ['yaml', 'headers:\n  X-Key: *hush', 'line 2 is not valid YAML'],
    ['yaml', 'headers:\n  X-Key: !hush', 'line 2 is not valid YAML'],
    ['yaml', 'headers: { X-Key:hush }', 'headers["X-Key:…"]'],
    ['yaml', 'headers:\n  X-Key: {{ hush }}', 'expected string'],
    ['yaml', `since: ${JSON.stringify(BROKEN)}`, 'does not exist'],
    ['json', '{ "headers": { "X-Key": hush } }', 'line 1 is not valid JSON'],
    ['mjs', 'export default { headers: { Authorization: Bearer hush } };', 'has a syntax error'],
    ['mjs', 'export default {\n  headers: { Authorization: hush } };', 'line 2 uses a name'],
    ['ts', 'export default {\n  headers: { Authorization: Bearer hush } };', 'line 2 has a syntax error'],
  ])('of a config in %s shows no secret (%#)', async (extension, text, words) => {
    const box = sandbox({ ...FILES, [`sitemapctl.config.${extension}`]: text });
    const { code, stderr } = await runQuietly(box, ['lint', 'dist']);
    expect([code, stderr]).toEqual([2, expect.stringContaining(words)]);
  });

  it.each(['hush#1', 'hush%', 'hush'])('by a proxy with the password %s shows no secret', async (password) => {
    const proxy = `http://me:${password}@127.0.0.1:9`;
    const env = { http_proxy: proxy, https_proxy: proxy, no_proxy: '', NO_PROXY: '' };
    const { code, stdout } = await runQuietly(sandbox(), ['audit', (await shop([''])).url], env);
    expect([code, stdout]).toEqual([2, expect.stringContaining('was not read in full')]);
  });

  it('in the library shows none in its stack or its cause', async () => {
    const out = sandbox().dir;
    const calls = [library.audit(BROKEN), library.generate(BROKEN, { out }), library.lint(out, { since: BROKEN })];
    for (const { reason } of await Promise.allSettled(calls)) {
      expect(reason).toBeInstanceOf(library.UsageError);
      expect(inspect(reason)).not.toMatch(MARK);
    }
  });
});
