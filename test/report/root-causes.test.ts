import { describe, expect, it } from 'vitest';
import { alternate, url, urlset } from '../../src/checks/example.js';
import { audit } from '../../src/index.js';
import { FORMATS } from '../../src/report/formats.js';
import { foldFindings } from '../../src/report/root-causes.js';
import { counts, exampleOf } from '../support/findings.js';
import { auditLargeShop } from '../support/report-page.js';
import { finding, resultOf } from '../support/results.js';
import { readTable } from '../support/runs.js';
import { sandbox } from '../support/sandbox.js';
import { canonicalTo, html, reasonsOf, redirectTo, shop, UK } from '../support/shop.js';

const SHAPE = { items: 90, missing: 70, noindex: 10, removed: 0 };
const rendered = async (name, result) => (await FORMATS[name]()).render(result, { color: false, columns: 300 });
const tree = ({ findings }) =>
  foldFindings(findings).flatMap(({ roots }) =>
    roots
      .filter(({ finding }) => finding.severity !== 'info')
      .map(({ finding, cause, effects }) => [
        finding.check,
        cause.count,
        ...effects.map((one) => `${one.finding.check} ${one.cause.count}`),
      ]),
  );

async function auditEntries(entries, routes, options) {
  const site = await shop([], UK);
  Object.assign(site.routes, { '/sitemap.xml': urlset(...entries), ...routes });
  return { site, result: await audit(UK, { map: { [UK]: site.url }, ...options }) };
}

