import { expect, it } from 'vitest';
import { contentOf, jsonLd } from '../../support/page-content.js';
import { UK } from '../../support/suite.js';

const link = (href) => `<a href="${href}">More</a>`;
const image = (src) => `<img src="${src}">`;
const product = (more) => jsonLd({ '@type': 'Product', name: 'Boot', ...more });
const item = (inside) => `<div itemscope itemtype="https://schema.org/Product">${inside}</div>`;
const digestsOf = (make, values) => new Set(values.map((value) => contentOf(`<p>Warm.</p>${make(value)}`).digest));

it.each([
  ['white space and markup', (html) => html, ['<p>A boot</p>', '<div class="x"> A\n <b>boot</b></div>']],
  ['a script', (id) => `<script src="/${id}.js">${id}</script>`, ['a', 'b']],
  ['a token in a form', (id) => `<form><input type="hidden" value="${id}"></form>`, ['a', 'b']],
  ['a menu', (to) => `<nav>${to}${link(to)}</nav><ul class="navbar"><li>${to}${link(to)}</ul>`, ['a', 'b']],
  ['a footer', (to) => `<footer>${to}</footer><div id="footer">${link(to)}${image(to)}</div>`, ['a', 'b']],
  ['a sidebar', (to) => `<aside>${to}</aside><div class="sidebar">${link(to)}</div>`, ['a', 'b']],
  ['a sidebar after an article', (to) => `<main><article>A</article><aside class="l-sidebar">${to}</aside>`, [1, 2]],
  ['the year of a copyright', (years) => `<main><footer>© ${years} Halden</footer></main>`, ['2025', '2019 – 2026']],
  ['a counter', (count) => `<p>Viewed ${count} times, ${count} comments, ${count} Aufrufe</p>`, [7, '1,204', '3.5k']],
  ['an age', (age) => `<p>Posted ${age}</p>`, ['3 days ago', 'an hour ago', 'vor 2 Wochen', 'il y a 5 jours']],
  [
    'the day of the build',
    (day) => `<p>Last updated: ${day}</p>`,
    ['2026-06-01T09:00:00Z', '9 June 2026', 'May 3, 2026'],
  ],
  ['related items', (to) => `<ul class="related-posts"><li><article>${to}${link(to)}</article></ul>`, ['a', 'b']],
  ['what lies outside main', (to) => `<main>A</main>${to}${link(to)}`, ['a', 'b']],
  [
    'the host and spelling of a link',
    link,
    ['/b', '../b/', `${UK}b.html`, 'http://localhost:4321/b', 'http://127.0.0.1:80/b', 'https://a1--x.netlify.app/b'],
  ],
  [
    'the tokens of a link',
    link,
    ['/b', '/b;jsessionid=1', '/b?PHPSESSID=2', '/b?_wpnonce=3', '/b?utm_source=x', '/b?t=1774432800', '/b#tab-4'],
  ],
  ['the version of a download', link, ['/care.pdf', '/care.pdf?v=2', '/care.pdf?1774432800', '/care.3f9a1c2b.pdf']],
  ['an anchor', link, ['#tab-1', '#tab-2', 'javascript:go(3)']],
  ['the host in a link for sharing', (url) => link(`https://x.example/?u=${url}b`), [UK, 'http://localhost:1/']],
  [
    'the build of an image',
    image,
    ['/a.jpg', '/a-B1x_9aZk.jpg?v=2', 'https://cdn.example/a.jpg', '/_next/image?url=%2Fa.3f9a1c2b.jpg&w=640&dpl=1'],
  ],
  [
    'the spelling of JSON-LD',
    (html) => html,
    [
      jsonLd({ '@type': 'Offer', price: 10, availability: 'InStock', name: 'A b' }) + product(),
      `<script type="application/ld+json">{ "@context": "https://schema.org", "@graph": [
        { "name": "Boot", "@type": ["Product"], "sku": "" },
        { "name": "A  b", "availability": "http://schema.org/InStock", "price": "10.00", "@type": "Offer" } ] }</script>`,
    ],
  ],
  [
    'the builds of images in JSON-LD',
    (id) => product({ image: [`a.${id}.jpg`, { url: `${UK}b-${id}.jpg` }] }),
    ['3f9a1c2b', 'B1x_9aZk'],
  ],
  [
    'the clock in JSON-LD',
    (day) => product({ datePublished: day, offers: { priceValidUntil: day }, built: `${day}T10:00:00.123Z` }),
    ['2026-01-01', '2026-01-02'],
  ],
  ['the microdata of a menu', (to) => item(`<nav><a itemprop="url" href="${to}">A</a></nav>`), ['a', 'b']],
  [
    'the clock in microdata',
    (day) => item(`<meta itemprop="dateCreated" content="${day}"><time itemprop="dateModified">${day}</time>`),
    [1, 2],
  ],
])('stays the same with %s', (_, make, values) => {
  expect(digestsOf(make, values).size).toBe(1);
});

