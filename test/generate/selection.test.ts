import { describe, expect, it } from 'vitest';
import { counts, exampleOf } from '../support/findings.js';
import { FR, many, ndjson, TWO_SITES, UK, workshop } from '../support/suite.js';

describe('duplicates and canonicals', () => {
  it('lets the first of two duplicates win, however each is spelled', async () => {
    const shop = workshop();
    const result = await shop.generate([
      { url: '/café', priority: 0.1 },
      { url: 'HTTPS://WWW.shop.example:443/caf%c3%a9#top', priority: 0.9 },
    ]);
    expect([shop.entries(), result.skipped]).toEqual([[{ loc: `${UK}caf%C3%A9`, priority: '0.1' }], { duplicate: 1 }]);
  });

  it('lets the newest lastmod win where statuses differ, with a warning', async () => {
    const shop = workshop();
    const version = (url, status, day) => ({ url, status, lastmod: `2026-01-0${day}` });
    const result = await shop.generate([
      version('/back', 'deleted', 1),
      version('/back', 'published', 2),
      version('/gone', 'published', 1),
      version('/gone', 'deleted', 2),
      version('/stays', 'published', 2),
      version('/stays', 'deleted', 1),
    ]);
    expect(shop.paths()).toEqual(['/back', '/stays']);
    expect([counts(result), result.skipped]).toEqual([{ 'record/status-conflict': 3 }, { deleted: 1, duplicate: 3 }]);
  });

  it("lets a canonical's own record decide, wherever it comes", async () => {
    const shop = workshop();
    const result = await shop.generate([
      { url: '/a', canonical: '/deleted' },
      { url: '/deleted', status: 'deleted' },
      { url: '/b', canonical: '/c' },
      { url: '/c', canonical: '/d' },
      { url: '/e', canonical: 'https://other.example/' },
      { url: '/f', canonical: '/g', status: 'deleted' },
    ]);
    expect([shop.paths(), result.skipped]).toEqual([['/d'], { deleted: 2, canonical: 3 }]);
  });

  it.each([{ preset: 'protocol' }, { checks: { 'url/query-string': 'warning' } }, { allowParameters: ['page'] }])(
    'lists a query string under %j',
    async (options) => {
      const shop = workshop();
      await shop.generate([{ url: '/list?page=2' }], options);
      expect(shop.paths()).toEqual(['/list?page=2']);
    },
  );
});

describe('alternates', () => {
  const alternatesOf = (shop, host) =>
    shop.entries(`${host}.shop.example/sitemap.xml`).map(({ alternates }) => alternates);

  it('adds x-default for the site that has it', async () => {
    const shop = workshop();
    await shop.generate(
      ['uk', 'fr'].map((site) => ({ site, url: '/', key: 1 })),
      { sites: [{ ...TWO_SITES[0], xDefault: true }, TWO_SITES[1]] },
    );
    expect(alternatesOf(shop, 'fr')).toEqual([{ 'en-GB': UK, 'fr-FR': FR, 'x-default': UK }]);
  });

  it('pairs live with live and archived with archived', async () => {
    const shop = workshop();
    const page = (site, key, status) => ({ site, key, status, url: `/${key}` });
    await shop.generate(
      [page('uk', 'a', 'archived'), page('fr', 'a', 'archived'), page('uk', 'b', 'archived'), page('fr', 'b')],
      { sites: TWO_SITES },
    );
    expect(shop.entries('www.shop.example/archive.xml').map(({ alternates }) => alternates)).toEqual([
      { 'en-GB': `${UK}a`, 'fr-FR': `${FR}a` },
      undefined,
    ]);
  });

  it('drops an explicit alternate that the run does not list, and keeps one on a site outside it', async () => {
    const shop = workshop();
    const result = await shop.generate(
      [
        { site: 'uk', url: '/', alternates: { 'fr-FR': '/absent', de: 'https://de.example/' } },
        { site: 'fr', url: '/' },
      ],
      { sites: TWO_SITES },
    );
    expect(alternatesOf(shop, 'www')).toEqual([{ 'en-GB': UK, de: 'https://de.example/' }]);
    expect(exampleOf(result, 'record/alternate-dropped').message).toContain(`${FR}absent`);
  });

  it('gives a one-way alternate its return link', async () => {
    const shop = workshop();
    await shop.generate([{ url: FR }, { url: UK, alternates: [{ hreflang: 'fr_FR', url: FR }] }], { sites: TWO_SITES });
    expect(alternatesOf(shop, 'fr')).toEqual([{ 'en-GB': UK, 'fr-FR': FR }]);
  });

  it('warns of a key that one site uses twice', async () => {
    const shop = workshop();
    const result = await shop.generate(
      [`${UK}a`, `${UK}b`, `${FR}a`].map((url) => ({ url, key: 'k' })),
      { sites: TWO_SITES },
    );
    expect([counts(result), alternatesOf(shop, 'www')[1]]).toEqual([{ 'record/key': 1 }, undefined]);
  });
});

