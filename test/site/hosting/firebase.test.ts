import { expect, it } from 'vitest';
import { built, hosted } from '../../support/hosting.js';

const PAGES = built('index.html', 'a.html', 'b/index.html');
const firebase = (config, files = {}) =>
  hosted({ ...PAGES, ...files, 'firebase.json': JSON.stringify({ hosting: { public: 'dist', ...config } }) });

it.each([
  [{}, [404, 404, 'a.html', '301 /b/', 'b/index.html']],
  [{ trailingSlash: false }, [404, 404, 'a.html', 'b/index.html', '301 /b']],
  [{ cleanUrls: true }, ['a.html', 404, '301 /a', 'b/index.html', 'b/index.html']],
  [{ cleanUrls: true, trailingSlash: true }, ['301 /a/', 'a.html', '301 /a/', '301 /b/', 'b/index.html']],
])('spells URLs by %j', async (config, expected) => {
  expect(['/a', '/a/', '/a.html', '/b', '/b/'].map((await firebase(config)).ask)).toEqual(expected);
});

it('redirects before it looks for a file, and rewrites after', async () => {
  const { askAll, get } = await firebase({
    redirects: [
      { source: '/b{,/**}', destination: '/new', type: 302 },
      { source: '/blog/:rest*', destination: '/posts/:rest*' },
      { regex: '/u/(?P<name>[a-z]+)/(\\d+)', destination: '/people/:name/:2' },
    ],
    rewrites: [
      { source: '/api/**', function: 'api' },
      { source: '!/@(js|css)/**', destination: '/index.html' },
    ],
    headers: [{ source: '**/*.html', headers: [{ key: 'X-Robots-Tag', value: 'noindex' }] }],
  });
  const expected = {
    '/b/?x=1': '302 /new?x=1',
    '/blog/a/b': '301 /posts/a/b',
    '/blog': '301 /posts',
    '/u/ann/7': '301 /people/ann/7',
    '/api/x': expect.stringContaining('a function answers it (firebase.json:1'),
    '/a.html': 'a.html',
    '/none': 'index.html',
    '/js/none.js': 404,
  };
  expect(askAll(expected)).toEqual(expected);
  expect(['/a.html', '/'].map((path) => get(path).headers['x-robots-tag'])).toEqual(['noindex', undefined]);
});

it('leaves out ignored files, and prefers the content for the United States', async () => {
  const { ask } = await firebase(
    { ignore: ['b/**'], i18n: { root: '/l10n' } },
    built('l10n/ALL_us/a.html', 'l10n/de/index.html'),
  );
  expect(['/b/', '/a.html', '/'].map(ask)).toEqual([404, 'l10n/ALL_us/a.html', 'index.html']);
});

it('takes the site that publishes the folder, of several', async () => {
  const sites = ['other', 'dist'].map(
    (name) => `{ "public": "${name}",\n "redirects": [{ "source": "/x", "destination": "/${name}" }] }`,
  );
  const { get } = await hosted({ 'firebase.json': `{ "hosting": [\n${sites.join(',\n')}] }` });
  expect(get('/x')).toMatchObject({ location: 'https://www.shop.example/dist', hosted: { rule: 'firebase.json:5' } });
});

it('matches a regex as RE2 does, which no pattern makes slow', async () => {
  const { ask } = await firebase({
    redirects: [
      { regex: '/blog/([a-z0-9]+-?)+', destination: '/' },
      { regex: '/tags/(?i:[[:alpha:]01234])\\pL(x)?', destination: '/t/:1' },
    ],
  });
  const slug = '/blog/how-to-choose-the-right-watch-strap-for-summer';
  expect([slug, `${slug}/`, '/tags/Aé'].map(ask)).toEqual(['301 /', 404, '301 /t']);
  await expect(firebase({ rewrites: [{ regex: '/(?!api).*', destination: '/' }] })).rejects.toThrow(/syntax of RE2/);
});

it('is a host for each site that publishes the folder, unless the domain tells which', async () => {
  const headers = [{ source: '**', headers: [{ key: 'X-Robots-Tag', value: 'noindex' }] }];
  const hosting = [
    { target: 'staging', public: 'dist', headers },
    { site: 'shop', public: './dist/' },
    { public: 'x' },
  ];
  const { site } = await hosted({
    ...PAGES,
    'firebase.json': JSON.stringify({ hosting }),
    '.firebaserc': JSON.stringify({ targets: { shop: { hosting: { staging: ['shop-test'] } } } }),
  });
  const hosts = site.detection.candidates.map(({ host }) => host);
  const countHeaders = (origin) =>
    hosts.map((host) => host.answer({ origin, path: '/', query: '' }, site.listing.at('/')).headers.length);
  expect(hosts.map(({ name }) => name)).toEqual(['Firebase Hosting (staging)', 'Firebase Hosting (shop)']);
  expect(['https://www.shop.example', 'https://shop-test.web.app', 'https://shop.web.app'].map(countHeaders)).toEqual([
    [1, 0],
    [1, 1],
    [0, 0],
  ]);
});
