import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { index, SITE, url, urlset } from '../../src/checks/example.js';
import { audit, lint } from '../support/commands.js';
import { counts, exampleOf } from '../support/findings.js';
import { sandbox } from '../support/sandbox.js';
import { serve } from '../support/server.js';

const pages = (folder, count, ...rest) =>
  Array.from({ length: count }, (_, n) => url(`${SITE}${folder}/${n}`, ...rest));
const PRODUCTS = pages('products', 200);
const HELP = pages('help', 12);
const WHOLE = urlset(...PRODUCTS, ...HELP);
const changeCounts = (result) =>
  Object.fromEntries(Object.entries(counts(result)).filter(([id]) => id.startsWith('change/')));
const skipReason = (result) => result.coverage.skippedChecks.find(({ check }) => check === 'change/url-drop')?.reason;

function lintAgainstFiles(before, after, options = {}) {
  const prefixed = (folder, files) => Object.entries(files).map(([name, content]) => [`${folder}/${name}`, content]);
  const { path } = sandbox(Object.fromEntries([...prefixed('old', before), ...prefixed('new', after)]));
  return lint(path('new'), { against: path('old'), ...options });
}

async function lintAgainstServer(routes, target = '', options = {}) {
  const server = await serve(routes);
  const result = await lint(sandbox({ 'sitemap.xml': urlset(...PRODUCTS) }).dir, {
    against: server.url + target,
    ...options,
  });
  return { result, server };
}

describe('against a folder', () => {
  it('fails when a small section is lost, unless that is intended', async () => {
    const files = [{ 'sitemap.xml': WHOLE }, { 'sitemap.xml': urlset(...PRODUCTS, url(`${SITE}new`)) }];
    const result = await lintAgainstFiles(...files);
    expect(result).toMatchObject({ verdict: 'fail', changes: { added: 1, removed: 12, modified: 0, before: 212 } });
    expect(exampleOf(result, 'change/url-drop').message).toContain(`All 12 URLs under ${SITE}help/* are gone`);
    expect(await lintAgainstFiles(...files, { allowDrop: ['/help/*'] })).toMatchObject({
      verdict: 'pass',
      changes: { removed: 12 },
    });
  });

  it('sees no loss in a move to the archive, or in another spelling', async () => {
    const after = {
      'sitemap.xml': index(`${SITE}live.xml`, `${SITE}archive.xml`),
      'live.xml': urlset(...PRODUCTS).replaceAll('/products/', '/%70roducts/'),
      'archive.xml': urlset(...HELP),
    };
    expect((await lintAgainstFiles({ 'sitemap.xml': WHOLE }, after)).changes).toMatchObject({ added: 0, removed: 0 });
  });

  it('does not report the faults of the previous sitemaps', async () => {
    const before = urlset(...PRODUCTS, url(`${SITE}a?x=1&y=2`), url('relative'));
    const result = await lintAgainstFiles({ 'sitemap.xml': before }, { 'sitemap.xml': urlset(...PRODUCTS) });
    expect([result.verdict, counts(result, 'error')]).toEqual(['pass', {}]);
  });

  it.each([
    ['a missing child', { 'sitemap.xml': index(`${SITE}a.xml`, `${SITE}b.xml`), 'a.xml': urlset(...PRODUCTS) }],
    ['a cut-off file', { 'sitemap.xml': WHOLE.slice(0, 4000) }],
    ['an error page', { 'sitemap.xml': '<!doctype html><title>Oops</title>' }],
    ['an empty file', { 'sitemap.xml': '' }],
    ['no sitemap', { 'index.html': '' }],
  ])('has no verdict when the previous set has %s', async (_, before) => {
    const result = await lintAgainstFiles(before, { 'sitemap.xml': urlset(...PRODUCTS) });
    expect([result.verdict, result.changes]).toEqual(['incomplete', undefined]);
    expect(result.incomplete[0]).toContain('The previous sitemaps at');
  });

  it('does not take an unread part of the new set for a loss', async () => {
    const after = { 'sitemap.xml': index(`${SITE}a.xml`, 'https://cdn.example/b.xml'), 'a.xml': urlset(...PRODUCTS) };
    const result = await lintAgainstFiles({ 'sitemap.xml': WHOLE }, after);
    expect([changeCounts(result), skipReason(result)]).toEqual([{}, 'the new sitemaps were not read in full']);
    expect(result.verdict).not.toBe('pass');
  });

  it('refuses a path that does not exist', async () => {
    const { dir, path } = sandbox({ 'sitemap.xml': WHOLE });
    await expect(lint(dir, { against: path('old') })).rejects.toThrow('does not exist');
  });
});

