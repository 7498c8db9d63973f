import { expect, test } from 'vitest';
import { summarizeErrorPage } from '../../src/facts/error-page.js';
import { readOpening } from '../../src/facts/read-opening.js';
import { readPage } from '../../src/facts/read-page.js';
import { canonicalTo, UK } from '../support/shop.js';

const NOINDEX = '<meta name="robots" content="noindex">';
const MENU = '<nav><a href="/">Home</a> <a href="/läder">Läder</a></nav>';

const serve = (body, type = 'text/html', path = 'a/') => ({
  url: UK + path,
  status: 200,
  headers: { 'content-type': type },
  body: Buffer.from(body),
  truncated: false,
});
const page = (head, body, title = '<title>Boots</title>') =>
  `<!doctype html><html><head>${title}${head}</head><body>${body}</body></html>`;

/** The facts by which an unlisted page is judged. */
function decidingFacts(served, request) {
  const { html, notADocument, title, redirect, noindex, canonicals, errorSign, shell } = readPage(served, request);
  return { html, notADocument, title, redirect, noindex, canonicals, errorSign, isSharedShell: shell === 'shared' };
}

function expectSameAsWhole(served, request = {}) {
  const whole = decidingFacts(served, { now: 0, ...request });
  expect(decidingFacts(served, { now: 0, ...request, isBrief: true }), served.body.toString()).toEqual(whole);
  return whole;
}

test.each([
  ['an ordinary page', page(canonicalTo('/läder'), `${MENU}<h1>Boots</h1><p>We cannot find better.</p>`)],
  ['a byte order mark', `\ufeff${page('<meta charset="UTF-8">', `${MENU}<p>Boots</p>`)}`],
  ['microdata', page('', `${MENU}<meta itemprop="price" content="10"><svg><title>Cart</title></svg>`)],
  ['a canonical in the body, which counts for nothing', page('', MENU + canonicalTo('/b/'))],
])('the opening decides with %s', (_, text) => {
  expect(readOpening(serve(text), { now: 0 })).toMatchObject({ title: 'Boots' });
  expectSameAsWhole(serve(text));
});

test.each([
  ['noindex', page('', `${MENU}${'<p>Boots</p>'.repeat(20_000)}<META\nNAME=ROBOTS CONTENT=NONE>`)],
  ['noindex', page('', `${MENU}<meta name="&#114;obots" content="noindex">`)],
  ['canonicals', page(`<style>${'a{color:red}'.repeat(20_000)}</style>${canonicalTo('/b/')}`, MENU)],
  ['redirect', page('', `${MENU}<meta http-equiv="refresh" content="0; url=/b/">`)],
  [
    'redirect',
    page(
      '<noscript><meta http-equiv="refresh" content="0; url=/b/"></noscript>',
      `${MENU}<script>location.replace("/b/")</script>`,
    ),
  ],
  ['errorSign', page('', `${MENU}<H1 class="big">Page not f&#111;und</H1>`)],
  ['errorSign', page('', '<h1>Page <b>not found</b></h1>')],
  ['errorSign', page('', `${MENU}<h1>Страница не найдена</h1>`)],
  ['errorSign', page('', `${MENU}<h1><!-- <h1>Old</h1> -->Page not found</h1>`)],
  ['errorSign', page('', `${MENU}<title>Page not found</title>`, '')],
  ['errorSign', page('', '<p>\u00a0</p><p>\u3000</p>')],
])('%s is found however late it stands (%#)', (fact, text) => {
  expect([expectSameAsWhole(serve(text))[fact] ?? []].flat()).toHaveLength(1);
});

test('a late base moves a relative canonical', () => {
  const { canonicals } = expectSameAsWhole(serve(page(canonicalTo('./'), `${MENU}<base href="/b/">`)));
  expect(canonicals).toMatchObject([{ href: `${UK}b/` }]);
});

test('a page in another encoding is read in that', () => {
  const text = (head) => page(head, `${MENU}<h1>Page non trouvée</h1>`);
  const pages = [
    serve(Buffer.from(text('<meta charset="windows-1252">'), 'latin1')),
    serve(Buffer.from(text(''), 'latin1'), 'text/html; charset=iso-8859-1'),
    serve(Buffer.from(`\ufeff${text('')}`, 'utf16le')),
  ];
  for (const served of pages) expect(expectSameAsWhole(served).errorSign).toMatchObject({ text: 'Page non trouvée' });
});

test("the user's phrases and the site's error page are looked for", () => {
  const text = page('', `${MENU}<p>Sold out for good</p>`);
  const lost = serve(text, 'text/html', '404.html');
  const errorPages = [summarizeErrorPage(lost, readPage(lost, { now: 0 }), UK, false)];
  expect(expectSameAsWhole(serve(text), { errorPages }).errorSign).toMatchObject({ kind: 'invented' });
  expect(expectSameAsWhole(serve(text), { notFoundPhrases: ['sold out'] }).errorSign).toMatchObject({ kind: 'phrase' });
});

test('any three pieces of markup are judged as in the whole page', () => {
  const pieces = [
    ...[MENU, NOINDEX, canonicalTo('b'), '<base href="/c/">', '<title>Page not found</title>', '<title>Boots</title>'],
    ...['<h1>', '</h1>', 'Page not found', '\u00a0', '<img src="a.png">', '</head>', '<!--', '-->'],
    ...['<script>', '</script>', '<noscript>', '<template>', '<svg>', '<textarea>'],
  ];
  let openings = 0;
  for (const first of pieces)
    for (const second of pieces)
      for (const third of pieces) {
        const served = serve(`<html><title>Boots</title>${first}${second}${third}</html>`);
        if (readOpening(served, { now: 0 })) openings++;
        expectSameAsWhole(served);
      }
  expect(openings).toBeGreaterThan(500);
});
