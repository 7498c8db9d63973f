import { expect, it } from 'vitest';
import { audit } from '../support/commands.js';
import { counts, exampleOf } from '../support/findings.js';
import { listed, project } from '../support/hosting.js';
import { html, numbered, redirectTo, shop, UK } from '../support/shop.js';

const [BLOG, POSTS] = ['blog/', 'posts/'].map((section) => numbered(section, 12).map((path) => `${path}/`));
const loud = (result) => counts(result, 'error', 'warning');

function compare(before, after, files, options = {}) {
  const box = project({ ...listed('old', ['', ...before], []), ...listed('dist', ['', ...after]), ...files });
  return audit(box.path('dist'), { against: box.path('old'), hosting: 'netlify', ...options });
}

it.each([
  ['/blog/* /posts/:splat 301', 12, {}],
  ['/blog/* /via/:splat 308\n/via/* /posts/:splat 301', 12, { 'change/redirect-chain': 12 }],
  ['/blog/:n /posts/:n 301', 12, { 'change/redirect-chain': 12 }],
  ['/blog/* /posts/:splat 302', 0, { 'change/temporary-redirect': 12 }],
  ['/blog/* /via/:splat 301\n/via/* /posts/:splat 302', 0, { 'change/temporary-redirect': 12 }],
  ['/blog/* /posts/0/ 301', 0, { 'change/url-drop': 1 }],
  ['/blog/0/ /posts/0/\n/blog/1/ /\n/blog/* /posts/1/', 1, { 'change/url-drop': 1, 'change/redirect-to-home': 1 }],
  ['/blog/* / 410', 0, { 'change/url-drop': 1 }],
  ['/blog/* /typo/:splat 301', 0, { 'change/url-drop': 1, 'change/removed-without-redirect': 12 }],
  ['/blog/* /blog/:splat 301', 0, { 'change/url-drop': 1, 'change/removed-without-redirect': 12 }],
  ['/* /index.html 200', 0, { 'change/url-drop': 1, 'change/removed-without-redirect': 12 }],
])('counts the moves of %j', async (rules, moved, findings) => {
  const result = await compare(BLOG, POSTS, { 'dist/_redirects': rules }, { sample: 5 });
  expect([result.changes.removed, result.changes.moved, loud(result)]).toEqual([12, moved, findings]);
});

it('takes a refresh without delay for a move, and one with a delay for none', async () => {
  const alias = (delay) => ({
    'dist/a/index.html': html(`<meta http-equiv="refresh" content="${delay}; url=${UK}b/">`),
  });
  for (const [delay, moved] of [
    [0, 1],
    [5, 0],
  ]) {
    expect((await compare(['a/'], ['b/'], alias(delay), { hosting: 'github-pages' })).changes.moved).toBe(moved);
  }
});

it('reports a page that left a plain folder, and fails it from --min-drop on', async () => {
  const result = await compare(['a/'], [], {}, { hosting: undefined });
  expect(loud(result)).toEqual({ 'change/removed-without-redirect': 1 });
  expect(loud(await compare(['a/'], [], {}, { minDrop: 1 }))).toHaveProperty(['change/url-drop']);
});

it('says that a redirect without a status is permanent on only one of two hosts', async () => {
  const result = await compare(['a/'], ['b/'], { 'dist/_redirects': '/a/ /b/' }, { hosting: undefined });
  expect(exampleOf(result, 'hosting/ambiguous').message).toMatch(
    /Netlify redirects with 301 .* Cloudflare Pages redirects with 302/,
  );
});

it('counts moves over HTTP too', async () => {
  const site = await shop(['', ...POSTS], UK);
  for (const path of BLOG) site.routes[`/${path}`] = redirectTo(`/${path.replace('blog', 'posts')}`);
  const result = await audit(UK, {
    map: { [UK]: site.url },
    against: project(listed('old', ['', ...BLOG], [])).path('old'),
  });
  expect([result.verdict, result.changes.moved, site.hits('/posts/0/').length]).toEqual(['pass', 12, 1]);
});