describe('dates', () => {
  const dated = (count, lastmod) => ({ 'sitemap.xml': urlset(...pages('p', count, `<lastmod>${lastmod}</lastmod>`)) });

  it('reports churn once, and only among enough dates', async () => {
    expect(changeCounts(await lintAgainstFiles(dated(20, '2026-01-01'), dated(20, '2026-02-01')))).toEqual({
      'change/lastmod-churn': 1,
    });
    expect(changeCounts(await lintAgainstFiles(dated(19, '2026-01-01'), dated(19, '2026-02-01')))).toEqual({});
  });

  it('points at the entry whose date moved back', async () => {
    const result = await lintAgainstFiles(dated(1, '2026-02-01T10:00:00Z'), dated(1, '2026-01-31'));
    expect(changeCounts(result)).toEqual({});
    const earlier = await lintAgainstFiles(dated(1, '2026-02-01'), dated(1, '2026-01-31'));
    expect(exampleOf(earlier, 'change/lastmod-backwards')).toMatchObject({
      message: 'lastmod moved back from 2026-02-01 to 2026-01-31',
      url: `${SITE}p/0`,
    });
  });

  it.each([
    ['2026-02-01T23:30:00-08:00', '2026-02-01'],
    ['2026-02-01', '2026-02-01T00:30:00+09:00'],
    ['2026-02-01T12:00:00+02:00', '2026-02-01T10:00:00Z'],
  ])('takes %s and %s for one date', async (before, after) => {
    expect((await lintAgainstFiles(dated(30, before), dated(30, after))).changes.modified).toBe(0);
  });
});

describe('against a site', () => {
  it.each(['', 'sitemap.xml'])('skips the checks when "/%s" answers 404', async (target) => {
    const { result } = await lintAgainstServer({}, target);
    expect([result.verdict, skipReason(result)]).toEqual(['pass', expect.stringContaining('first deploy')]);
  });

  it.each([
    ['answers 403', { '*': { status: 403 } }],
    ['shows a login page at every address', { '*': '<!doctype html><title>Sign in</title>' }],
    ['lacks one child', { '/sitemap.xml': index(`${SITE}a.xml`, `${SITE}b.xml`), '/a.xml': WHOLE }],
  ])('has no verdict when it %s', async (_, routes) => {
    expect((await lintAgainstServer(routes)).result.verdict).toBe('incomplete');
  });

  it('reads an earlier deploy that names its sitemaps by their public URLs', async () => {
    const routes = { '/robots.txt': `Sitemap: ${SITE}index.xml`, '/index.xml': index(`${SITE}a.xml`), '/a.xml': WHOLE };
    expect((await lintAgainstServer(routes)).result.changes.removed).toBe(12);
  });

  it('does not compare a mapped site with itself, nor send its headers to the previous one', async () => {
    const live = await serve();
    const listing = (count) => urlset(...Array.from({ length: count }, (_, n) => url(`${live.url}p/${n}`)));
    live.routes['/sitemap.xml'] = listing(40);
    const staging = await serve({ '/sitemap.xml': listing(10) });
    const options = { map: { [live.url]: staging.url }, against: live.url, headers: { 'x-token': 'hush' }, sample: 0 };
    expect((await audit(staging.url, options)).changes.removed).toBe(30);
    expect(live.requests.filter(({ headers }) => headers['x-token'])).toEqual([]);
    expect((await audit(live.url, options)).changes.removed).toBe(30);
    expect(live.requests.filter(({ headers }) => headers['x-token'])).toEqual([]);
  });

  it('reads the previous sitemaps through a map that the new ones have no use for', async () => {
    const [named, mapped] = [await serve(), await serve()];
    const listing = (count) => urlset(...Array.from({ length: count }, (_, n) => url(`${named.url}p/${n}`)));
    mapped.routes['/sitemap.xml'] = listing(40);
    const options = { against: named.url, map: { [named.url]: mapped.url } };
    const result = await lint(sandbox({ 'sitemap.xml': listing(10) }).dir, options);
    expect([result.changes.removed, named.requests]).toEqual([30, []]);
    expect(result.notes).toContainEqual(expect.stringContaining(mapped.url));
  });

  it('names the host that was asked, without its login', async () => {
    const server = await serve({ '*': { status: 403 } });
    const result = await lint(sandbox({ 'sitemap.xml': WHOLE }).dir, {
      against: server.url.replace('//', '//me:hush@'),
    });
    expect(JSON.stringify(result)).not.toContain('hush');
    expect(result.incomplete[0]).toContain(`${server.url}sitemap.xml`);
  });
});

