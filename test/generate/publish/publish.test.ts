import { chmodSync, cpSync, existsSync, mkdirSync, readdirSync, readFileSync, rmSync, statSync } from 'node:fs';
import { PassThrough } from 'node:stream';
import { describe, expect, it } from 'vitest';
import { url, urlset } from '../../../src/checks/example.js';
import { counts, exampleOf } from '../../support/findings.js';
import { ROOT } from '../../support/sandbox.js';
import { FR, hoursAgo, many, ndjson, NOW, TWO_SITES, UK, workshop } from '../../support/suite.js';
import { HAS_MODES, HAS_SIGNALS } from '../../support/system.js';

const MANIFEST = 'out/.sitemapctl-manifest.json';
const pages = (folder, count, more = {}) => many(count, (i) => ({ url: `/${folder}/${i}`, ...more }));
const brand = (name) => ({ url: `/${name}`, type: 'brand', brand: name });
const SHOP = { layout: 'shop' };
/** The dates in an index depend on the runs that came before. */
const butIndexes = (snapshot) => Object.entries(snapshot).filter(([name]) => !/^sitemaps?\.xml$/.test(name));

describe('republishing', () => {
  it('touches no file when nothing changed', async () => {
    const shop = workshop();
    const stamps = () =>
      shop
        .list()
        .map((name) => statSync(shop.path(`out/${name}`), { bigint: true }))
        .map(({ ino, mtimeNs }) => [ino, mtimeNs]);
    await shop.generate([brand('Omega')], SHOP);
    const before = stamps();
    await shop.generate([brand('Omega')], { ...SHOP, now: hoursAgo(-100) });
    expect(stamps()).toEqual(before);
  });

  it('writes a damaged or missing file of its own again, and keeps permissions', async () => {
    const shop = workshop();
    await shop.generate([brand('Omega')], SHOP);
    const before = shop.snapshot();
    shop.write('out/Omega.xml.gz', 'garbage');
    chmodSync(shop.path('out/Omega.xml.gz'), 0o640);
    rmSync(shop.path('out/Omega.xml'));
    await shop.generate([brand('Omega')], SHOP);
    expect([butIndexes(shop.snapshot()), statSync(shop.path('out/Omega.xml.gz')).mode & 0o777]).toEqual([
      butIndexes(before),
      HAS_MODES ? 0o640 : 0o666,
    ]);
    expect(shop.dates()).toEqual({ '/Omega.xml.gz': NOW });
  });

  it('removes only the stale files that a version 1 manifest names', async () => {
    const sitemap = urlset(url(`${UK}Omega`));
    const shop = workshop({
      [MANIFEST]: readFileSync(`${ROOT}test/fixtures/manifest-v1.json`),
      'out/Omega.xml': sitemap,
      'out/blog.xml': sitemap,
      'out/sitemaps.xml': '<mine/>',
    });
    await shop.generate([{ url: '/' }]);
    expect(shop.list().filter((name) => name.endsWith('.xml'))).toEqual(['blog.xml', 'sitemap.xml', 'sitemaps.xml']);
  });

  it.each([
    ['{"version":2}', 'Upgrade sitemapctl'],
    ['{"version":1,"suites":[{"folder":"","roots":[],"files":["../precious.xml"]}]}', 'not a manifest'],
    ['{"vers', 'Delete it and run again'],
  ])('refuses the manifest %s', async (manifest, message) => {
    await expect(workshop({ [MANIFEST]: manifest }).generate([{ url: '/' }])).rejects.toThrow(message);
  });

  it('removes the suite and the robots.txt line of a site that has left the config', async () => {
    const shop = workshop();
    const sites = [...TWO_SITES, { id: 'de', baseUrl: `${UK}de/` }];
    await shop.generate(
      [UK, FR, `${UK}de/`].map((url) => ({ url })),
      { sites },
    );
    await shop.generate(
      [UK, FR].map((url) => ({ url })),
      { sites: TWO_SITES },
    );
    expect(existsSync(shop.path('out/www.shop.example/de'))).toBe(false);
    expect(shop.text('www.shop.example/robots.txt')).toBe(`Sitemap: ${UK}sitemap.xml\n`);
  });

  it('overwrites no file that is not a sitemap', async () => {
    const shop = workshop({ 'out/Omega.xml': '<products/>', 'package.json': '{"name":"mine"}' });
    await expect(shop.generate([{ url: '/' }, brand('Omega')], SHOP)).rejects.toThrow('Omega.xml is in the way');
    await expect(shop.generate([{ url: '/' }], { hreflangMap: shop.path('package.json') })).rejects.toThrow(
      'not a hreflang map',
    );
    expect(shop.snapshot()).toEqual({ 'Omega.xml': '<products/>' });
  });

  it('shows the plan of a dry run, and changes nothing', async () => {
    const shop = workshop();
    await shop.generate([brand('Omega')], { ...SHOP, dryRun: true });
    expect(existsSync(shop.out)).toBe(false);
    await shop.generate([brand('Omega')], SHOP);
    const before = shop.snapshot();
    const { files, published } = await shop.generate([brand('Rolex')], { ...SHOP, dryRun: true });
    expect(Object.fromEntries(files.map(({ path, action }) => [path, action]))).toMatchObject({
      'Rolex.xml': 'created',
      'sitemap.xml': 'updated',
      'robots.txt': 'unchanged',
      'Omega.xml': 'removed',
    });
    expect([published, shop.snapshot()]).toEqual([false, before]);
  });
});

