import { execFileSync } from 'node:child_process';
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { describe, expect, test } from 'vitest';
import { buildInMemory } from '../../src/generate/in-memory.js';
import { buildSitemaps, lint } from '../../src/index.js';
import { built, ROOT } from '../support/sandbox.js';
import { checksIn, entriesOf, foreignUrlset, many, NOW, UK, workshop } from '../support/suite.js';

const SHOP = join(ROOT, 'examples/shop');
const shopConfig = JSON.parse(readFileSync(join(SHOP, 'sitemapctl.config.json'), 'utf8'));
const pages = (count) => many(count, (i) => ({ url: `${UK}p/${i}`, lastmod: `2026-01-${10 + (i % 20)}` }));
const asFiles = (files) => [...files].map(([name, content]) => ({ name, content }));

describe('buildSitemaps', () => {
  test.each([
    ['the example shop', join(SHOP, 'catalog.ndjson'), { ...shopConfig, text: true, stylesheet: '/s.xsl' }],
    ['files of several chunks', pages(40_000), { baseUrl: UK, maxEntries: 30_000 }],
  ])('gives the bytes and the result of generate for %s', async (_, inputs, options) => {
    const shop = workshop();
    const { files, result } = await buildSitemaps(inputs, { ...options, now: NOW, out: shop.out });
    expect(readdirSync(shop.dir)).toEqual([]);
    const written = await shop.generate(inputs, { ...options, out: shop.out });
    expect(result).toEqual({ ...written, out: '', published: false });
    expect([...files.keys(), '.sitemapctl-manifest.json'].sort()).toEqual(shop.list());
    for (const [name, bytes] of files) {
      expect(readFileSync(join(shop.out, name)).equals(bytes), name).toBe(true);
      expect(bytes.buffer.byteLength).toBe(bytes.length);
    }
  });

  test('needs no temporary folder, and nor does lint', () => {
    const script = `import { buildSitemaps, lint } from ${JSON.stringify(pathToFileURL(built('dist/index.js')))};
      const { files } = await buildSitemaps([{ url: '${UK}' }]);
      console.log((await lint({ name: 'sitemap.xml', content: files.get('sitemap.xml') })).verdict);`;
    const env = { ...process.env, TMPDIR: '/no/such/folder', TEMP: '/no/such/folder' };
    expect(execFileSync(process.execPath, ['--input-type=module', '-e', script], { env, encoding: 'utf8' })).toBe(
      'pass\n',
    );
  });

  test('refuses more than it may hold, without reading on', async () => {
    function* endless() {
      for (let i = 0; ; i++) yield { url: `${UK}p/${i}` };
    }
    await expect(buildInMemory(endless(), {}, 1)).rejects.toThrow('more than the 1 MiB');
  });

  test('reads the entries of Next.js as they are', async () => {
    const languages = { en: UK, de: `${UK}de`, fr: undefined };
    const video = {
      title: 'T',
      description: 'D',
      thumbnail_loc: `${UK}t.jpg`,
      content_loc: `${UK}v.mp4`,
      restriction: { relationship: 'deny', content: 'GB' },
      uploader: { content: 'Shop' },
    };
    const { files, result } = await buildSitemaps([
      {
        url: UK.slice(0, -1),
        lastModified: new Date('2026-06-01T10:00:00Z'),
        changeFrequency: 'daily',
        priority: 1,
        alternates: { languages },
        images: [`${UK}a.jpg`],
      },
      { url: `${UK}de`, alternates: { languages }, videos: [video] },
      { url: `${UK}x`, alternates: { languages: undefined } },
    ]);
    const xml = Buffer.from(files.get('sitemap.xml')).toString();
    expect(entriesOf(xml)[0]).toEqual({
      loc: UK,
      lastmod: '2026-06-01T10:00:00Z',
      changefreq: 'daily',
      priority: '1.0',
      alternates: { en: UK, de: `${UK}de` },
      'image:loc': `${UK}a.jpg`,
    });
    expect(xml).toContain('<video:restriction relationship="deny">GB</video:restriction><video:uploader>Shop<');
    expect(result.findings).toEqual([]);
  });
});

describe('lint in memory', () => {
  test('finds what it finds in the same file on disk', async () => {
    const content = foreignUrlset({ '/a': 'soon', '/é b': '' });
    const path = workshop().write('sitemap.xml', content);
    const [inMemory, onDisk] = [await lint({ name: path, content }), await lint(path)];
    expect(checksIn(inMemory)).toContain('lastmod/invalid');
    expect(inMemory.findings).toEqual(onDisk.findings);
  });

  test('follows an index to the files that come with it, and heeds their robots.txt', async () => {
    const { files } = await buildSitemaps(pages(4), { maxEntries: 2 });
    expect(await lint(asFiles(files))).toMatchObject({ verdict: 'pass', findings: [], totals: { urls: 4 } });
    files.set('robots.txt', `User-agent: *\nDisallow: /p/1\nSitemap: ${UK}sitemap.xml`);
    files.set('extra.xml', foreignUrlset({ '/q': 'soon' }));
    expect(checksIn(await lint(asFiles(files)))).toEqual(expect.arrayContaining(['robots/blocked', 'lastmod/invalid']));
  });

  test('gives no verdict on an index without its children, even if they are on disk', async () => {
    const shop = workshop();
    await shop.generate(pages(4), { maxEntries: 2 });
    const result = await lint({ name: join(shop.out, 'sitemap.xml'), content: shop.text('sitemap.xml') });
    expect(result).toMatchObject({ verdict: 'incomplete', totals: { urls: 0 } });
  });

  const file = { name: 'a.xml', content: '' };
  test.each([
    [[{ name: 'a.xml' }], {}, '{ name, content }'],
    [[file, file], {}, 'Two files have the name'],
    [[file, 'dist'], {}, 'not both'],
    [[file], { fix: true }, 'cannot repair those in memory'],
  ])('refuses %j with %j', (files, options, message) => expect(lint(files, options)).rejects.toThrow(message));
});
