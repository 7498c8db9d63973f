import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { urlMatcher } from '../../src/model/glob.js';
import { isPreviewHost, isPrivateHost } from '../../src/model/hosts.js';
import { templateOf } from '../../src/model/template.js';
import { parseAddress, parseAnyAddress, withComposedAccents } from '../../src/model/url.js';
import { hashInto } from '../../src/store/hash.js';
import { HashTable } from '../../src/store/hash-table.js';

describe('parseAddress', () => {
  test('the quick path agrees with the URL parser', () => {
    const piece = fc.constantFrom(
      ...'a Z 0 0x 9 - . .. / // : @ % %2e %41 %C3 %c3 %7E ~ ! $ & ( * + , ; = ? # \\ é xn-- [ _ | ^'.split(' '),
      ' ',
    );
    const text = (maxLength) => fc.array(piece, { maxLength }).map((pieces) => pieces.join(''));
    let quick = 0;
    const host = fc.oneof(
      fc.constant('www.shop.example'),
      text(4),
      fc
        .tuple(
          fc.constantFrom('127.0.0.1', '256.1.1.1', '1.02.3.4', 'a'),
          fc.constantFrom('', ':80', ':443', ':0808', ':3000', ':65536'),
        )
        .map((parts) => parts.join('')),
      text(2).map((label) => `${label}.example`),
    );
    fc.assert(
      fc.property(fc.constantFrom('http', 'https'), host, text(5), (scheme, name, path) => {
        const url = `${scheme}://${name}/${path}`;
        const address = parseAddress(url);
        if (address?.plain) quick++;
        expect(address && { ...address, plain: false }).toEqual(parseAnyAddress(url));
      }),
      { seed: 1, numRuns: 20_000 },
    );
    expect(quick).toBeGreaterThan(1000);
  });

  test.each([
    ['HTTPS://WWW.Shop.Example:443', 'https://www.shop.example/'],
    ['https://shop.example/café#top', 'https://shop.example/caf%C3%A9'],
    ['https://shop.example/caf%c3%a9/%7Euser', 'https://shop.example/caf%C3%A9/~user'],
    ['https://shop.example/a%2Fb', 'https://shop.example/a%2Fb'],
    ['//shop.example/a', undefined],
    ['https:/shop.example/a', undefined],
    ['ftp://shop.example/a', undefined],
  ])('%s is %s', (text, href) => expect(parseAddress(text)?.href).toBe(href));
});

test.each([
  ['/', '/*'],
  ['/about', '/*'],
  ['/docs/install/', '/docs/*'],
  ['/p/help/3', '/p/help/*'],
  ['/fr/produits/montres/plongee/x', '/fr/produits/montres/*'],
  ['/blog/2026/06/story', '/blog/*'],
])('the template of %s is %s', (path, template) => {
  expect(templateOf(parseAddress('https://shop.example' + path))).toBe(`https://shop.example${template}`);
});

test('a glob matches the path, or the whole URL when it has a scheme', () => {
  const matches = urlMatcher(['/search/*', 'https://fr.shop.example/aide/**']);
  const urls = ['https://a.example/search/x/y?q=1', 'https://fr.shop.example/aide/x', 'https://a.example/aide/x'];
  expect(urls.map(matches)).toEqual([true, true, false]);
});

test('private and preview hosts are told from their lookalikes', () => {
  const isPrivate = ['localhost', 'app.localhost', '127.0.0.1', '10.1.2.3', '172.31.0.1', '[::1]', '[::ffff:c0a8:1]'];
  expect(isPrivate.filter((host) => !isPrivateHost(host))).toEqual([]);
  expect(['localhost.example', '172.32.0.1', 'www.shop.example'].filter(isPrivateHost)).toEqual([]);
  const previews = [
    'staging.shop.example',
    'shop-staging.host.example',
    'deploy-preview-4--shop.netlify.app',
    'ab12.shop.pages.dev',
  ];
  expect(previews.filter((host) => !isPreviewHost(host))).toEqual([]);
  expect(
    ['dev.to', 'shop.netlify.app', 'shop.pages.dev', 'backstage.shop.example', 'stage.example'].filter(isPreviewHost),
  ).toEqual([]);
});

test('similar URLs get distinct hashes, and the table finds each after growing', () => {
  const table = new HashTable(4);
  const hash = new Int32Array(2);
  const idOf = (i, value) => {
    hashInto(`https://www.shop.example/Brand${i % 40}/item-${i}`, hash, 0);
    return table.add(hash[0], hash[1], value);
  };
  const ids = Array.from({ length: 300_000 }, (_, i) => i);
  expect(ids.filter((i) => idOf(i, i) !== i)).toEqual([]);
  expect(ids.filter((i) => idOf(i, 0) !== i)).toEqual([]);
  expect(table.get(1, 2)).toBe(-1);
});

test('withComposedAccents passes over only what Unicode NFC would leave as it is', () => {
  const changed = [];
  for (let code = 0x80; code < 0xd800; code++) {
    // After a letter that takes accents, and after the start of a Hangul syllable.
    const text = ['e', '\u1100'].map((base) => base + String.fromCharCode(code));
    for (const one of text) if (decodeURI(withComposedAccents(encodeURI(one))) !== one.normalize()) changed.push(code);
  }
  expect(changed).toEqual([]);
});

test.each(['a', '1', '1z'])('a URL with megabytes of %j has a template', (part) => {
  const address = parseAddress(`https://shop.example/p/${part.repeat(10_000_000)}`);
  expect(templateOf(address)).toBe('https://shop.example/p/*');
});