describe('robots.txt', () => {
  const line = `Sitemap: ${UK}sitemap.xml`;
  it.each([
    ['User-agent: *\r\nDisallow: /caf\xe9', `User-agent: *\r\nDisallow: /caf\xe9\r\n${line}\r\n`],
    [
      `sitemap:${UK}sitemap.xml # ours\nSitemap: ${UK}blog.xml\n${line}\n`,
      `sitemap:${UK}sitemap.xml # ours\nSitemap: ${UK}blog.xml\n`,
    ],
    [`# ${line}\n`, `# ${line}\n${line}\n`],
  ])('gets one line and keeps the rest of %j', async (before, after) => {
    const shop = workshop({ 'out/robots.txt': Buffer.from(before, 'latin1') });
    await shop.generate([{ url: '/' }]);
    expect(shop.snapshot()['robots.txt']).toBe(after);
  });

  it('gets a warning where it blocks a listed URL', async () => {
    const shop = workshop({ 'out/robots.txt': 'User-agent: *\nDisallow: /cart' });
    const result = await shop.generate([{ url: '/' }, { url: '/cart' }]);
    expect(result).toMatchObject({
      published: true,
      findings: [{ check: 'robots/blocked', count: 1, examples: [{ url: `${UK}cart` }] }],
    });
  });

  it('is left alone with robots: false', async () => {
    const shop = workshop();
    await shop.generate([{ url: '/' }], { robots: false });
    expect(shop.list()).not.toContain('robots.txt');
  });
});

describe('a shrinking site', () => {
  const whole = [...pages('p', 500), ...pages('help', 20)];

  it('is not published without allowDrop', async () => {
    const shop = workshop();
    await shop.generate(whole);
    const before = shop.snapshot();
    const result = await shop.generate(pages('p', 500));
    expect(result).toMatchObject({ verdict: 'fail', published: false, changes: { added: 0, removed: 20 } });
    expect([exampleOf(result, 'change/url-drop').message, shop.snapshot()]).toEqual([
      expect.stringContaining('/help/*'),
      before,
    ]);
    expect((await shop.generate(pages('p', 500), { allowDrop: ['/help/*'] })).published).toBe(true);
  });

  it.each([
    [{ status: 'deleted' }, 'pass'],
    [{ status: 'unpublished' }, 'pass'],
    [{ status: 'archived' }, 'pass'],
    [{ noindex: true }, 'fail'],
  ])('with a section marked %j gets the verdict %s', async (mark, verdict) => {
    const shop = workshop();
    await shop.generate(whole);
    expect((await shop.generate([...pages('p', 500), ...pages('help', 20, mark)])).verdict).toBe(verdict);
  });

  it('is noticed against sitemaps that another tool wrote', async () => {
    const shop = workshop({ 'out/sitemap.xml': urlset(...many(30, (i) => url(`<![CDATA[${UK}p/${i}]]>`))) });
    expect(counts(await shop.generate(pages('p', 5)))).toEqual({ 'change/url-drop': 1 });
  });

  it('finds every previous URL of a large file', async () => {
    const shop = workshop();
    await shop.generate(pages("r&d's", 20_000));
    expect((await shop.generate(pages("r&d's", 20_000))).changes).toMatchObject({ added: 0, removed: 0 });
  });
});

