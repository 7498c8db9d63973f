import { expect, test } from 'vitest';
import { SITE, url, urlset } from '../../src/checks/example.js';
import { html } from '../../src/checks/page/page-example.js';
import { listRootFindings } from '../../src/report/root-causes.js';
import { audit } from '../support/commands.js';
import { counts, exampleOf } from '../support/findings.js';
import { sandbox } from '../support/sandbox.js';
import { serve } from '../support/server.js';

const HIDDEN = html('<meta name="robots" content="noindex, nofollow">');
const HEADER = { headers: { 'x-robots-tag': 'noindex' }, body: html() };
const moved = (location) => ({ status: 302, headers: { location } });
const roots = ({ findings }) => listRootFindings(findings).map(({ finding }) => finding.check);

async function auditLive(routes, options) {
  const server = await serve(routes);
  return { ...(await audit(SITE, { map: { [SITE]: server.url }, ...options })), requests: server.requests };
}

test.each([
  ['no sitemap is named', { '/': HIDDEN }],
  ['the named sitemap is gone', { '/': HIDDEN, '/robots.txt': `Sitemap: ${SITE}wp-sitemap.xml` }],
  ['a header hides it', { '/': HEADER }],
  ['it starts in a language', { '/': moved('/en/'), '/en/': HIDDEN }],
])('a noindex home page comes before the missing sitemap: %s', async (_, routes) => {
  const result = await auditLive(routes);
  expect(counts(result, 'error')).toEqual({ 'page/noindex': 1, 'file/unreadable': 1 });
  expect(roots(result)[0]).toBe('page/noindex');
  expect(roots(result)).not.toContain('file/unreadable');
});

test.each([{}, { baseUrl: SITE }])('so it does in a folder, with %j', async (options) => {
  const box = sandbox({ 'index.html': HIDDEN });
  const result = await audit(box.dir, options);
  expect(roots(result)[0]).toBe('page/noindex');
  const { url, sitemap } = exampleOf(result, 'page/noindex');
  expect(url ?? sitemap).toBe(options.baseUrl ?? box.path('index.html'));
});

test.each([
  ['is indexable', { '/': html() }, {}],
  ['leads to a login', { '/': moved('/login'), '/login': HIDDEN }, {}],
  ['has the header of a staging host', { '/': HEADER }, { staging: true }],
])('the missing sitemap stands alone when the home page %s', async (_, routes, options) => {
  const result = await auditLive(routes, options);
  expect(counts(result, 'error')).toEqual({ 'file/unreadable': 1 });
  expect(roots(result)[0]).toBe('file/unreadable');
});

test.each([
  [{}, { sample: 0 }],
  [{}, { checks: { 'page/noindex': 'off' } }],
  [{ '/robots.txt': 'User-agent: *\nDisallow: /' }, {}],
])('the home page is not asked for with %j and %j', async (routes, options) => {
  const { requests } = await auditLive({ '/': HIDDEN, ...routes }, options);
  expect(requests.map(({ path }) => path)).not.toContain('/');
});

test('with another sitemap that lists it, the home page is reported once', async () => {
  const robots = `Sitemap: ${SITE}gone.xml\nSitemap: ${SITE}a.xml`;
  const result = await auditLive({ '/': HIDDEN, '/robots.txt': robots, '/a.xml': urlset(url(SITE)) });
  expect(counts(result, 'error')).toEqual({ 'page/noindex': 1, 'file/unreadable': 1 });
  expect(roots(result)).toContain('file/unreadable');
});