describe('sites', () => {
  it('writes a site under a path into its folder, and names it in the robots.txt of its host', async () => {
    const shop = workshop();
    await shop.generate([{ url: `${UK}a` }, { url: `${UK}fr/a` }, { site: 'fr-fr', url: '/b' }], {
      sites: [TWO_SITES[0], { ...TWO_SITES[1], baseUrl: `${UK}fr` }],
    });
    expect(shop.paths('www.shop.example/fr/sitemap.xml')).toEqual(['/fr/a', '/fr/b']);
    expect(shop.text('www.shop.example/robots.txt')).toBe(`Sitemap: ${UK}sitemap.xml\nSitemap: ${UK}fr/sitemap.xml\n`);
  });

  it('writes no robots.txt below the root of a host, and says what to add', async () => {
    const shop = workshop();
    const { notes } = await shop.generate([{ url: '/a' }], { baseUrl: `${UK}blog/` });
    expect([shop.paths(), shop.list().includes('robots.txt')]).toEqual([['/blog/a'], false]);
    expect(notes[0]).toContain(`Sitemap: ${UK}blog/sitemap.xml`);
  });

  it('asks for the base URL when the records are relative', async () => {
    await expect(workshop().generate([{ url: '/a' }], { baseUrl: undefined, skipInvalid: true })).rejects.toThrow(
      /^records:1: .*Give --base-url.*config\.$/,
    );
  });

  it('infers the base URL from the first record, and says so', async () => {
    const { sites } = await workshop().generate([{ url: `${FR}a/b` }], { baseUrl: undefined });
    expect(sites).toMatchObject([{ baseUrl: FR, inferred: true }]);
  });

  it.each([
    [[TWO_SITES[0], { ...TWO_SITES[1], id: 'UK' }], 'Two sites have the id'],
    [[TWO_SITES[0], { ...TWO_SITES[1], baseUrl: UK }], 'Two sites are at'],
    [[{ ...TWO_SITES[0], hreflang: 'en-UK' }], 'en-GB'],
    [[{ id: 'uk', baseUrl: 'shop.example' }], 'must look like'],
  ])('refuses %j', async (sites, message) => {
    await expect(workshop().generate([{ url: UK }], { sites })).rejects.toThrow(message);
  });
});

