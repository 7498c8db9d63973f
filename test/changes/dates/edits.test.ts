import { describe, expect, test } from 'vitest';
import { url, urlset } from '../../../src/checks/example.js';
import { audit } from '../../support/commands.js';
import { jsonLd } from '../../support/page-content.js';
import { sandbox } from '../../support/sandbox.js';
import { UK, urlsOf } from '../../support/shop.js';
import { many } from '../../support/suite.js';

const WORDS = 'wool leather steel canvas copper walnut linen rubber cotton silver amber cedar'.split(' ');
const nameOf = (n) => `${WORDS[n % 12]} ${WORDS[Math.floor(n / 12) % 12]} ${WORDS[Math.floor(n / 144) % 12]}`;
/** A sentence that only page `n` has, at place `at`. */
const sentence = (n, at) => `Our ${nameOf(n * 7 + 500)} is lined with ${nameOf(at + 1000)}, and sewn by hand.`;
const text = (n, count = 8, from = 0) => many(count, (at) => `<p>${sentence(n, from + at)}</p>`).join('');
const page = (n, { title = `The ${nameOf(n)} | Shop`, body = text(n), more = '', around = '', head = '' } = {}) =>
  `<!doctype html><html><head><title>${title}</title>${head}</head><body>${around}
  <main><h1>The ${nameOf(n)}</h1>${body}${more}</main></body></html>`;
const card = (n) =>
  `<div><h3><a href="/p/${n}.html">The ${nameOf(n)}</a></h3><p>${sentence(n, 99)}</p><p>£${n}0</p></div>`;

/** Audits a deploy against the one before. `make` gets the number of a page, and 0 for before or 1 for after. */
async function deploy(count, make, lastmod = '2026-01-10') {
  const files = {};
  for (const [side, folder] of ['old', 'new'].entries()) {
    const entry = (n) => url(`${UK}p/${n}.html`, `<lastmod>${side ? lastmod : '2026-01-10'}</lastmod>`);
    files[`${folder}/sitemap.xml`] = urlset(...many(count, entry));
    for (let n = 0; n < count; n++) files[`${folder}/p/${n}.html`] = page(n, make(n, side));
  }
  const { path } = sandbox(files);
  return audit(path('new'), { against: path('old'), maxExamples: 100 });
}
const flagged = (result, check) =>
  urlsOf(result, `change/lastmod-${check}`).map((one) => Number(/(\d+)\.html/.exec(one)[1]));
const onFirst = (pair) => (n, side) => (n === 0 ? pair[side] : {});

describe('an edit', () => {
  test.each([
    ['a word', [{}, { body: text(0).replace('lined', 'padded') }], 'The text'],
    ['a new sentence', [{}, { more: text(0, 1, 50) }], 'The text'],
    ['a lost paragraph', [{}, { body: text(0, 7) }], 'The text'],
    ['a word of a long page', [{ body: text(0, 600) }, { body: text(0, 600).replace('lined', 'padded') }], 'The text'],
    ['a measure', ['200', '300'].map((m) => ({ more: `<table><tr><td>Depth<td>${m} m</table>` })), 'The content'],
    ['the title', [{}, { title: 'A boot for all seasons | Shop' }], 'The title'],
    [
      'a link',
      ['a', 'b'].map((to) => ({ more: `<p>Before you wash it, read <a href="/${to}">this</a>.</p>` })),
      'A link',
    ],
    ['a picture', ['front', 'side'].map((name) => ({ more: `<img src="/${name}.jpg">` })), 'A picture'],
    ['a price', ['1.290,00', '1.190,00'].map((sum) => ({ more: `<p>${sum} €</p>` })), 'A price'],
    ['a price without a currency', [90, 99].map((sum) => ({ more: `<p class="price">${sum}</p>` })), 'A price'],
    ['a price in a sentence', [90, 99].map((sum) => ({ more: `<p>It costs $${sum} today.</p>` })), 'A price'],
    ['a price in JSON-LD', [90, 99].map((price) => ({ head: jsonLd({ offers: { price } }) })), 'A price'],
    ['other data', ['red', 'blue'].map((color) => ({ head: jsonLd({ color }) })), 'The structured data'],
  ])('of %s is found', async (_, pair, what) => {
    const { findings } = await deploy(6, onFirst(pair));
    expect(findings.find(({ check }) => check === 'change/lastmod-not-updated')?.examples).toMatchObject([
      {
        url: `${UK}p/0.html`,
        message: `${what} has changed since the previous build, and lastmod is still 2026-01-10`,
      },
    ]);
  });

  test.each([
    ['rewritten', (n, side) => ({ body: text(n, 8, side * 50) })],
    ['rewritten in half', (n, side) => ({ body: text(n, 4) + text(n, 4, 4 + side * 50) })],
    ['given one new price', (_, side) => ({ more: `<p>Price: £${90 + side}</p>` })],
  ])('is found on 60 pages of a template that were all %s', async (_, make) => {
    expect(flagged(await deploy(60, make), 'not-updated')).toEqual(many(60, (n) => n));
  });

  test('is found on the night on which the template changes too', async () => {
    const make = (n, side) => ({
      more: `<p>Order the ${nameOf(n)} ${side ? 'by noon' : 'before six'}, and it will be with you in the morning.</p>`,
      body: n === 3 && side ? text(n).replace('lined', 'padded') : text(n),
    });
    expect(flagged(await deploy(20, make), 'not-updated')).toEqual([3]);
  });
});

