import { expect, it, vi } from 'vitest';
import { url, urlset } from '../../src/checks/example.js';
import { audit } from '../support/commands.js';
import { counts } from '../support/findings.js';
import { serve } from '../support/server.js';
import { ownPage, UK } from '../support/shop.js';

// The named server exists only as the `fetch` that a test passes.
vi.mock('node:dns/promises', () => ({ lookup: () => Promise.resolve([{ address: '203.0.113.1', family: 4 }]) }));

const NAME = 'www.shop.example';
const SITE = {
  '/robots.txt': `Sitemap: ${UK}sitemap.xml\n`,
  '/sitemap.xml': urlset(url(UK), url(`${UK}a/`)),
  '/': ownPage(''),
  '/a/': ownPage('a/'),
};
const MISSING = { status: 404 };
const to = (location) => ({ status: 301, headers: { location } });
const isSecure = ({ headers }) => headers['x-forwarded-proto'] === 'https';

/** `front` may answer a request before the site does. */
async function auditBehind(front, options = {}, site = SITE) {
  const server = await serve({ '*': (request, response) => front(request, response) ?? site[request.url] ?? MISSING });
  const result = await audit(UK, { map: { [UK]: server.url }, ...options });
  const sent = (name) => [...new Set(server.requests.map(({ headers }) => headers[name]))];
  return { result, server, sent, text: JSON.stringify(result), own: new URL(server.url).host };
}

it('sends nothing more to a server that answers as it is', async () => {
  const { result, server, sent, own } = await auditBehind(() => undefined);
  expect([result.verdict, sent('host'), sent('x-forwarded-proto')]).toEqual(['pass', [own], [undefined]]);
  expect(server.requests.filter(({ path }) => path === '/robots.txt')).toHaveLength(1);
});

it.each([
  ['404', () => MISSING],
  ['400', () => ({ status: 400 })],
  ['an empty 200', () => ''],
  ['another site', () => 'Sitemap: https://other.example/sitemap.xml'],
  ['a redirect to the public URL', (request) => to(`https://${NAME}${request.url}`)],
  ['a redirect to another site', () => to('https://other.example/')],
  ['a closed connection', (request) => (request.socket.destroy(), '')],
])('sends the public Host to a server whose default is %s', async (_, byDefault) => {
  const { result, text } = await auditBehind((request) =>
    request.headers.host === NAME ? undefined : byDefault(request),
  );
  expect([result.verdict, result.coverage.pagesChecked]).toEqual(['pass', 2]);
  expect(text).toContain(`was sent Host: ${NAME} and X-Forwarded-Proto: https`);
});

it('keeps its own name for a server that refuses the public one and has no robots.txt', async () => {
  const refuse = ({ headers }) => (headers.host === NAME ? { status: 403 } : undefined);
  const { result, text } = await auditBehind(refuse, {}, { ...SITE, '/robots.txt': MISSING });
  expect([counts(result, 'error'), result.coverage.pagesChecked, text.includes('was sent')]).toEqual([{}, 2, false]);
});

it.each([
  ['the public URL', ({ url: path }) => `https://${NAME}${path}`],
  ['its own address', ({ url: path, headers }) => `https://${headers.host}${path}`],
])('sends X-Forwarded-Proto alone to a server that redirects only its pages to %s', async (_, target) => {
  const { result, sent, own } = await auditBehind((request) =>
    request.url.endsWith('/') && !isSecure(request) ? to(target(request)) : undefined,
  );
  expect([result.verdict, result.coverage.pagesChecked, sent('host')]).toEqual(['pass', 2, [own]]);
});

it.each([
  ['the name and its port', ({ socket }) => `http://${NAME}:${socket.localPort}/a/`],
  ['the name alone', () => `http://${NAME}/a/`],
])('reads a redirect that is built from %s as public', async (_, target) => {
  const { result, text } = await auditBehind(
    (request) => (request.headers.host !== NAME ? MISSING : request.url === '/a' ? to(target(request)) : undefined),
    {},
    { ...SITE, '/sitemap.xml': urlset(url(UK), url(`${UK}a`)) },
  );
  expect(counts(result, 'error')).toEqual({ 'page/redirect': 1 });
  expect(text).toContain(`redirects (301) to ${UK}a/`);
});

it('still reports a page that redirects to itself whatever is sent', async () => {
  const { result, text } = await auditBehind((request) => (request.url === '/a/' ? to(`${UK}a/`) : undefined));
  expect([result.verdict, text.includes('in a loop'), text.includes('was sent')]).toEqual(['fail', true, false]);
});

it("lets the user's headers stand", async () => {
  const headers = { Host: 'staging.shop.example', 'X-Forwarded-Proto': 'http' };
  const { sent } = await auditBehind(() => MISSING, { headers });
  expect([sent('host'), sent('x-forwarded-proto')]).toEqual([['staging.shop.example'], ['http']]);
});

it.each([
  ['serves nothing', () => MISSING],
  ['redirects to the public site', (href) => to(UK + new URL(href).pathname.slice(1))],
])('only names the header for a server with a name of its own that %s', async (_, answer) => {
  const hosts = new Set();
  const fetch = (href, { headers }) => (hosts.add(headers.host), Promise.resolve(new Response('', answer(href))));
  const result = await audit(UK, { map: { [UK]: 'https://staging.shop.example' }, fetch, rate: 1000 });
  expect([...hosts]).toEqual([undefined]);
  expect(JSON.stringify(result.findings)).toContain(`add --header 'Host: ${NAME}'`);
});
