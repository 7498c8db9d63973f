import { expect, test } from 'vitest';
import { SITE, url, urlset } from '../../src/checks/example.js';
import { html } from '../../src/checks/page/page-example.js';
import { audit } from '../support/commands.js';
import { counts, exampleOf } from '../support/findings.js';
import { sandbox } from '../support/sandbox.js';

const loading = (prefix, links = '') =>
  html(
    `<link rel="stylesheet" href="${prefix}assets/site.css?v=2"><script src="${prefix}assets/app.js"></script>`,
    `<h1>Help</h1>${links}`,
  );

function auditBuild(page, files = {}, site = SITE, options = {}) {
  const box = sandbox({
    'robots.txt': `Sitemap: ${site}sitemap.xml`,
    'sitemap.xml': urlset(url(site), url(`${site}faq/`)),
    'index.html': page,
    'faq/index.html': page.replace('Help', 'Questions').replace('Shop', 'FAQ'),
    'assets/site.css': 'h1 {}',
    'assets/app.js': ';',
    ...files,
  });
  return audit(box.dir, options);
}

test.each([
  ['/help/', `${SITE}help/`, {}],
  [`${SITE}docs/v2/`, `${SITE}docs/v2/`, {}],
  ['/help/', `${SITE}help/`, { _redirects: '/* /index.html 200', 'netlify.toml': '' }],
])('assets under %s show that the site is at %s, with %j', async (prefix, site, files) => {
  const page = loading(prefix, `<a href="${prefix}faq/">FAQ</a>`);
  const result = await auditBuild(page, files);
  expect(counts(result, 'error', 'warning')).toEqual({ 'url/base-path': 1 });
  expect(exampleOf(result, 'url/base-path').subject).toBe(site);
  expect(counts(await auditBuild(page, {}, site), 'error', 'warning')).toEqual({});
});

test.each([
  ['are in the folder', loading('/'), {}],
  ['are relative', loading('help/'), {}],
  ['are on a CDN', loading('https://cdn.shop.example/help/'), {}],
  [
    'are also in a folder of that name',
    loading('/static/'),
    { 'static/assets/site.css': '', 'static/assets/app.js': '' },
  ],
  ['have a version that links lack', loading('/v123/', '<a href="/faq/">FAQ</a>'), {}],
  ['are served by a rule', loading('/help/'), { _redirects: '/help/* /:splat 200', 'netlify.toml': '' }],
  ['belong to a server', html('<script src="/api/widget.js"></script>'), {}],
])('assets that %s show nothing', async (_, page, files) => {
  expect(counts(await auditBuild(page, files))).not.toHaveProperty(['url/base-path']);
});

test('a listed URL under that path shows that the sitemap knows of it', async () => {
  const sitemap = urlset(url(SITE), url(`${SITE}help/faq/`));
  expect(counts(await auditBuild(loading('/help/'), { 'sitemap.xml': sitemap }))).not.toHaveProperty(['url/base-path']);
});
