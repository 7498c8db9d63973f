import { expect, test } from 'vitest';
import { SITE, url, urlset } from '../../src/checks/example.js';
import { counts, exampleOf } from '../support/findings.js';
import { lintText } from '../support/lint.js';

const lintUrls = (urls, options) => lintText(urlset(...urls.map((address) => url(address))), options);

test.each([
  [`${SITE}blog/:slug`, 'url/placeholder', 'the route parameter ":slug"'],
  [`${SITE}%3AproductSku/reviews`, 'url/placeholder', 'the route parameter ":productSku"'],
  [`${SITE}%5Bid%5D`, 'url/placeholder', '"[id]"'],
  [`${SITE}docs/%5b%5b...path%5d%5d.html`, 'url/placeholder', '"[[...path]]"'],
  [`${SITE}wiki/%5Bslug%5D`, 'url/placeholder', '"[slug]"'],
  [`${SITE}watch-%7Bid%7D`, 'url/placeholder', '"{id}"'],
  [`${SITE}%3Cname%3E`, 'url/placeholder', '"<name>"'],
  [`${SITE}%3Cint:id%3E/`, 'url/placeholder', '"<int:id>"'],
  [`${SITE}docs//a`, 'url/placeholder', 'a doubled slash'],
  [`${SITE}/wiki/A`, 'url/placeholder', 'a doubled slash'],
  [`${SITE}${SITE}`, 'url/placeholder', 'a second scheme'],
  ['https://your-domain.com/', 'url/placeholder', 'sample host'],
  ['https://www.yoursite.co.uk/a', 'url/placeholder', 'sample host'],
  ['https://your-docusaurus-site.example.com/', 'url/placeholder', 'sample host'],
  ['https://example.com/', 'url/placeholder', 'sample host'],
  ['http://docs.example.org:8080/', 'url/placeholder', 'sample host'],
  ['https://www.example.net/', 'url/placeholder', 'sample host'],
  ['http://default/', 'url/private-host', 'has no dot'],
  ['http://nginx:8080/a', 'url/private-host', 'has no dot'],
  ['http://shop_web_1./a', 'url/private-host', 'has no dot'],
  ['http://localhost:3000/a', 'url/private-host', 'is not a public host.'],
  [`https://${SITE}`, 'url/private-host', 'two schemes'],
  ['https://www,shop,example/', 'url/invalid-characters', 'contains a comma'],
  [`${SITE}tom-%26amp%3B-jerry`, 'url/double-encoded', 'amp%3B'],
  [`${SITE}tom-&amp;amp%3b-jerry`, 'url/double-encoded', 'amp%3b'],
  [`${SITE}tom-%26amp;-jerry`, 'url/double-encoded', '%26amp;'],
  ['https://username.github.io/', 'url/placeholder', 'sample host'],
  [`${SITE}cart;JSESSIONID=8F2A11C0`, 'url/session-id', `Write "${SITE}cart"`],
  ['https://www.shop,example/', 'url/invalid-characters', 'contains a comma'],
])('%s: %s', async (address, check, words) => {
  const result = await lintUrls([address]);
  expect(counts(result)).toEqual({ [check]: 1 });
  expect(exampleOf(result, check).message).toContain(words);
});

test.each([
  ...['wiki/Category:Foo', 'wiki/Array%5B0%5D_notation', 'wiki/%5Bspunge%5D', 'wiki//e/OS', 'docs/CSS/:hover'],
  ...['camp%3Bsite', 'tom-%26-jerry', 'blog/dev/null', 'docs/Global_Objects/undefined/'],
  ...['time/10:30', 'a;b=c', 'films/%5BREC%5D', 'std/Vec%3CT%3E', '%7B3F2504E0-4F89%7D', 'your-domain.com', 'nullable'],
])('the path %s is fine', async (path) => {
  expect(counts(await lintUrls([SITE + path]))).toEqual({});
});

test.each([
  'your-site.example',
  'counterexample.com',
  'example.com.au',
  '[2001:4860::1]',
  'mysite.du.edu',
  'yoursitemap.com',
  'a_b.example',
])('the host %s is fine', async (host) => {
  expect(counts(await lintUrls([`https://${host}/`]))).toEqual({});
});

test('a sample host is real when the user names it', async () => {
  const baseUrl = 'https://mydomain.com/';
  expect(counts(await lintUrls([baseUrl]))).toEqual({ 'url/placeholder': 1 });
  expect(counts(await lintUrls([baseUrl], { baseUrl }))).toEqual({});
});

test.each(['http://web:8080/', 'https://example.com/', 'https://github.com/shop/handbook/'])(
  '%s is real when the user names it',
  async (baseUrl) => {
    const urls = [baseUrl, `${baseUrl}about/`];
    expect(Object.keys(counts(await lintUrls(urls), 'error', 'warning'))).toHaveLength(1);
    expect(counts(await lintUrls(urls, { baseUrl }))).toEqual({});
  },
);

test('a host without a dot is not taken for the site, however many URLs it has', async () => {
  const result = await lintUrls(['http://nginx/a', 'http://nginx/b', SITE]);
  expect(counts(result)).toEqual({ 'url/private-host': 2 });
});

test.each([
  ['github.com', ['shop/handbook/', 'shop/handbook/setup/', 'shop/handbook/releases/'], 1],
  ['gitlab.com', ['shop/handbook/index.html'], 1],
  ['github.com', ['', 'pricing', 'features/actions'], 0],
  ['github.com', ['shop/handbook', 'shop/theme', 'other/handbook'], 0],
  ['github.com', ['resources/articles/one', 'resources/articles/two'], 0],
  ['github.com', ['shop/handbook', 'shop/handbook/wiki', 'shop/handbook/wiki/Setup'], 0],
  ['shop.github.io', ['shop/handbook/', 'shop/handbook/setup/'], 0],
])('on %s, %j are taken for a repository %i times', async (host, paths, times) => {
  const result = await lintUrls(paths.map((path) => `https://${host}/${path}`));
  expect(counts(result)).toEqual(times ? { 'url/preview-host': times } : {});
});

test('a mistyped host is one finding', async () => {
  const result = await lintUrls([SITE, 'https://www.shop,example/a'], { baseUrl: SITE });
  expect(counts(result)).toEqual({ 'url/invalid-characters': 1 });
});

test.each(['café', 'がっこう/', '한글'])('%s in NFC and in NFD are twins', async (word) => {
  const result = await lintUrls(['NFC', 'NFD'].map((form) => SITE + encodeURI(word.normalize(form))));
  expect(counts(result)).toEqual({ 'url/near-duplicate': 1 });
  expect(exampleOf(result, 'url/near-duplicate').message).toContain('NFC or NFD');
});

test('other accents, and escapes that are not UTF-8, make no twins', async () => {
  const paths = ['cafe', 'caf%C3%A9', 'cafe%CC%80', 'caf%E9', 'caf%E8'];
  expect(counts(await lintUrls(paths.map((path) => SITE + path)))).toEqual({});
});