describe('removed URLs in an audit', () => {
  async function auditRemovals(options = {}) {
    const site = await serve({
      '/robots.txt': 'User-agent: *\nDisallow: /blocked\n',
      '/moved': { status: 301, headers: { location: '/kept' } },
      '/retired': { status: 410 },
      '/kept': '<!doctype html><title>Kept</title>',
    });
    site.routes['/sitemap.xml'] = urlset(url(`${site.url}kept`));
    const before = urlset(...['kept', 'moved', 'retired', 'lost', 'blocked'].map((name) => url(site.url + name)));
    const result = await audit(site.url, { against: sandbox({ 'sitemap.xml': before }).dir, minDrop: 10, ...options });
    return { result, site, asked: (path) => site.requests.filter((request) => request.path === path).length };
  }

  it('reports only those that answer 404, and obeys robots.txt', async () => {
    const { result, site, asked } = await auditRemovals();
    expect(counts(result, 'warning')['change/removed-without-redirect']).toBe(1);
    expect(exampleOf(result, 'change/removed-without-redirect').url).toBe(`${site.url}lost`);
    expect(asked('/blocked')).toBe(0);
  });

  it('compares and fetches nothing on a host whose robots.txt fails', async () => {
    const site = await serve({ '/robots.txt': { status: 500 } });
    site.routes['/sitemap.xml'] = urlset(url(`${site.url}kept`));
    const result = await audit(site.url, { against: sandbox({ 'sitemap.xml': urlset(url(`${site.url}lost`)) }).dir });
    expect(result.changes).toBeUndefined();
    expect(site.requests.map(({ path }) => path)).not.toContain('/lost');
  });

  it('fetches none with a sample of 0', async () => {
    expect((await auditRemovals({ sample: 0 })).asked('/lost')).toBe(0);
  });
});

it('counts as two plain maps would, however the URLs are ordered and repeated', async () => {
  const entries = fc.array(fc.tuple(fc.nat(30), fc.option(fc.integer({ min: 1, max: 3 }))), {
    minLength: 1,
    maxLength: 40,
  });
  const file = (rows) => ({
    'sitemap.xml': urlset(
      ...rows.map(([n, day]) => url(`${SITE}p/${n}`, day ? `<lastmod>2026-01-0${day}</lastmod>` : '')),
    ),
  });
  const newest = (rows) => new Map(rows.toSorted(([, a], [, b]) => a - b));
  const property = fc.asyncProperty(entries, entries, async (oldRows, newRows) => {
    const [before, after] = [newest(oldRows), newest(newRows)];
    expect((await lintAgainstFiles(file(oldRows), file(newRows))).changes).toMatchObject({
      before: before.size,
      added: [...after.keys()].filter((n) => !before.has(n)).length,
      removed: [...before.keys()].filter((n) => !after.has(n)).length,
      modified: [...after].filter(([n, day]) => before.has(n) && before.get(n) !== day).length,
    });
  });
  await fc.assert(property, { seed: 3, numRuns: 40 });
});
