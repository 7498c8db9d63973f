import { copyFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { index, SITE, url, urlset } from '../../../src/checks/example.js';
import { audit } from '../../support/commands.js';
import { counts } from '../../support/findings.js';
import { ROOT, sandbox } from '../../support/sandbox.js';
import { canonicalTo, html } from '../../support/shop.js';

const dated = (lastmod) => urlset(url(`${SITE}a.html`, `<lastmod>${lastmod}</lastmod>`));
const naming = (href) => html(canonicalTo(href));

function project() {
  const box = sandbox({
    'site/robots.txt': `Sitemap: ${SITE}sitemap.xml\n`,
    'site/sitemap.xml': dated('2026-01-05T10:00Z'),
    'site/a.html': naming(`${SITE}b.html`),
  });
  const run = (options) => audit(box.path('site'), { baseline: box.path('known.json'), ...options });
  const worsen = () => {
    box.write('site/sitemap.xml', dated('undefined'));
    box.write('site/a.html', naming('https://staging.shop.example/a.html'));
  };
  return { ...box, run, worsen };
}

test('an accepted warning does not cover an error, nor one wrong canonical another', async () => {
  const { run, worsen } = project();
  await run({ updateBaseline: true });
  expect(await run()).toMatchObject({ findings: [], baseline: { accepted: 2 } });
  worsen();
  const result = await run();
  expect([counts(result, 'error'), result.baseline.fixed]).toEqual([{ 'lastmod/invalid': 1, 'page/canonical': 1 }, 0]);
  expect((await run({ updateBaseline: true })).baseline.update.added).toBe(2);
  expect((await run()).findings).toEqual([]);
});

test('an accepted error covers a milder fault, until an update narrows it', async () => {
  const { run, write } = project();
  write('site/sitemap.xml', dated('undefined'));
  await run({ updateBaseline: true });
  write('site/sitemap.xml', dated('2026-01-05T10:00Z'));
  expect((await run()).findings).toEqual([]);
  await run({ updateBaseline: true });
  write('site/sitemap.xml', dated('undefined'));
  expect(counts(await run())).toEqual({ 'lastmod/invalid': 1 });
});

test('the frozen file of version 2 accepts its faults and no worse ones', async () => {
  const { run, worsen, path } = project();
  copyFileSync(join(ROOT, 'test/fixtures/gate/baseline-v2.json'), path('known.json'));
  expect(await run()).toMatchObject({ findings: [], baseline: { accepted: 2 } });
  worsen();
  expect((await run()).totals.errors).toBe(2);
});

test('version 1 accepts what it did, and an update makes it version 2', async () => {
  const { run, worsen, write, read } = project();
  const accepted = ['lastmod/invalid', 'page/canonical'].map((check) => ({ check, url: `${SITE}a.html` }));
  write('known.json', JSON.stringify({ version: 1, accepted }));
  worsen();
  expect((await run()).findings).toEqual([]);
  await run({ updateBaseline: true });
  expect(JSON.parse(read('known.json'))).toMatchObject({
    version: 2,
    accepted: [{ severity: 'error' }, { severity: 'error', value: 'https://staging.shop.example/a.html' }],
  });
});

test('the url/directory entries of version 1, one a URL, accept the finding of their file', async () => {
  const accepted = ['a', 'b'].map((path) => ({ check: 'url/directory', url: SITE + path, sitemap: 'site/en/map.xml' }));
  const box = sandbox({
    'site/sitemap.xml': index(`${SITE}en/map.xml`),
    'site/en/map.xml': urlset(url(`${SITE}a`), url(`${SITE}b`)),
    'known.json': JSON.stringify({ version: 1, accepted }),
  });
  const result = await audit(box.path('site'), { baseline: box.path('known.json'), sample: 0 });
  expect([counts(result)['url/directory'], result.baseline]).toMatchObject([undefined, { accepted: 1, fixed: 0 }]);
});
