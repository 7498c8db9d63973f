import { describe, expect, it } from 'vitest';
import { alternate, index, url, urlset } from '../../src/checks/example.js';
import { generate, readEntries } from '../../src/index.js';
import { audit, diff, lint } from '../support/commands.js';
import { counts } from '../support/findings.js';
import { listed, project } from '../support/hosting.js';
import { sandbox } from '../support/sandbox.js';
import { serve } from '../support/server.js';
import { FR, numbered, ownPage, shop, UK, urlsOf } from '../support/shop.js';

const listing = (...paths) => urlset(...paths.map((path) => url(UK + path)));

describe('a robots.txt that fails', () => {
  it('leaves every command without the whole set', async () => {
    const site = await shop(['a'], UK);
    site.routes['/robots.txt'] = { status: 503 };
    const box = sandbox({ 'dist/sitemap.xml': listing('a') });
    const unknown = /robots\.txt was not read in full: it answers 503/;
    const results = await Promise.all([
      lint(box.path('dist'), { against: site.url }),
      diff(site.url, box.path('dist')),
      diff(box.path('dist'), site.url),
      expect(drain(readEntries(site.url))).rejects.toThrow(unknown),
      expect(generate(site.url, { from: 'sitemap', baseUrl: UK, out: box.path('out') })).rejects.toThrow(unknown),
    ]);
    for (const { verdict, incomplete } of results.slice(0, 3))
      expect([verdict, incomplete]).toEqual(['incomplete', [expect.stringMatching(unknown)]]);
  });

  it('is no first deploy, though no usual name has a sitemap', async () => {
    const site = await serve({ '/robots.txt': { status: 500 } });
    expect((await lint(sandbox({ 'sitemap.xml': listing('a') }).dir, { against: site.url })).verdict).toBe(
      'incomplete',
    );
  });

  it('leaves open whether a required URL is listed', async () => {
    const site = await shop(['a'], UK);
    site.routes['/robots.txt'] = { status: 503 };
    const result = await audit(UK, { map: { [UK]: site.url }, requiredUrls: ['/b'] });
    expect(counts(result, 'error')).toEqual({ 'robots/unreachable': 1 });
  });

  it('on another site leaves open whether its URLs may be listed here', async () => {
    const [british, french] = [await shop(['a'], UK), await shop(['a'], FR)];
    british.routes['/sitemap.xml'] = urlset(url(`${UK}a`), url(`${FR}a`));
    const verdictWith = async (robots) => {
      french.routes['/robots.txt'] = robots;
      return (await audit(UK, { map: { [UK]: british.url, [FR]: french.url }, sample: 0 })).verdict;
    };
    expect(await verdictWith(`Sitemap: ${UK}sitemap.xml`)).toBe('pass');
    expect(await verdictWith('')).toBe('fail');
    expect(await verdictWith({ status: 503 })).toBe('incomplete');
  });

  it('is also one that a function answers for a folder', async () => {
    const box = project({ ...listed('dist', ['']), 'dist/_redirects': '/robots.txt /.netlify/functions/robots 200!' });
    const { incomplete } = await audit(box.path('dist'), { hosting: 'netlify' });
    expect(incomplete).toEqual([expect.stringMatching(/robots\.txt .*a function answers it/)]);
  });
});

it('calls no URL out of scope whose robots.txt is past the limit on hosts', async () => {
  const site = await shop(['a'], UK);
  const hosts = numbered('https://c', 52).map((start) => `${start}.shop.example/`);
  site.routes['/sitemap.xml'] = urlset(...[UK, ...hosts].map((host) => url(`${host}a`)));
  const map = Object.fromEntries([UK, ...hosts].map((host) => [host, site.url]));
  const result = await audit(UK, { map, sample: 0 });
  expect(counts(result, 'error')).toEqual({});
  expect(result.coverage.skippedChecks).toContainEqual(expect.objectContaining({ check: 'url/scope', partly: true }));
});

it('does not let a later usual name stand for one that fails', async () => {
  const site = await serve({ '/sitemap.xml': { status: 502 }, '/sitemap_index.xml': listing('a') });
  const { verdict } = await lint(sandbox({ 'sitemap.xml': listing('a') }).dir, { against: site.url });
  expect(verdict).toBe('incomplete');
});

it('takes an index for the whole set only if robots.txt names no other sitemap', async () => {
  const site = await shop([], UK);
  const links = [alternate('en', `${UK}a`), alternate('de', `${UK}de/a`)];
  Object.assign(site.routes, { '/sitemap.xml': index(`${UK}en.xml`), '/en.xml': urlset(url(`${UK}a`, ...links)) });
  const errors = async () => counts(await audit(`${UK}sitemap.xml`, { map: { [UK]: site.url }, sample: 0 }), 'error');
  expect(await errors()).toEqual({ 'hreflang/target-missing': 1 });
  site.routes['/robots.txt'] += `Sitemap: ${UK}de.xml\n`;
  expect(await errors()).toEqual({});
});

