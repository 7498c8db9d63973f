// The causes that docs/symptoms.md names, each as the routes that plant it on a sound site.
import { gzipSync } from 'node:zlib';
import { index, news, url, urlset } from '../../src/checks/example.js';
import { canonicalTo, html, numbered, ownPage, redirectTo, UK } from '../support/shop.js';

/** The start of a row's first cell, the checks of that row that must fire, and the routes. */
export type Cause = [row: string, checks: string, routes: Record<string, unknown>];

const SOUND = urlset(url(UK));
const sitemap = (answer: unknown) => ({ '/sitemap.xml': answer });
const entry = (...children: string[]) => sitemap(urlset(url(UK, ...children)));
const blocking = (path: string) => ({ '/robots.txt': `User-agent: *\nDisallow: ${path}\nSitemap: ${UK}sitemap.xml\n` });
const many = (count: number, ...children: string[]) =>
  sitemap(() =>
    urlset(
      numbered(`${UK}p/`, count)
        .map((loc) => url(loc, ...children))
        .join('\n'),
    ),
  );
const failingOnce = () => {
  let tries = 0;
  return () => (tries++ === 0 ? { status: 504 } : SOUND);
};

export const FETCH_CAUSES: Cause[] = [
  ['The address is wrong', 'file/unreadable', sitemap({ status: 404 })],
  ['The sitemap needs a login', 'file/unreadable', sitemap({ status: 401 })],
  ['The server fails', 'file/unreadable', sitemap({ status: 500 })],
  ['The address redirects in a loop', 'file/unreadable', sitemap(redirectTo('/sitemap.xml'))],
  ['The address redirects to', 'file/redirect', { ...sitemap(redirectTo('/new.xml')), '/new.xml': SOUND }],
  ['The sitemap is built on request', 'file/unreliable', sitemap(failingOnce())],
  ['A cache', 'file/stale-cache', sitemap({ headers: { age: '3456000' }, body: SOUND })],
  ['robots.txt blocks', 'robots/blocked', blocking('/*.xml')],
  ['robots.txt itself', 'robots/unreachable', { '/robots.txt': { status: 500 } }],
];