it.each([
  ['the text', (text) => text, ['Founded in 2025', 'Founded in 2026']],
  ['a price', (price) => `<p>£${price}</p>`, [120, 130]],
  ['the recent posts of a home page', (text) => `<div class="recent-posts">${text}</div>`, ['a', 'b']],
  ['a page that has related items', (text) => `<div class="related"><h1>A</h1>${text}</div>`, ['a', 'b']],
  ['a note in main', (text) => `<main>A<aside>${text}</aside></main>`, ['a', 'b']],
  ["a restaurant's menu", (text) => `<div class="menu">${text}</div>`, ['a', 'b']],
  ['an article in a box that is called a menu', (text) => `<div id="nav"><article>${text}</article></div>`, [1, 2]],
  ['a page that is all margin', (text) => `<main><div class="footer">${text}</div></main>`, ['a', 'b']],
  [
    'a link',
    link,
    ['/', '/a', '/b', '/b?t=12', '/b?t=13', 'https://x.example/b', 'mailto:a@x.example', '/c/3f9a1c2b', '/c/4e8b2d3c'],
  ],
  ['a linked video', (id) => link(`https://www.youtube.com/watch?v=${id}`), ['abcdefghijk', 'bcdefghijkl']],
  [
    'a picture',
    image,
    [
      '/photo-1.jpg',
      '/photo-2.jpg',
      '/i.php?id=1',
      '/i.php?id=2',
      '/_next/image?url=/a.jpg',
      '/_next/image?url=/b.jpg',
    ],
  ],
  ['a video', (name) => `<video><source src="${name}.mp4"></video>`, ['a', 'b']],
  ['a price in JSON-LD', (price) => product({ offers: { price } }), [10, '10.5', 0]],
  ['a picture in JSON-LD', (name) => product({ image: `${UK}${name}.jpg` }), ['photo-1', 'photo-2']],
  ['the day of an event', (startDate) => product({ startDate }), ['2026-01-01T19:00:00.000Z', '2026-01-02']],
  ['the order of steps', (step) => product({ step: [...step] }), ['ab', 'ba']],
  ['a value in microdata', (price) => item(`<p>Boot<p><meta itemprop="price" content="${price}">`), [1, 2]],
  ['a link in microdata', (state) => item(`<link itemprop="availability" href="${state}">`), ['InStock', 'SoldOut']],
])('changes with %s', (_, make, values) => {
  expect(digestsOf(make, values).size).toBe(values.length);
});

it('reads data that is nested without end, or named like the parts of an object', () => {
  const deep = `<script type="application/ld+json">${'{"video":['.repeat(20_000)}${']}'.repeat(20_000)}</script>`;
  const items = '<div itemscope itemprop="__proto__ constructor a"><b itemprop="toString">x'.concat(
    '<div itemscope itemprop="video about"><b itemprop="name">x'.repeat(5000),
  );
  expect(digestsOf((price) => product({ price }) + deep + item(items), [1, 2]).size).toBe(2);
});
