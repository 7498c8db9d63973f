import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { url } from '../../src/checks/example.js';
import { html } from '../../src/checks/page/page-example.js';
import { audit } from '../support/commands.js';
import { counts } from '../support/findings.js';
import { serve } from '../support/server.js';
import { alternateTo, canonicalTo } from '../support/shop.js';
import { complaints, generatedSuite, IN_FR, SHOP } from '../support/spoiled-suite.js';
import { UK } from '../support/suite.js';

const partly = ({ coverage }) =>
  coverage.skippedChecks.filter((skipped) => skipped.partly).map(({ check, reason }) => `${check}: ${reason}`);

describe('a part of the sitemaps', () => {
  it.each(['', 'sitemap.xml'])("is no fault in one country's %j, and is said to be a part", async (name) => {
    const suite = await generatedSuite();
    const result = await suite.lint({}, suite.path(name));
    expect(complaints(result)).toEqual([]);
    expect(partly(result)).toContain('catalog/missing: 1 record on sites whose sitemaps were not read');
  });

  it('is held to its own group when it is one file', async () => {
    const suite = await generatedSuite();
    suite.move('about', 'Website.xml', 'Servicing.xml');
    const result = await suite.lint({}, suite.path('Servicing.xml'));
    expect(complaints(result)).toEqual([
      'layout/violation: This page is in Servicing.xml, and in.ndjson:12 puts it in Website.xml',
    ]);
    expect(partly(result)).toContain('catalog/missing: only a part of a suite was read');
  });

  it('lacks a country without a layout too', async () => {
    const suite = await generatedSuite();
    suite.remove(`../${IN_FR}`);
    expect(counts(await suite.lint({ layout: undefined }))['catalog/missing']).toBe(1);
  });
});

describe('a country under a path', () => {
  const sites = [SHOP.sites[0], { id: 'de', baseUrl: `${UK}de/`, hreflang: 'de-DE' }];
  const records = [
    { site: 'uk', url: '/a' },
    { site: 'de', url: '/b' },
    { site: 'de', url: '/c' },
  ];
  const generateBoth = () => generatedSuite(records, { layout: 'shop', sites });

  it("must not have its pages in the host's suite", async () => {
    const suite = await generateBoth();
    suite.move('de/b', 'de/Website.xml', 'Website.xml');
    expect(complaints(await suite.lint())).toEqual([
      `layout/violation: This page is in Website.xml.gz, and in.ndjson:2 puts it in ${UK}de/Website.xml`,
    ]);
  });

  it('must have a suite, and a line in robots.txt', async () => {
    const suite = await generateBoth();
    expect(complaints(await suite.lint({}, suite.path('sitemap.xml')))).toEqual([]);
    suite.replace('robots.txt', /.*\/de\/.*/, '');
    expect(complaints(await suite.lint())).toContain(
      `layout/violation: There are no sitemaps for ${UK}de/, and the catalogue gives it 2 pages`,
    );
  });
});

describe('a layout of your own, without records', () => {
  const groups = [
    { file: 'blog', paths: ['/blog/*'], media: [] },
    { file: 'pages', media: [] },
    { file: 'images', also: true, has: 'images', media: ['images'] },
  ];
  const records = [{ url: '/blog/a' }, { url: '/blog/b' }, { url: '/a', images: ['/a.jpg'] }, { url: '/b' }];

  it.each([
    [(s) => s.move('b', 'pages.xml', 'blog.xml'), 'blog.xml.gz is for the paths /blog/*, and this is none of them'],
    [
      (s) => s.move('blog/b', 'blog.xml', 'pages.xml'),
      'This page is in pages.xml.gz, and its path puts it in blog.xml',
    ],
    [(s) => s.put('images.xml', url(`${UK}b`)), 'This entry has no images, and images.xml.gz is for pages that do'],
    [(s) => s.rename('pages', 'rest'), 'rest.xml.gz is the file of no group of the layout'],
  ])('%# is held by paths and names', async (spoil, message) => {
    const suite = await generatedSuite(records, { layout: { groups } });
    spoil(suite);
    expect(complaints(await suite.lint({ catalog: undefined }))).toEqual([`layout/violation: ${message}`]);
  });

  it('asks for no robots.txt when the config says that generate writes none', async () => {
    const suite = await generatedSuite(records, { layout: { groups }, robots: false, text: true });
    expect((await suite.lint()).findings).toEqual([]);
  });
});

describe('an audit', () => {
  const film = {
    url: '/repairs',
    type: 'service',
    title: 'Repairs & care',
    description: 'By hand.',
    videos: ['abcdefghijk'],
  };
  const BODY = '<h1>Repairs &amp;\n <em>care</em></h1><p itemprop="description">By hand.</p>';

  async function auditShop(routes, options) {
    const suite = await generatedSuite([film], { layout: 'shop' });
    const files = suite.shop.list().map((name) => [`/${name}`, readFileSync(join(suite.shop.out, name))]);
    const all = { ...Object.fromEntries(files), '/repairs': html(canonicalTo(`${UK}repairs`), BODY), ...routes };
    const server = await serve(Object.fromEntries(Object.entries(all).filter(([, answer]) => answer)));
    return audit(UK, { ...suite.settings, catalog: suite.catalog, map: { [UK]: server.url }, ...options });
  }
  const page = (body, head = '') => ({ '/repairs': html(canonicalTo(`${UK}repairs`) + head, body) });

  // prettier-ignore
  it.each([
    ['a faithful site', {}],
    ['another H1', page('<h1>Workshop</h1>'), `layout/video-title: A video is titled "Repairs & care", and the page's H1 is "Workshop"`],
    ['no H1', page('<p>We mend watches.</p>'), 'layout/video-title: A video is titled "Repairs & care", and the page has no H1'],
    ['another description', page(BODY.replace('hand', 'post')), `layout/video-title: A video is described as "By hand.", and the page's description is "By post."`],
    ['no internal index', { '/sitemaps.xml': undefined }, 'layout/violation: sitemaps.xml does not exist. In the layout it is the index of the plain files'],
    ['no plain twin', { '/Servicing.xml': undefined }, expect.stringContaining('There is no Servicing.xml beside Servicing.xml.gz')],
  ])('judges %s', async (_, routes, ...expected) => {
    expect(complaints(await auditShop(routes))).toEqual(expected);
  });

  it("finds a page's hreflang to a service that its country lacks", async () => {
    const links = alternateTo('en-GB', `${UK}repairs`) + alternateTo('fr-FR', `${UK}fr/reparations`);
    expect(counts(await auditShop(page(BODY, links)), 'error')).toHaveProperty(['hreflang/target-broken']);
  });

  it('says that it could not see an internal index behind a login', async () => {
    const result = await auditShop({ '/sitemaps.xml': { status: 403 } });
    expect(complaints(result)).toEqual([]);
    expect(partly(result)).toContainEqual(expect.stringContaining(`layout/violation: ${UK}sitemaps.xml answers 403`));
  });

  it('leaves video titles alone under a layout that does not ask for them', async () => {
    const layout = { groups: [{ file: 'Servicing', priority: 0.5, changefreq: 'monthly' }] };
    const { findings, coverage } = await auditShop(page('<h1>Workshop</h1>'), { layout });
    expect(complaints({ findings })).toEqual([]);
    expect(coverage.skippedChecks).toContainEqual({
      check: 'layout/video-title',
      reason: 'no layout with videoTitles',
      notGiven: 'video-titles',
    });
  });
});