export const FILE_CAUSES: Cause[] = [
  ['Sitemap is HTML', 'file/not-a-sitemap', sitemap({ headers: { 'content-type': 'text/html' }, body: html() })],
  ['Unsupported format', 'file/not-a-sitemap', sitemap('{"urls": ["/"]}')],
  ['Unsupported format', 'xml/namespace', sitemap(SOUND.replace(/ xmlns="[^"]*"/, ''))],
  ['Incorrect namespace', 'xml/namespace', sitemap(SOUND.replace('http://www.sitemaps', 'https://www.sitemaps'))],
  ['Parsing error', 'xml/malformed', sitemap(urlset(url(`${UK}black&white`)))],
  ['Leading whitespace', 'xml/leading-whitespace', sitemap(`\n${SOUND}`)],
  ['Compression error', 'file/compression', sitemap(gzipSync(SOUND).subarray(0, 60))],
  ['Compression error', 'file/content-encoding', sitemap({ headers: { 'content-encoding': 'gzip' }, body: SOUND })],
  ['Empty sitemap', 'file/empty', sitemap(urlset())],
  ['Too many URLs', 'limits/entries', many(50_001)],
  ['Too many News', 'limits/news', many(1001, news(new Date().toISOString()))],
  [
    'Sitemap file size',
    'limits/bytes',
    sitemap(() => gzipSync(SOUND + `<!--${'x'.repeat(2 ** 16)}-->`.repeat(800), { level: 1 })),
  ],
  ['Nested', 'index/nested', { ...sitemap(index(`${UK}a.xml`)), '/a.xml': index(`${UK}b.xml`), '/b.xml': SOUND }],
  ['URL not allowed', 'url/scope', sitemap(urlset(url('http://www.shop.example/')))],
  [
    'URL not allowed',
    'url/directory',
    { ...sitemap(index(`${UK}maps/a.xml`)), '/maps/a.xml': SOUND, '/robots.txt': '' },
  ],
  ['Path mismatch', 'url/scope', sitemap(urlset(url('https://shop.example/')))],
  [
    'Invalid URL',
    'url/invalid-characters url/absolute',
    sitemap(urlset(url(`${UK}a b`), url('https//www.shop.example/c'))),
  ],
  ['Invalid URL in', 'url/absolute', { ...sitemap(index('/a.xml')), '/a.xml': SOUND }],
  ['Invalid date', 'lastmod/invalid', entry('<lastmod>2026-03-25T10:00:00</lastmod>')],
  ['Invalid tag value', 'xsd/invalid', entry('<priority>2</priority>')],
  ['Invalid XML', 'xsd/invalid', entry('<priority>1</priority>', '<priority>1</priority>')],
  ['Missing XML tag', 'url/absolute', sitemap(urlset('<url><priority>1</priority></url>'))],
  [
    'Missing XML tag',
    'xsd/invalid video/fields',
    entry(
      '<video:video><video:title>A</video:title></video:video>',
      '<news:news><news:title>A</news:title></news:news>',
    ),
  ],
  ['Sitemap contains', 'robots/blocked', { ...blocking('/sale'), ...sitemap(urlset(url(`${UK}sale`))) }],
];

const INDEX = sitemap(index(`${UK}a.xml`));

export const INDEX_CAUSES: Cause[] = [
  ['The index lists a sitemap that is missing', 'file/unreadable', INDEX],
  ['The index lists a sitemap that is empty', 'file/empty', { ...INDEX, '/a.xml': urlset() }],
  ['The index lists a sitemap that robots', 'robots/blocked', { ...INDEX, '/a.xml': SOUND, ...blocking('/a.xml') }],
  ['The index lists its sitemaps', 'url/scope', sitemap(index('http://dev.shop.example/a.xml'))],
];

const copies = Object.fromEntries(
  numbered('/copy/', 10).map((path) => [path, html('', '<p>Accept cookies to go on.</p>')]),
);

/** These stand together on one site, whose sitemap lists each of their routes. */
export const PAGE_CAUSES: Cause[] = [
  ['Not found', 'page/status', { '/gone': { status: 404 } }],
  ['Server error', 'page/status', { '/broken': { status: 500 } }],
  ['Blocked due to unauthorized', 'page/status', { '/account': { status: 401 } }],
  ['Blocked due to access', 'page/status', { '/private': { status: 403 } }],
  ['Blocked due to other', 'page/status', { '/odd': { status: 400 } }],
  ['Page with redirect', 'page/redirect', { '/sale': redirectTo('/') }],
  ['Redirect error', 'page/status', { '/loop': redirectTo('/loop') }],
  ['Excluded by', 'page/noindex', { '/thanks': { headers: { 'x-robots-tag': 'noindex' }, body: ownPage('thanks') } }],
  ['Blocked by robots', 'robots/blocked', { '/cart': ownPage('cart') }],
  ['Soft 404', 'page/soft-404', { '/sold': ownPage('sold', '', '<h1>Page not found</h1>') }],
  ['Soft 404', 'page/empty', { '/blank': '' }],
  ['Alternate page', 'page/canonical', { '/home': html(canonicalTo(UK)) }],
  ['Duplicate without', 'page/canonical-missing page/duplicate', copies],
  ['Duplicate without', 'url/near-duplicate', { '/help': html(), '/help/': html() }],
  ['Duplicate, Google', 'page/canonical-conflict', { '/two': ownPage('two', canonicalTo(UK)) }],
  ['Duplicate, Google', 'page/canonical-in-body', { '/late': html('', `<h1>Late</h1>${canonicalTo(`${UK}late`)}`) }],
];