const NO_CHANGE = [
  ['a menu', (_, side) => ({ around: `<nav><a href="/${side}">${nameOf(side)}</a></nav>` })],
  ['a count of views', (n, side) => ({ more: `<p>Viewed ${n + 1},20${side} times</p>` })],
  ['a count of comments', (_, side) => ({ more: `<p>${side ? '2 comments' : 'No comments'}</p>` })],
  ['an age', (n, side) => ({ more: `<p>Posted ${side ? 'a week' : `${n} days`} ago</p>` })],
  ['the date of the build', (_, side) => ({ more: `<p>Last updated on ${side ? 'June 9' : 'May 31'}, 2026</p>` })],
  ['a token', (n, side) => ({ more: `<a href="/basket?_wpnonce=${n}${side}">Buy</a>` })],
  [
    'related items',
    (n, side) => ({ more: `<div class="related-products"><article>${text(n, 2, 20 + side * 2)}</article></div>` }),
  ],
];
const DOUBTFUL = [
  [
    'a notice of the template',
    (_, side) => ({ more: side ? '<p>Our shop is closed for the winter, until further notice.</p>' : '' }),
  ],
  ['a charge of the template', (_, side) => ({ more: `<p>Delivery: £${4 + side}.95</p>` })],
  ['the name of the site', (n, side) => ({ title: `The ${nameOf(n)} | ${side ? 'Store' : 'Shop'}` })],
  ['a byline that each page fills in', (n, side) => ({ more: side ? `<p>By ${nameOf(n + 300)}</p>` : '' })],
  ['an excerpt that a theme now shows', (n, side) => ({ more: side ? text(n, 4, 30) : '' })],
  ['new structured data', (n, side) => ({ head: side ? jsonLd({ description: sentence(n, 40) }) : '' })],
  ['the format of the prices', (n, side) => ({ more: side ? `<p>GBP ${n + 1},200.00</p>` : `<p>£${n + 1}200</p>` })],
  [
    'other paragraphs',
    onFirst([' — ', '</h2><p>'].map((cut) => ({ more: `<h2>Sizes${cut}From 36 to 47 in every width.` }))),
  ],
  ['unmarked teasers', onFirst([{ more: card(20) + card(21) }, { more: card(22) + card(0) }])],
  ['a new comment', onFirst([{}, { more: `<ol class="comment-list"><li>${text(0, 3, 60)}</ol>` }])],
  [
    'a counter in another language',
    onFirst([1, 2].map((count) => ({ more: `<p>Tę stronę obejrzano już ${count} razy w tym tygodniu.</p>` }))),
  ],
  [
    'an unknown token',
    onFirst(
      ['a', 'b'].map((key) => ({ more: `<p>Tell us if you <a href="/like?k=${key}">like</a> these boots.</p>` })),
    ),
  ],
  ['the description', onFirst(['a', 'b'].map((words) => ({ head: `<meta name="description" content="${words}">` })))],
  ['a notice in place of the page', onFirst([{}, { title: 'Back soon', body: '<p>We are at work on the shop.</p>' }])],
];

describe('what is no edit', () => {
  test.each([...NO_CHANGE, ...DOUBTFUL])('%s needs no new date', async (_, make) => {
    const result = await deploy(12, make);
    expect(flagged(result, 'not-updated')).toEqual([]);
    expect(result.dateProofs).toMatchObject([{ compared: 12, notUpdated: 0 }]);
  });

  test.each(NO_CHANGE)('%s does not bear out a new date', async (_, make) => {
    expect(flagged(await deploy(3, make, '2026-06-01'), 'without-change')).toEqual([0, 1, 2]);
  });

  test.each(DOUBTFUL)('%s leaves a new date in doubt', async (_, make) => {
    const result = await deploy(6, make, '2026-06-01');
    expect(flagged(result, 'without-change')).not.toContain(0);
    expect(result.dateProofs?.[0].updated ?? 0).toBe(0);
  });
});

test('dates that all moved have one cause', async () => {
  const { findings, dateProofs } = await deploy(20, onFirst([{}, { body: text(0, 8, 50) }]), '2026-06-01');
  const causes = findings.filter(({ check }) => check.startsWith('change/')).flatMap(({ reasons }) => reasons);
  expect(causes.map(({ count, causedBy }) => [count, causedBy?.check])).toEqual([
    [19, 'change/lastmod-churn'],
    [1, undefined],
  ]);
  expect(dateProofs).toMatchObject([{ compared: 20, updated: 1, notUpdated: 0, withoutChange: 19 }]);
});
