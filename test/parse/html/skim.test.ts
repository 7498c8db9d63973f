import fc from 'fast-check';
import { expect, it } from 'vitest';
import { hasEmptyMount, isShell, readShown } from '../../../src/parse/html/shown.js';
import { skimPage } from '../../../src/parse/html/skim.js';

const skim = (html, title = 'Shop') => skimPage(html, Buffer.from(html), title);
const WALL = '<h1>Cookies</h1><p class="a">Accept them, if 1 < 2</p><img src="/lock.png">';

it.each([
  ['scripts and comments', `<script nonce="x">go('<p>/a</p>')</script><!-- <b>42</b> -->${WALL}`],
  ['attributes', WALL.replace('class="a"', 'id="b"')],
  ['links in the head', `<link rel="canonical" href="/b"><META name="x" content="y">${WALL}`],
])('gives one digest to pages that differ in %s', (_, html) => {
  expect(skim(html).digest).toBe(skim(WALL).digest);
});

it('gives another digest for another title, picture or letter', () => {
  const others = [skim(WALL, 'Other'), skim(WALL.replace('lock', 'key')), skim(WALL.replace('2', '3'))];
  others.push(skim(WALL.replace('Cookies', 'Cookie')));
  expect(new Set([skim(WALL), ...others].map(({ digest }) => digest)).size).toBe(5);
});

it('tells 20,000 numbered pages apart', () => {
  const digests = Array.from({ length: 20_000 }, (_, n) => skim(`<p>This is product ${n} of the shop.</p>`).digest);
  expect(new Set(digests).size).toBe(20_000);
});

it('compares a long page to its end, but for its scripts', () => {
  const long = (end) => skim(`${'<p>Some more words.</p>'.repeat(1000)}${end}<footer>Shop</footer>`).digest;
  expect(long('<script>a</script><p>Boots</p>')).toBe(long('<script id="x">b</script><p>Boots</p>'));
  expect(long('<script>a</script><p>Boots</p>')).not.toBe(long('<script>a</script><p>Boats</p>'));
});

it.each([
  ['with a byte order mark', (html) => Buffer.from(`\ufeff${html}`)],
  ['in UTF-16', (html) => Buffer.from(html, 'utf16le')],
  ['in Latin-1', (html) => Buffer.from(html, 'latin1')],
])('gives a long page %s the digest that it has in UTF-8', (_, encode) => {
  const long = (end) => `${'<p>Läder och mässing.</p>'.repeat(1000)}<script>a</script><p>${end}</p>`;
  const digest = (html) => skimPage(html, encode(html), 'Shop').digest;
  expect(digest(long('Stövlar'))).toBe(skim(long('Stövlar')).digest);
  expect(digest(long('Stövlar'))).not.toBe(digest(long('Stävlar')));
});

it('gives one digest to long Latin-1 pages of which only one has an accent in its early markup', () => {
  const digest = (slug) => {
    const html = `<link rel="canonical" href="/${slug}">${'<p>Some more words.</p>'.repeat(1000)}<p>Stövlar</p>`;
    return skimPage(html, Buffer.from(html, 'latin1'), 'Shop').digest;
  };
  expect(digest('boots')).toBe(digest('läder'));
});

it.each([
  ['<div x-on:load="() => go()"></div><script src=a.js></script>', true],
  ['<script><!-- write("<script></script>Welcome") --></script>', true],
  [`<p>Loading${' '.repeat(6000)}…</p><script>go()</script>`, true],
  ['<!--><p>Welcome</p><script>go()</script>', false],
  ['<svg/><p>Welcome</p><script>go()</script>', false],
  ['<!-- <script>go()</script> --><script type="application/ld+json">{}</script>', false],
])('tells whether page %# is a shell', (html, expected) => {
  expect(isShell(readShown(html))).toBe(expected);
});

it.each([
  [`<nav>Menu</nav><div class="${'wide '.repeat(99)}" id=root> <!-- app --> </div>`, true],
  ['<app-root>One moment</app-root>', true],
  ['<div id=root><p></p></div>', false],
  ['<div id=root>Boots</div>', false],
  ['<div data-id=root></div>', false],
])('finds an empty mount point or none in page %#', (html, expected) => {
  expect(hasEmptyMount(html)).toBe(expected);
});

it('reads the same words from the start of a page as from all of it', () => {
  const piece = fc.constantFrom('<p>', '</P>', '<SCRIPT>', '</script>', '<!--', '-->', '<', '>', '<3', ' ', 'a', '読');
  const words = (text) => text.split(/\s+/).filter(Boolean);
  const property = fc.property(fc.array(piece, { maxLength: 40 }), fc.nat(30), (parts, length) => {
    const html = parts.join('');
    const { text, end } = readShown(html, length);
    expect(words(text)).toEqual(words(readShown(html.slice(0, end)).text));
    expect(end === html.length || text.length > length).toBe(true);
  });
  fc.assert(property, { seed: 7, numRuns: 2000 });
});