describe('an --against address without a sitemap', () => {
  const compare = async (routes, path, base = '') => {
    const site = await serve(routes);
    const dist = sandbox({ 'sitemap.xml': listing(`${base}a`) }).dir;
    return { site, ...(await lint(dist, { baseUrl: UK + base, against: site.url + path })) };
  };
  const live = { '/sitemap.xml': listing('a', 'b') };

  it.each(['sitemap.xlm', 'sitemaps/sitemap.xml', 'stiemap/'])(
    'is a slip at %s, on a site that has one',
    async (path) => {
      const { verdict, incomplete, site } = await compare(live, path);
      expect([verdict, incomplete]).toEqual(['incomplete', [expect.stringContaining(`--against ${site.url}`)]]);
    },
  );

  it('is a slip when the folder above it has one', async () => {
    const { verdict } = await compare({ '/docs/sitemap.xml': listing('docs/a') }, 'docs/sitemap.xlm', 'docs/');
    expect(verdict).toBe('incomplete');
  });

  it('is a first deploy of a new site, or of a new part of one', async () => {
    expect((await compare({}, 'sitemap.xml')).verdict).toBe('pass');
    expect((await compare(live, 'docs/sitemap.xml', 'docs/')).verdict).toBe('pass');
  });
});

describe('a small site', () => {
  const lose = async (before, left, options) => {
    const box = sandbox({
      'old/sitemap.xml': listing(...numbered('p', before)),
      'new/sitemap.xml': listing(...numbered('p', left)),
    });
    return (await diff(box.path('old'), box.path('new'), options)).verdict;
  };

  it.each([
    [10, 1, 'fail'],
    [10, 5, 'pass'],
    [5, 2, 'fail'],
    [4, 1, 'pass'],
  ])('of %i URLs that keeps %i: %s', async (before, left, verdict) => expect(await lose(before, left)).toBe(verdict));

  it.each([{ minDrop: 10 }, { maxDrop: 90 }, { allowDrop: ['/p*'] }])('may lose most with %j', async (options) => {
    expect(await lose(10, 1, options)).toBe('pass');
  });
});

describe('relative URLs', () => {
  const pages = {
    'dist/index.html': ownPage(''),
    'dist/a/index.html': ownPage('a/', '<meta name="robots" content="noindex">'),
  };

  it.each([
    [{ 'dist/robots.txt': `Sitemap: ${UK}sitemap.xml` }, '/a/'],
    [{ 'dist/CNAME': 'www.shop.example\r\n' }, 'a/'],
    [{ 'dist/CNAME': 'www.shop.example' }, '//www.shop.example/a/'],
    [{ 'dist/CNAME': 'www.shop.example' }, 'www.shop.example/a/'],
  ])('are one fault, and their pages are checked, with %j and %s', async (files, loc) => {
    const box = project({ ...pages, ...files, 'dist/sitemap.xml': urlset(url('/'), url(loc)) });
    const result = await audit(box.path('dist'));
    expect(counts(result, 'error')).toEqual({ 'url/absolute': 2, 'page/noindex': 1 });
    expect([result.incomplete, urlsOf(result, 'page/noindex')]).toEqual([[], [`${UK}a/`]]);
    expect(counts(result)).not.toHaveProperty('page/unlisted');
  });

  it('are under the path of the base URL', async () => {
    const box = project({ 'dist/a.html': ownPage('docs/a.html'), 'dist/sitemap.xml': urlset(url('/a.html')) });
    const result = await audit(box.path('dist'), { baseUrl: `${UK}docs/` });
    expect([counts(result, 'error'), result.pages.statuses]).toEqual([{ 'url/absolute': 1 }, { 200: 1 }]);
  });

  it.each(['None', 'undefined/a/', '{{ page.url }}', 'cdn.shop.example/a/', 'mailto:a@shop.example'])(
    'do not include %s',
    async (loc) => {
      const box = project({ ...listed('dist', ['']), 'dist/sitemap.xml': urlset(url(UK), url(loc)) });
      expect((await audit(box.path('dist'))).totals.urls).toBe(1);
    },
  );

  it('ask for --base-url where nothing gives it', async () => {
    const box = project({ ...pages, 'dist/sitemap.xml': urlset(url('/')) });
    expect((await audit(box.path('dist'))).incomplete).toEqual([expect.stringContaining('--base-url')]);
  });
});

it.each([{ 'dist/robots.txt': `Sitemap: ${UK}sitemap.xml` }, { 'dist/CNAME': 'www.shop.example' }])(
  'infers no base path for a folder that says it is the top of its host: %j',
  async (files) => {
    const sitemap = listing('en/', 'en/a/');
    const box = project({
      'dist/index.html': ownPage('en/'),
      'dist/a/index.html': ownPage('en/a/'),
      'dist/sitemap.xml': sitemap,
    });
    expect((await audit(box.path('dist'))).verdict).toBe('pass');
    for (const [name, content] of Object.entries(files)) box.write(name, content);
    expect(counts(await audit(box.path('dist')), 'error')).toEqual({ 'page/status': 2 });
  },
);

async function drain(entries) {
  const all = [];
  for await (const entry of entries) all.push(entry);
  return all;
}
