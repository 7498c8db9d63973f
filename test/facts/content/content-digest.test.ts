import { expect, it } from 'vitest';
import { readPage } from '../../../src/facts/read-page.js';
import { parseParts } from '../../../src/model/content-parts.js';
import { jsonLd } from '../../support/page-content.js';
import { many, UK } from '../../support/suite.js';

function read(body) {
  const html = `<!doctype html><html><head><title>Boots | Shop</title></head><body>${body}</body></html>`;
  const served = { url: `${UK}p/a`, status: 200, truncated: false, body: Buffer.from(html) };
  return readPage({ ...served, headers: { 'content-type': 'text/html' } }, { now: 0, facts: ['content', 'digest'] });
}

const BOOT = `<nav>Home</nav><main><h1>Winter boots</h1><p class="byline">By Ann</p><img src="/boot-300x200.jpg">
  <p>They are lined with wool, and <a href="/care">easy to care for</a>.</p><p>£120</p><p>Delivery: £4.95</p></main>
  ${jsonLd({ '@type': 'Product', color: 'Brown', offers: { price: '120.00' } })}`;

it('is the digest by which generate dates the page', () => {
  const { content, digest } = read(BOOT);
  expect(digest.whole).toBe(content.digest);
});

// Run files store these. If they change, `VERSION` in content-parts.ts must too.
it('spells the parts as it always has', () => {
  expect(read(BOOT).digest).toMatchInlineSnapshot(`
    {
      "parts": [
        "1:0:7hle80:l4ucnj:6rtur1:fvrglh:0:0",
        "l02u8e4h",
        "i03erbm4",
        "t83k290c",
        "tb3so6a9",
        "phl4ucnj",
        "t7m6kj52",
        "d8mhj52k",
        "waro3r0g",
        "m0svsace",
        "a0uugqmf",
      ],
      "whole": "60Zc6hW_1DGntiX1o9m2Tz",
    }
  `);
});

it('stays small for a long page, and keeps its price', () => {
  const text = many(5000, (n) => `<p>The boot of size ${n} mm is lined with wool, and is sewn by hand.</p>`).join('');
  const { digest } = read(`<p>£120</p>${text}`);
  expect(digest.parts.join(' ').length).toBeLessThan(1300);
  expect(parseParts(digest).parts.filter(({ kind }) => kind === 'price')).toHaveLength(1);
});

it.each(['<div class="comments"><h2><a href="/b">x</a></h2>', '1,', '1 ', 'a1', '£', 'updated ', '<li>x'])(
  'reads a page that repeats %j without end',
  (piece) => expect(read(`<p>Warm.</p>${piece.repeat(200_000 / piece.length)}`).digest.whole).toHaveLength(22),
);
