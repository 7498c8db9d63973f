import { createHash } from 'node:crypto';
import { appendFileSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { expect, it, onTestFinished, vi } from 'vitest';
import { index, url, urlset } from '../../src/checks/example.js';
import { journalKey } from '../../src/crawl/journal.js';
import { createContact } from '../../src/site/targets.js';
import { audit } from '../support/commands.js';
import { counts } from '../support/findings.js';
import { sandbox } from '../support/sandbox.js';
import { numbered, shop, UK } from '../support/shop.js';

const PATHS = numbered('p', 20);

/** A site with one broken page, and the state of an audit that was aborted after ten pages. */
async function interrupted(more = {}, prepare = (site) => site) {
  const site = prepare(await shop(PATHS, UK));
  delete site.routes['/p0'];
  const box = sandbox();
  const options = { state: box.dir, concurrency: 1, map: { [UK]: site.url }, ...more };
  const controller = new AbortController();
  const onProgress = ({ stage, done }) => stage === 'pages' && done === 10 && controller.abort();
  const partial = await audit(UK, { ...options, signal: controller.signal, onProgress });
  const again = async (changes = {}) => {
    site.requests.length = 0;
    const result = await audit(UK, { ...options, ...changes });
    return { result, fetched: site.hits('/p').length };
  };
  return { site, box, partial, again, file: box.path(readdirSync(box.dir)[0]) };
}

it('reports what it has, resumes, and keeps nothing once it is finished', async () => {
  const { partial, again, file, box } = await interrupted();
  expect(partial).toMatchObject({ interrupted: true, coverage: { pagesChecked: 10, pagesUnchecked: 10 } });
  expect(counts(partial, 'error', 'warning')).toEqual({ 'page/status': 1 });
  appendFileSync(file, '{"at":1,"page":{"url":"cut off by a ki');
  const resumed = await again();
  expect([resumed.fetched, readdirSync(box.dir)]).toEqual([10, []]);
  const fresh = await again({ now: resumed.result.now });
  expect([fresh.fetched, fresh.result]).toEqual([20, { ...resumed.result, notes: [] }]);
  expect(resumed.result.notes).toEqual([expect.stringContaining('Resumed with 10 answers')]);
});

it('uses nothing of another host or of other headers, and stores no header', async () => {
  const { again, file } = await interrupted({ headers: { 'X-Key': 'hush' } });
  expect(readFileSync(file, 'utf8')).not.toContain('hush');
  expect((await again({ headers: { 'X-Key': 'other' } })).fetched).toBe(20);
  const other = await shop(PATHS, UK);
  expect((await again({ map: { [UK]: other.url } })).result.verdict).toBe('pass');
  expect((await again()).fetched).toBe(10);
});

it('uses nothing once a variable in a header has another value', async () => {
  onTestFinished(() => void vi.unstubAllEnvs());
  vi.stubEnv('BRANCH', 'old');
  const { again } = await interrupted({ headers: { 'X-Branch': '${BRANCH}' } });
  vi.stubEnv('BRANCH', 'new');
  expect((await again()).fetched).toBe(20);
  vi.stubEnv('BRANCH', 'old');
  expect((await again()).fetched).toBe(10);
});

it('names its file by the secrets of the targets too, and otherwise as earlier releases did', () => {
  const keyOf = (target, options = {}) => journalKey(createContact(target, { offline: false }), options, true);
  const targets = ['https://me:a@shop.example/', 'https://me:b@shop.example/', `${UK}?token=a`, `${UK}?token=b`];
  expect(new Set(targets.map((target) => keyOf(target))).size).toBe(4);
  expect([keyOf(UK), keyOf(UK, { headers: { 'X-Key': 'hush' } }), keyOf(targets[0])]).toEqual([
    '51bf719b25159052',
    'b9f6cfdf6adea9cf',
    'eaf86b87622c800f',
  ]);
  const quick = createHash('sha256').update(JSON.stringify([[targets[2]], null, null, null, null, false, false, true]));
  expect(keyOf(targets[2])).not.toBe(quick.digest('hex').slice(0, 16));
});

it('fetches again the pages of a sitemap that has changed, and only those', async () => {
  const listing = (paths) => urlset(...paths.map((path) => url(UK + path)));
  const { site, again } = await interrupted({}, (split) => {
    split.routes['/sitemap.xml'] = index(`${UK}a.xml`, `${UK}b.xml`);
    split.routes['/a.xml'] = listing(PATHS.slice(0, 4));
    split.routes['/b.xml'] = listing(PATHS.slice(4));
    return split;
  });
  site.routes['/a.xml'] = listing(PATHS.slice(0, 4).reverse());
  expect((await again()).fetched).toBe(14);
});

it('uses nothing older than two days', async () => {
  const { again } = await interrupted();
  vi.useFakeTimers({ toFake: ['Date'], now: Date.now() + 49 * 3_600_000 });
  onTestFinished(() => void vi.useRealTimers());
  expect((await again()).fetched).toBe(20);
});

/** Resumes from a frozen file, at the time when it was written. */
async function resumeFrom(version, change = (text) => text) {
  const { again, file } = await interrupted();
  const frozen = readFileSync(new URL(`../fixtures/audit-state-v${version}.ndjson`, import.meta.url), 'utf8');
  writeFileSync(file, change(frozen));
  vi.useFakeTimers({ toFake: ['Date'], now: Number(/"at":(\d+)/.exec(frozen)[1]) });
  onTestFinished(() => void vi.useRealTimers());
  return again();
}

it('reads version 1, and names the checks for which it lacks the facts', async () => {
  const { fetched, result } = await resumeFrom(1);
  expect([fetched, counts(result, 'error', 'warning')]).toEqual([17, { 'page/status': 1, 'page/noindex': 1 }]);
  expect(result.coverage.skippedChecks).toContainEqual({
    check: 'page/duplicate',
    partly: true,
    reason: expect.stringContaining('an earlier release saved 3 answers'),
  });
});

it.each([2, 3])('reads version %i', async (version) => {
  const { fetched, result } = await resumeFrom(version);
  expect([fetched, counts(result, 'error')]).toEqual([16, { 'page/status': 1, 'hreflang/url': 1 }]);
  expect(counts(result, 'warning')).toEqual({ 'page/soft-404': 1, 'page/canonical-in-body': 1 });
  expect(result.coverage.skippedChecks.filter(({ partly }) => partly)).toEqual([]);
});

it('fetches a page again for a fact that the saved run did not read', async () => {
  expect((await resumeFrom(3, (text) => text.replace('["lang"]', '[]'))).fetched).toBe(20);
});

it('refuses a newer version', async () => {
  const newer = (text) => text.replace('"version":2', '"version":4');
  await expect(resumeFrom(2, newer)).rejects.toThrow(/newer sitemapctl/);
});

it('refuses a state folder that is a file', async () => {
  const site = await shop(['a']);
  await expect(audit(site.url, { state: sandbox().write('file', '') })).rejects.toThrow(/--state needs a folder/);
});