describe('interruption', () => {
  const args = ['generate', 'in.ndjson', '--out', 'out', '--base-url', UK, '--layout', 'shop', '--now', NOW];
  const withFault = (fault) => ({
    env: { FAULT: fault, NODE_OPTIONS: `--import=${new URL('../../support/fault-injection.js', import.meta.url)}` },
  });
  const next = [brand('Rolex'), { url: '/new' }];

  async function published() {
    const shop = workshop({ 'in.ndjson': ndjson(next) });
    await shop.generate([brand('Omega'), { url: '/' }], SHOP);
    cpSync(shop.out, shop.path('first'), { recursive: true });
    const reset = () => {
      rmSync(shop.out, { recursive: true });
      cpSync(shop.path('first'), shop.out, { recursive: true });
    };
    return { ...shop, reset };
  }

  it.runIf(HAS_SIGNALS)(
    'leaves whole files and sound indexes wherever a kill strikes, and the next run tidies up',
    async () => {
      const [shop, clean] = [await published(), workshop()];
      const last = [brand('Tudor'), { url: '/' }];
      await clean.generate(last, SHOP);
      let kills = 0;
      while ((await shop.cli(args, withFault(`kill:${kills + 1}`))).code === 'SIGKILL') {
        kills++;
        for (const name of shop.list().filter((name) => /^\w.*\.xml/.test(name)))
          expect(shop.entries(name)).not.toEqual([]);
        for (const child of ['sitemap.xml', 'sitemaps.xml'].flatMap(shop.paths))
          expect(shop.list()).toContain(child.slice(1));
        await shop.generate(last, SHOP);
        expect([butIndexes(shop.snapshot()), shop.paths(), readdirSync(shop.out)]).toEqual([
          butIndexes(clean.snapshot()),
          clean.paths(),
          readdirSync(clean.out),
        ]);
        shop.reset();
      }
      expect(kills).toBeGreaterThan(10);
    },
    180_000,
  );

  it.runIf(HAS_SIGNALS)(
    'dates a child that a killed run has already replaced',
    async () => {
      const shop = await published();
      let seen = 0;
      for (let kill = 1; (await shop.cli(args, withFault(`kill:${kill}`))).code === 'SIGKILL'; kill++) {
        const isBetween = shop.paths('Website.xml.gz').includes('/new') && !shop.dates()['/Website.xml.gz'];
        if (isBetween) await shop.generate(next, SHOP);
        if (isBetween) expect(shop.dates()['/Website.xml.gz']).toBe(NOW);
        seen += Number(isBetween);
        shop.reset();
        if (seen > 0 && !isBetween) break;
      }
      expect(seen).toBeGreaterThan(0);
    },
    180_000,
  );

  it.each([1, 5, 8])('leaves the previous suite as it was when write %i fails', async (write) => {
    const shop = await published();
    const before = shop.snapshot();
    expect(await shop.cli(args, withFault(`fail:${write}`))).toMatchObject({
      code: 2,
      stderr: expect.stringMatching(/the sitemaps to out: the disk is full.*Nothing was published/),
    });
    expect(shop.snapshot()).toEqual(before);
  });

  it('refuses a second run on one folder, from this process or another', async () => {
    const shop = await published();
    const records = new PassThrough({ objectMode: true });
    const first = shop.generate(records, SHOP);
    await expect(shop.generate(next, SHOP)).rejects.toThrow('Another run is generating');
    expect(await shop.cli(args)).toMatchObject({ code: 2, stderr: expect.stringContaining('Another run') });
    records.end(brand('Tudor'));
    await first;
    expect(shop.children()).toEqual(['Tudor.xml']);
  });

  it('respects the fresh lock of another machine', async () => {
    const shop = workshop();
    mkdirSync(shop.path('out/.sitemapctl-run-elsewhere-1-a'), { recursive: true });
    await expect(shop.generate(next)).rejects.toThrow('.sitemapctl-run-elsewhere-1-a');
  });
});
