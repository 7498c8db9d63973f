import fc from 'fast-check';
import { expect, test } from 'vitest';
import { SITE, url, urlset } from '../../src/checks/example.js';
import { templateOf } from '../../src/model/template.js';
import { parseAddress } from '../../src/model/url.js';
import { withSitemaps } from '../../src/sitemaps/read-set.js';
import { sitemapSettings } from '../../src/sitemaps/settings.js';
import { sandbox } from '../support/sandbox.js';

const path = fc
  .tuple(
    fc.constantFrom('a/', 'A/', 'b/c/', 'fr/2026/', 'caf%C3%A9/', 'cafe%CC%81/'),
    fc.nat(8),
    fc.constantFrom('', '/', '/index.html', '/INDEX.HTM', '/reindex.html'),
    fc.constantFrom('', '', '?x=/', '?X=/'),
  )
  .map((parts) => parts.join(''));

const loosely = (href) =>
  decodeURI(href)
    .normalize()
    .toLowerCase()
    .replace(/^([^?]*?)\/(index\.html?)?(?=\?|$)/, '$1');

test('the store finds the repeats, lookalikes and templates that a plain search does', async () => {
  const box = sandbox();
  const paths = fc.array(path, { minLength: 1, maxLength: 150, size: 'max' });
  const agrees = fc.asyncProperty(paths, paths, async (one, other) => {
    box.write('a.xml', urlset(...one.map((each) => url(SITE + each))));
    box.write('b.xml', urlset(...other.map((each) => url(SITE + each))));
    const hrefs = [...one, ...other].map((each) => SITE + each);
    const loose = hrefs.map(loosely);
    const expected = hrefs.map((href, id) => {
      const [first, like] = [hrefs.indexOf(href), loose.indexOf(loose[id])];
      return [first, first, first === id && like < id ? like : -1, templateOf(parseAddress(href))];
    });
    await withSitemaps(
      { contact: { targets: [box.dir], offline: true }, settings: sitemapSettings({}) },
      ({ store }) => {
        const found = [...store.listings()].map(({ id, first, href, template }) => {
          return [
            first,
            store.find(href),
            [...store.lookalikes()].find(([later]) => later.id === id)?.[1].id ?? -1,
            template,
          ];
        });
        expect([found, store.size]).toEqual([expected, new Set(hrefs).size]);
      },
    );
  });
  await fc.assert(agrees, { seed: 1, numRuns: 40 });
});
