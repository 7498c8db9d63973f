import { expect, test } from 'vitest';
import { alternate, url, urlset } from '../../src/checks/example.js';
import { inspect } from '../../src/index.js';
import { PLAIN } from '../../src/report/display.js';
import { renderInspection } from '../../src/report/inspection.js';
import { shopRuns } from '../support/runs.js';
import { serve } from '../support/server.js';
import { alternateTo, ownPage, redirectTo, UK } from '../support/shop.js';

async function audited() {
  const runs = await shopRuns(5);
  const links = [alternate('en', `${UK}p/0`), alternate('fr', `${UK}p/1`)];
  Object.assign(runs.server.routes, {
    '/robots.txt': `User-agent: *\nDisallow: /private\nSitemap: ${UK}sitemap.xml\n`,
    '/sitemap.xml': urlset(
      url(`${UK}p/0`, ...links),
      ...['p/1', 'p/2', 'p/3', 'private/watches'].map((path) => url(UK + path)),
    ),
    '/p/2': redirectTo('/p/4'),
    '/p/3': ownPage('p/3', alternateTo('de', `${UK}p/3`) + alternateTo('en', `${UK}p/0`)),
  });
  await runs.audit(runs.saveAs('run.db'));
  return { ...runs, file: runs.path('run.db') };
}

test('tells of alternates both ways, redirects and the rule of robots.txt', async () => {
  const { file } = await audited();
  expect(await inspect(`${UK}p/0#top`, file)).toMatchObject({
    url: `${UK}p/0`,
    listings: [{ sitemap: `${UK}sitemap.xml`, line: 4 }],
    robots: { state: 'allowed' },
    page: { status: 200, indexable: true, canonical: `${UK}p/0` },
    alternates: {
      outgoing: [{ url: `${UK}p/0` }, { url: `${UK}p/1`, hreflang: 'fr', source: 'sitemap', returned: false }],
      incoming: [{ url: `${UK}p/3`, source: 'page', returned: false }],
    },
  });
  expect(await inspect('/p/2', file)).toMatchObject({
    page: { status: 301, redirects: [{ url: `${UK}p/4`, status: 200 }] },
    findings: [{ check: 'page/redirect' }],
  });
  expect(await inspect('www.shop.example/private/watches', file)).toMatchObject({
    robots: { state: 'blocked', rule: 'Disallow: /private', line: 2 },
    unchecked: 'robots.txt blocks it',
  });
});

test('offers near matches for a URL that is not listed', async () => {
  const { file } = await audited();
  const slips = [
    '/private/watches/',
    '/Private/Watches.html',
    '/private/wacthes',
    '/watches',
    '/private/watches?a=1',
    'http://shop.example/private/watches',
  ];
  for (const typed of slips) {
    expect(await inspect(typed, file), typed).toMatchObject({ listed: false, nearMatches: [`${UK}private/watches`] });
  }
  expect((await inspect('/%_', file)).nearMatches).toEqual([]);
});

test('of a target fetches only that page, and tells what the run file does', async () => {
  const { file, server, fetched, cli } = await audited();
  fetched();
  const live = await inspect('/p/2', UK, { map: { [UK]: server.url }, sample: 0 });
  expect(fetched()).toEqual(['/p/2', '/p/4']);
  const [json, text, swapped] = await Promise.all([
    cli(['inspect', `${UK}p/2`, 'run.db', '--format', 'json']),
    cli(['inspect', `${UK}p/2`, 'run.db']),
    cli(['inspect', file, `${UK}p/2`]),
  ]);
  expect({ ...live, run: undefined }).toEqual({ ...JSON.parse(json.stdout), run: undefined });
  expect(text.stdout).toContain(`Redirects    → ${UK}p/4 (200)`);
  expect(swapped).toMatchObject({ code: 2, stderr: expect.stringContaining('the URL first') });
  await expect(inspect(UK, 'missing.db')).rejects.toThrow('missing.db: it does not exist');
});

test('tells what became of an old URL, and which old URLs belong to a listed one', async () => {
  const runs = await shopRuns(3);
  runs.server.routes['/old/a'] = redirectTo('/p/1', 302);
  const against = runs.write('old.txt', `${UK}old/a\n`);
  const redirects = runs.write('plan.csv', 'Old,New\n/old/b,/p/1\n');
  await runs.audit({ against, redirects, ...runs.saveAs('run.db') });
  const temporary = { url: `${UK}old/a`, verdict: 'temporary', status: 302, hops: 1, finalUrl: `${UK}p/1` };
  expect((await inspect('/old/a', runs.path('run.db'))).oldUrl).toEqual(temporary);
  const shown = renderInspection(await inspect('/p/1', runs.path('run.db')), PLAIN);
  expect(shown).toContain('/old/a leads here (it redirects temporarily)');
  expect(shown).toContain('/old/b should lead here (by the plan;');
});

test('tells when a page outside the sample was last checked', async () => {
  const runs = await shopRuns(3);
  const history = runs.path('runs');
  await runs.audit({ history, now: '2026-06-01T03:00:00Z' });
  await runs.audit({ history, exclude: ['/p/1'], ...runs.saveAs('run.db') });
  expect((await inspect('/p/1', runs.path('run.db'))).lastChecked).toBe('2026-06-01T03:00:00.000Z');
});

test("of targets, follows the redirects of a URL that is not listed, if it is the site's own", async () => {
  const { server } = await shopRuns(3);
  Object.assign(server.routes, { '/old': redirectTo('/via', 302), '/via': redirectTo('/p/1') });
  const map = { [UK]: server.url };
  expect((await inspect('/old', UK, { map })).page).toMatchObject({
    status: 302,
    redirects: [
      { url: `${UK}via`, status: 301 },
      { url: `${UK}p/1`, status: 200 },
    ],
  });
  const other = await serve();
  expect([(await inspect(`${other.url}old`, UK, { map })).page, other.requests]).toEqual([undefined, []]);
});
