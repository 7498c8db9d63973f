import { gzipSync } from 'node:zlib';
import { describe, expect, it } from 'vitest';
import { url, urlset } from '../../../src/checks/example.js';
import { generate } from '../../../src/generate/generate.js';
import { maxFileBytesIn } from '../../../src/site/hosting/file-limit.js';
import { audit } from '../../support/commands.js';
import { counts } from '../../support/findings.js';
import { project } from '../../support/hosting.js';
import { ownPage, UK } from '../../support/shop.js';

const LIMIT = 26_214_400;
const WRANGLER = { 'wrangler.toml': 'pages_build_output_dir = "dist"' };
const ofSize = (bytes) => urlset(url(UK)).padEnd(bytes);

describe('audit', () => {
  const zipped = () => ({
    'dist/robots.txt': `Sitemap: ${UK}sitemap.xml.gz\n`,
    'dist/sitemap.xml.gz': gzipSync(ofSize(LIMIT + 1)),
  });

  it.each([
    ['one byte too many', () => ({ ...WRANGLER, 'dist/sitemap.xml': ofSize(LIMIT + 1) }), 1],
    ['a file at the limit', () => ({ ...WRANGLER, 'dist/sitemap.xml': ofSize(LIMIT) }), undefined],
    ['another host', () => ({ 'netlify.toml': '', 'dist/sitemap.xml': ofSize(LIMIT + 1) }), undefined],
    ['a file that is small on disk', () => ({ ...WRANGLER, ...zipped() }), undefined],
    ['the plain twin of that', () => ({ ...WRANGLER, ...zipped(), 'dist/sitemap.xml': ofSize(LIMIT + 1) }), 1],
  ])("judges Cloudflare's limit for %s", async (_, makeFiles, expected) => {
    const site = { 'dist/robots.txt': `Sitemap: ${UK}sitemap.xml\n`, 'dist/index.html': ownPage('') };
    const result = await audit(project({ ...site, ...makeFiles() }).path('dist'));
    expect([result.coverage.pagesChecked, counts(result, 'error')['limits/bytes']]).toEqual([1, expected]);
  });
});

describe('generate', () => {
  it('splits below the limit', async () => {
    const images = [{ url: '/i.jpg', caption: 'a'.repeat(1_000_000) }];
    const records = Array.from({ length: 27 }, (_, at) => ({ url: `/p/${at}`, images }));
    const { files } = await generate(records, { out: project(WRANGLER).path('dist'), baseUrl: UK, jobs: 1 });
    const plain = files.filter(({ path }) => /-\d\.xml$/.test(path));
    expect(plain.map(({ bytes }) => bytes <= LIMIT)).toEqual([true, true]);
    expect(plain[0].entries + plain[1].entries).toBe(27);
  });

  it.each([
    [{}, undefined, UK, Infinity],
    [{}, 'cloudflare', UK, LIMIT],
    [{}, undefined, 'https://shop.pages.dev/', LIMIT],
    [WRANGLER, undefined, UK, LIMIT],
    [WRANGLER, 'nginx', UK, Infinity],
    [{ 'public/_headers': '' }, undefined, UK, LIMIT],
    [{ 'public/_headers': '', 'netlify.toml': '' }, undefined, UK, Infinity],
  ])('takes the limit for %j, --hosting %s and %s', (files, hosting, baseUrl, expected) => {
    expect(maxFileBytesIn(project(files).path('public/sitemaps'), hosting, [baseUrl])).toBe(expected);
  });
});
