import fc from 'fast-check';
import { expect, test } from 'vitest';
import { alternate, EXAMPLE_NOW, index, url, urlset } from '../../src/checks/example.js';
import { audit } from '../../src/index.js';
import { sandbox } from '../support/sandbox.js';
import { serve } from '../support/server.js';
import { alternateTo, canonicalTo, html, numbered, ownPage, redirectTo, UK } from '../support/shop.js';

const NUMBERS = [0, 1, 2, 3];
const pair = (link, n) => ['en', 'de'].map((code) => link(code, `${UK}${code}/${n}`));
const OLD = numbered('old/', 10);

/** A sound site in which each link back, and each move, shows in only one place. */
function soundRoutes() {
  const routes = {
    '/robots.txt': `User-agent: *\nDisallow: /cart\nSitemap: ${UK}sitemap.xml\nSitemap: ${UK}links.xml\n`,
    '/sitemap.xml': index(`${UK}en.xml`, `${UK}de.xml`),
    '/en.xml': urlset(
      ...NUMBERS.map((n) => url(`${UK}en/${n}`, ...pair(alternate, n), alternate('x-default', `${UK}go/${n}`))),
      ...OLD.map((path) => url(UK + path.replace('old', 'new'))),
    ),
    '/de.xml': urlset(url(`${UK}de/0`, ...pair(alternate, 0)), url(`${UK}de/1`), url(`${UK}de/2`)),
    '/links.xml': urlset(url(`${UK}de/2`, ...pair(alternate, 2))),
  };
  for (const n of NUMBERS) {
    routes[`/en/${n}`] = ownPage(`en/${n}`);
    routes[`/de/${n}`] = ownPage(`de/${n}`, n % 2 === 1 ? pair(alternateTo, n).join('') : '');
    routes[`/go/${n}`] = redirectTo(`/en/${n}`, 302);
  }
  for (const path of OLD) {
    routes[`/${path}`] = redirectTo(`/${path.replace('old', 'new')}`);
    routes[`/${path.replace('old', 'new')}`] = ownPage(path.replace('old', 'new'));
  }
  return routes;
}

/** Each replaces some routes, and makes the whole audit fail. */
const FAULTS = [
  { '/new/0': ownPage('new/0', '<meta name="robots" content="noindex">') },
  { '/new/1': { status: 404 } },
  { '/new/2': redirectTo('/en/0') },
  { '/new/3': html(canonicalTo(`${UK}en/0`)) },
  { '/de/1': ownPage('de/1') },
  { '/de/3': ownPage('de/3') },
  { '/go/0': { status: 404 } },
  { '/links.xml': urlset(url(`${UK}de/2`, ...pair(alternate, 2), '<lastmod>yesterday</lastmod>')) },
  { '/robots.txt': `${soundRoutes()['/robots.txt']}Disallow: /new/4\n` },
  Object.fromEntries(OLD.map((path) => [`/${path}`, { status: 404 }])),
];

const FAILURES = {
  error: { status: 500 },
  overloaded: { status: 503, headers: { 'retry-after': '0' } },
  throttled: { status: 429, headers: { 'retry-after': '0' } },
  challenged: { status: 403, headers: { 'cf-mitigated': 'challenge' } },
  dropped: (request) => void request.socket.destroy(),
  hanging: () => undefined,
};

const NARROWINGS = [{}, {}, {}, { sample: 3 }, { include: ['/en/1'] }, { exclude: ['/de/*'] }, { shard: '1/2' }];

const trial = fc.record({
  faults: fc.subarray(FAULTS, { minLength: 1, maxLength: 2 }),
  failsAtFault: fc.boolean(),
  failing: fc.subarray(Object.keys(soundRoutes()), { maxLength: 3 }),
  failure: fc.constantFrom(...Object.keys(FAILURES)),
  narrowing: fc.constantFrom(...NARROWINGS),
});

async function auditRoutes(routes, options) {
  const server = await serve(routes);
  const errors = [];
  const onFinding = (found) => found.severity === 'error' && errors.push(found);
  const result = await audit(UK, { now: EXAMPLE_NOW, map: { [UK]: server.url }, onFinding, ...options });
  return { result, errors };
}

const nameOf = ({ check, url, subject }) => [check, url, subject].join(' ');

test('the site of the trials is sound', async () => {
  const against = sandbox({ 'sitemap.xml': urlset(...OLD.map((path) => url(UK + path))) }).dir;
  const { result } = await auditRoutes(soundRoutes(), { against });
  expect([result.verdict, result.changes.moved]).toEqual(['pass', OLD.length]);
});

test('what a run did not see adds no error, fixes nothing, and earns no pass', { timeout: 240_000 }, async () => {
  const verdicts = [];
  const holds = async ({ faults, failsAtFault, failing, failure, narrowing }) => {
    const routes = Object.assign(soundRoutes(), ...faults);
    const box = sandbox({ 'old/sitemap.xml': urlset(...OLD.map((path) => url(UK + path))) });
    const against = box.path('old');
    const full = await auditRoutes(routes, { against, format: `sqlite=${box.path('full.db')}` });
    expect(full.result.verdict).toBe('fail');

    const failed = [...failing, ...(failsAtFault ? faults.flatMap(Object.keys) : [])];
    const spoiled = { ...routes, ...Object.fromEntries(failed.map((path) => [path, FAILURES[failure]])) };
    const options = { against, since: box.path('full.db'), timeout: failure === 'hanging' ? 1 : 30, ...narrowing };
    const { result, errors } = await auditRoutes(spoiled, options);

    const isFailure = ({ check, url, subject, sitemap }) => {
      const asked = {
        'page/status': url,
        'hreflang/target-broken': subject,
        'file/unreadable': subject,
        'robots/unreachable': sitemap,
      }[check];
      return failed.some((path) => asked === UK + path.slice(1));
    };
    const known = new Set(full.errors.map(nameOf));
    expect(errors.filter((error) => !known.has(nameOf(error)) && !isFailure(error)).map(nameOf)).toEqual([]);
    expect(result.since.examples.filter(({ since }) => since === 'fixed')).toEqual([]);
    if (Object.keys(narrowing).length === 0) verdicts.push(result.verdict);
  };
  // The trials mostly wait, for timeouts and between tries, so they run side by side.
  const trials = fc.sample(trial, { seed: 1, numRuns: 48 });
  for (let at = 0; at < trials.length; at += 12) await Promise.all(trials.slice(at, at + 12).map(holds));
  expect([...new Set(verdicts)].sort()).toEqual(['fail', 'incomplete']);
});