describe('invalid records', () => {
  it.each([
    [{ title: 'No address' }, 'url is missing'],
    [{ url: '/a', priority: 'high' }, 'priority "high" is not a number from 0 to 1'],
    [{ url: '/a', status: 'archieved' }, 'Did you mean "archived"?'],
    [{ url: '/a', lastmod: '2026-02-30' }, 'lastmod "2026-02-30" is not a date'],
    [{ url: 'http://www.shop.example/a' }, `is not under ${UK}`],
    [{ url: 'httpss://www.shop.example/a' }, 'must start with https://'],
    [{ url: '#N/A' }, 'is a spreadsheet error'],
    [{ url: `/${'x'.repeat(2048)}` }, 'url fails limits/url-length'],
    [{ url: '/a', site: 'fr' }, 'site "fr" is not configured'],
    [{ url: '/a', images: [{ title: 'x' }] }, 'images[0].url is missing'],
    [{ url: '/a', videos: [{ youtubeId: 'abcdefghijk' }] }, 'title is missing, and videos[0] needs one'],
    [{ url: '/a', videos: [{ title: 'T', thumbnail_loc: '/t.jpg' }] }, 'videos fails video/fields'],
    [{ url: '/a', alternates: { 'en-UK': 'https://other.example/' } }, 'alternates fails hreflang/code'],
    [42, 'record 42 is neither an object nor a URL'],
  ])('stop the run with file, line and field: %j', async (record, message) => {
    const shop = workshop({ 'in.ndjson': ndjson([{ url: '/' }, record]) });
    const error = await shop.generate(shop.path('in.ndjson')).catch((thrown) => thrown);
    expect(error).toMatchObject({ name: 'UsageError', message: expect.stringContaining(message) });
    expect([error.message.includes('in.ndjson:2: '), shop.list()]).toEqual([true, []]);
  });

  it('are counted and named with skipInvalid', async () => {
    const shop = workshop({ 'in.ndjson': `{"url":"/"}\n{"url":\n\n{"url":"/b","priority":2}\n` });
    const result = await shop.generate(shop.path('in.ndjson'), { skipInvalid: true });
    expect(result).toMatchObject({
      totals: { records: 3, urls: 1, skipped: 2 },
      findings: [{ examples: [{ line: 2 }, { line: 4 }] }],
    });
  });

  it('include those with a warning under the strict preset', async () => {
    const records = [{ url: '/', lastmod: '2027-01-01' }];
    expect(counts(await workshop().generate(records))).toEqual({ 'lastmod/future': 1 });
    await expect(workshop().generate(records, { preset: 'strict' })).rejects.toThrow('lastmod/future');
  });

  it('stop the run when nothing is left to list, or one input is empty', async () => {
    const shop = workshop({ 'a.txt': '/a\n', 'b.txt': '' });
    await expect(shop.generate([{ url: '/', noindex: true }])).rejects.toThrow(
      'nothing to list among 1 record: 1 noindex',
    );
    await expect(shop.generate([shop.path('a.txt'), shop.path('b.txt')])).rejects.toThrow(/no records in .*b\.txt/);
  });

  it('do not include one with a misspelt field, which gets a warning', async () => {
    const result = await workshop().generate([{ url: '/', staus: 'deleted', price: 3 }]);
    expect(result.findings).toMatchObject([
      { count: 1, examples: [{ message: expect.stringContaining('Did you mean "status"?') }] },
    ]);
    expect(result.notes).toEqual(['Fields not used: price, staus.']);
  });
});

describe('the library', () => {
  it('reads an async iterable that reuses one object, and reports progress', async () => {
    const shop = workshop();
    async function* cursor() {
      const row = { url: '', lastmod: new Date('2026-01-02T03:04:05Z') };
      for (const url of ['/a', '/b']) yield Object.assign(row, { url });
    }
    const stages = new Set();
    await shop.generate(cursor(), { onProgress: ({ stage }) => stages.add(stage) });
    expect(shop.entries()).toEqual(['a', 'b'].map((path) => ({ loc: UK + path, lastmod: '2026-01-02T03:04:05Z' })));
    expect([...stages]).toEqual(['records', 'writing']);
  });

  it('accepts a config that sets the level of a custom check', async () => {
    const customChecks = [{ id: 'shop/rule', entry: (_, report) => report('No') }];
    const result = await workshop().generate([{ url: '/' }], { customChecks, checks: { 'shop/rule': 'error' } });
    expect(result.published).toBe(true);
  });

  it.each(['records', 'writing'])('publishes nothing when aborted during %s', async (when) => {
    const shop = workshop();
    const controller = new AbortController();
    const onProgress = ({ stage }) => stage === when && controller.abort();
    await expect(
      shop.generate(
        many(3000, (i) => ({ url: `/${i}` })),
        { signal: controller.signal, onProgress },
      ),
    ).rejects.toMatchObject({ name: 'AbortError' });
    expect(shop.list()).toEqual([]);
  });
});