describe('a side effect', () => {
  it('keeps its check and count, and stands under its cause in every format', async () => {
    const box = sandbox();
    const { result } = await auditLargeShop(SHAPE, {
      format: ['csv', 'ndjson'].map((name) => `${name}=${box.path(name)}`),
    });
    expect(counts(result, 'error')).toEqual({ 'hreflang/target-broken': 240, 'page/status': 70, 'page/noindex': 10 });
    for (const name of ['text', 'markdown', 'github', 'sarif']) {
      const report = await rendered(name, result);
      expect(report, name).toMatch(/effect:\W+hreflang\/target-broken`?: 210 URLs have an alternate that answers 404/);
      expect(report.indexOf('page/status'), name).toBeLessThan(report.indexOf('hreflang/target-broken'));
      expect(report, name).not.toContain('An alternate is not an indexable page');
    }
    expect(await rendered('text', result)).toContain('320 errors (240 of them side effects)');
    expect(await rendered('junit', result)).toMatch(
      /<failure message="An alternate.*all of these are side effects of page\/status and page\/noindex/,
    );
    expect(
      readTable(box.path('csv')).filter((row) => row.message.endsWith('(side effect of page/status)')),
    ).toHaveLength(210);
    expect(box.read('ndjson').match(/"caused_by":"page\/noindex"/g)).toHaveLength(30);
  });

  it.each(['off', 'warning'])('stands alone when its cause is %s', async (level) => {
    const { result } = await auditLargeShop(SHAPE, { checks: { 'page/status': level } });
    expect(tree(result).slice(0, 2)).toEqual([
      ['hreflang/target-broken', 210],
      ['page/noindex', 10, 'hreflang/target-broken 30'],
    ]);
    expect(await rendered('text', result)).toContain('30 of these are side effects of page/noindex');
  });

  it('is told from a broken alternate that only its page names', async () => {
    const links = [alternate('en', `${UK}a`), alternate('fr', `${UK}b`), alternate('de', `${UK}unlisted`)];
    const { result } = await auditEntries([url(`${UK}a`, ...links), url(`${UK}b`, ...links.slice(0, 2))], {
      '/a': html(
        `<link rel="alternate" hreflang="es" href="${UK}typo"><link rel="alternate" hreflang="fr" href="${UK}b/">`,
      ),
      '/b': redirectTo(`${UK}b/`),
      '/b/': html(`<link rel="alternate" hreflang="en" href="${UK}a">`),
    });
    expect(tree(result).sort()).toEqual([
      ['hreflang/target-broken', 1],
      ['hreflang/target-missing', 1, 'hreflang/target-broken 1'],
      ['page/redirect', 1, 'hreflang/target-broken 1', 'hreflang/page-mismatch 1'],
    ]);
    expect(await rendered('text', result)).toContain(`${UK}typo, which the page itself names`);
  });
});

it('counts a cause exactly, and in one line, over more sections than a finding lists', async () => {
  const { result } = await auditLargeShop(SHAPE);
  const { causes, reasons } = result.findings.find(({ check }) => check === 'page/status');
  expect([causes.length < 60, reasons]).toMatchObject([true, [{ reason: 'answer 404', count: 70, urls: 70 }]]);
  expect((await rendered('text', result)).match(/^.*URLs.* answer 404.*$/gm)).toEqual([
    'error[page/status] 70 URLs answer 404',
    expect.stringMatching(/error +70 URLs answer 404: spread over many sections/),
  ]);
});

it('estimates each cause of a sample, so that they add up to the finding', async () => {
  const fail = (routes) => {
    for (const path of Object.keys(routes)) if (/n8\d$/.test(path)) routes[path] = { status: 410 };
  };
  const { result } = await auditLargeShop({ ...SHAPE, items: 150 }, { sample: 200 }, fail);
  const { estimate, reasons } = result.findings.find(({ check }) => check === 'page/status');
  expect(reasons[0].estimate.share + reasons[1].estimate.share).toBeCloseTo(estimate.share, 3);
  expect(await rendered('text', result)).toMatch(/pages: a sample of 200 \(seed \d+\), with their versions in other/);
});

describe('a canonical that redirects back', () => {
  const routes = { '/boots/': html(canonicalTo(`${UK}boots`)), '/boots': redirectTo(`${UK}boots/`) };

  it('is to be corrected, not listed', async () => {
    const { result } = await auditEntries([url(`${UK}boots/`)], routes);
    expect(reasonsOf(result, 'page/canonical')).toEqual(['name a canonical that redirects back']);
    expect(await rendered('text', result)).toMatch(/fix: +Make the canonical link name the page's own URL/);
  });

  it('is not answered with "list where the redirect ends"', async () => {
    const { result } = await auditEntries([url(`${UK}boots`)], routes);
    expect(exampleOf(result, 'page/redirect').remedy).toContain('Settle on one of the two URLs');
  });

  it('is one fault when both URLs are listed', async () => {
    const { result } = await auditEntries([url(`${UK}boots`), url(`${UK}boots/`)], routes, {
      checks: { 'url/near-duplicate': 'off' },
    });
    expect(tree(result)).toEqual([['page/canonical', 1, 'page/redirect 1']]);
  });

  it('is looked for once, and not where only a query differs', async () => {
    const pages = Object.fromEntries(['/a', '/b'].map((path) => [path, html(canonicalTo(`${UK}main`))]));
    const entries = ['a', 'b', 'c?x=1'].map((path) => url(UK + path));
    const { site, result } = await auditEntries(entries, {
      ...pages,
      '/main': html(),
      '/c?x=1': html(canonicalTo(`${UK}c`)),
    });
    expect(site.requests.map(({ path }) => path).filter((path) => ['/main', '/c'].includes(path))).toEqual(['/main']);
    expect(await rendered('text', result)).toContain('List the canonical URL instead');
  });
});

it('annotates every error before any notice', async () => {
  const twice = (check, severity) =>
    finding(check, { severity, count: 2, examples: [{ message: 'a' }, { message: 'b' }] });
  const findings = [twice('a/notice', 'info'), twice('a/one', 'error'), twice('a/two', 'error')];
  expect((await rendered('github', resultOf({ findings }))).match(/^::\w+ title=[\w/]+/gm)).toEqual(
    [
      'error title=a/one',
      'error title=a/two',
      'error title=a/one',
      'error title=a/two',
      'notice title=a/notice',
      'notice title=a/notice',
    ].map((line) => `::${line}`),
  );
});
