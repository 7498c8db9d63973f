import { expect, test } from 'vitest';
import { audit } from '../../../src/index.js';
import { canonicalLink, checksIn, htmlPage, UK, workshop } from '../../support/suite.js';

const SITE = {
  'index.html': htmlPage('Home'),
  '404.html': htmlPage('Missing'),
  'about.html': htmlPage('About'),
  'docs/index.html': htmlPage('Docs'),
};

/** Generates in place. */
async function build(files, options = {}) {
  const shop = workshop(Object.fromEntries(Object.entries(files).map(([name, text]) => [`out/${name}`, text])));
  const result = await shop.generate(shop.out, { from: 'html', ...options });
  return { ...shop, result };
}

test.each([
  [{}, {}, ['/about.html', '/docs/', '/']],
  [{ cleanUrls: true }, {}, ['/about', '/docs/', '/']],
  [{ hosting: 'cloudflare' }, {}, ['/about', '/docs/', '/']],
  [{ hosting: 'netlify' }, { 'Team/index.html': htmlPage('Team') }, ['/team/', '/about.html', '/docs/', '/']],
  [{ hosting: 'netlify', cleanUrls: true }, {}, ['/about', '/docs/', '/']],
  [{ hosting: 'firebase', cleanUrls: true }, {}, ['/about.html', '/docs/', '/']],
  [{}, { 'vercel.json': '{ "cleanUrls": true, "trailingSlash": false }' }, ['/about', '/docs', '/']],
  [{}, { 'vercel.json': '{ "cleanUrls": true, "trailingSlash": true }' }, ['/about/', '/docs/', '/']],
  [
    { hosting: 'github-pages' },
    { 'about.html': htmlPage('About', canonicalLink('/about')) },
    ['/about', '/docs/', '/'],
  ],
  [
    { cleanUrls: true },
    { 'about.html': htmlPage('About', canonicalLink('/about.html')) },
    ['/about.html', '/docs/', '/'],
  ],
])('with %j and %j, lists what the audit of that host finds served', async (options, more, paths) => {
  const site = await build({ ...SITE, ...more }, options);
  expect(site.paths()).toEqual(paths);
  const { findings } = await audit(site.out, { hosting: options.hosting });
  expect(findings.filter(({ severity }) => severity !== 'info')).toEqual([]);
});

test.each([
  ['cloudflare', '/docs/ / 301\n/about / 301'],
  ['netlify', '/docs/ / 301!\n/about / 301!'],
])('leaves out what the rules of %s redirect or mark noindex', async (hosting, _redirects) => {
  const more = { _redirects, _headers: '/beta/*\n  X-Robots-Tag: noindex', 'beta/index.html': htmlPage('Beta') };
  const site = await build({ ...SITE, ...more }, { hosting });
  expect(site.paths()).toEqual(['/']);
  expect(site.result.skipped).toEqual({ noindex: 1, redirect: 2 });
});

test('a rule that a file shadows, and a fallback for an app, take no page away', async () => {
  const site = await build({ ...SITE, _redirects: '/docs/ / 301\n/* /index.html 200' }, { hosting: 'netlify' });
  expect(site.paths()).toEqual(['/about.html', '/docs/', '/']);
});

test('pages behind a function are still listed, and that is said', async () => {
  const site = await build({
    ...SITE,
    'functions/[[path]].js': 'export const onRequest = () => {};',
    'wrangler.toml': '',
  });
  expect(site.paths()).toEqual(['/about', '/docs/', '/']);
  expect(site.result.notes.join()).toContain('A function or a proxy answers for 3 pages');
});

test('rules that cannot be read stop the run, unless the host is only a guess', async () => {
  await expect(build({ ...SITE, 'vercel.ts': 'export const config = {};' })).rejects.toThrow(/vercel.ts is code/);
  const site = await build({ ...SITE, 'web.config': '<rule name="a"/>' });
  expect(site.result.notes.join()).toMatch(/addresses of 3 pages were taken from .*web\.config:1/);
});

test('staging waives a noindex header only where the whole site has it', async () => {
  const files = { ...SITE, _headers: '/*\n  X-Robots-Tag: noindex' };
  await expect(build(files, { hosting: 'cloudflare' })).rejects.toThrow(/3 noindex[^]*header rule/);
  expect((await build(files, { hosting: 'cloudflare', staging: true })).paths()).toHaveLength(3);
});

test('never lists a canonical that the host does not serve', async () => {
  const site = await build(
    {
      ...SITE,
      'about.html': htmlPage('About', canonicalLink('/about.html')),
      'copy.html': htmlPage('Copy', canonicalLink('/docs/index.html')),
      'orphan.html': htmlPage('Orphan', canonicalLink('/gone')),
    },
    { hosting: 'cloudflare' },
  );
  expect(site.paths()).toEqual(['/about', '/docs/', '/']);
  expect(checksIn(site.result)).toEqual(['record/canonical-not-served']);
});

test.each([{ cleanUrls: true }, { hosting: 'cloudflare' }])(
  'alternates move with their pages under %j',
  async (options) => {
    const links = ['en', 'fr']
      .map((code) => `<link rel="alternate" hreflang="${code}" href="${UK}${code}.html">`)
      .join('');
    const site = await build({ 'en.html': htmlPage('Hello', links), 'fr.html': htmlPage('Salut', links) }, options);
    expect(site.entries().map(({ alternates }) => alternates)).toEqual(Array(2).fill({ en: `${UK}en`, fr: `${UK}fr` }));
    expect(site.result.findings).toEqual([]);
  },
);

test('sites on one host share the rules at its top', async () => {
  const shop = workshop({
    'dist/index.html': htmlPage('Home'),
    'dist/de/index.html': htmlPage('Start'),
    'dist/de/alt.html': htmlPage('Alt'),
    'dist/de/neu.html': htmlPage('Neu'),
    'dist/_redirects': '/de/alt /de/neu 301',
  });
  const sites = [
    { id: 'uk', baseUrl: UK },
    { id: 'de', baseUrl: `${UK}de/` },
  ];
  await shop.generate(shop.path('dist'), { from: 'html', sites, hosting: 'cloudflare' });
  expect(shop.paths('www.shop.example/de/sitemap.xml')).toEqual(['/de/', '/de/neu']);
});

test('data, feeds, empty files and fragments are no pages', async () => {
  const others = {
    'api/index.html': '{"a":1}',
    'feed/index.html': '<?xml version="1.0"?><rss/>',
    'empty.html': '\n',
    'nav.html': '<nav>Menu</nav>',
  };
  const site = await build({ 'index.html': SITE['index.html'], ...others });
  expect(site.paths()).toEqual(['/']);
  expect(site.result.skipped).toEqual({ notAPage: 4 });
});
