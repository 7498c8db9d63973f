import { expect, it } from 'vitest';
import { audit } from '../support/commands.js';
import { listed, project } from '../support/hosting.js';
import { canonicalTo, ownPage, UK } from '../support/shop.js';

const NAMES = ['halden-diver', 'marlow-pilot', 'orsay-field', 'tern-dress'];
const under = (folder) => NAMES.map((name) => `${folder}/${name}/`);

async function suggest(before, after, files = {}) {
  const box = project({ ...listed('old', ['', ...before]), ...listed('dist', ['', ...after]), ...files });
  const { oldUrls } = await audit(box.path('dist'), { against: box.path('old'), hosting: 'netlify' });
  const suggested = oldUrls.examples.filter(({ suggestedUrl }) => suggestedUrl);
  return suggested.map(({ url, suggestedUrl, confidence }) =>
    `${url} ${suggestedUrl} ${confidence}`.replaceAll(UK, '/'),
  );
}

function article(path, title, { lang = 'en', text = title } = {}) {
  const body = ['Begin', 'Continue', 'Finish'].map(
    (verb) => `<p>${verb} with care, for this is all about ${text}.</p>`,
  );
  return `<!doctype html><html lang="${lang}"><title>${title}</title>${canonicalTo(UK + path)}<main>${body.join('')}</main>`;
}

it('suggests no page that is missing or noindex', async () => {
  const found = await suggest(under('a'), under('b'), {
    'dist/_redirects': '/b/marlow-pilot/ /gone 404!',
    'dist/b/orsay-field/index.html': ownPage('b/orsay-field/', '<meta name="robots" content="noindex">'),
  });
  expect(found.sort()).toEqual(['/a/halden-diver/ /b/halden-diver/ high', '/a/tern-dress/ /b/tern-dress/ high']);
});

it("finds a renamed page by the previous folder's title and text", async () => {
  const found = await suggest(['node/7/', 'node/8/'], ['care/', 'straps/'], {
    'old/node/7/index.html': article('node/7/', 'Winding a watch - Shop', { text: 'the crown and the spring' }),
    'old/node/8/index.html': article('node/8/', 'Our old catalogue - Shop'),
    'dist/care/index.html': article('care/', 'Winding a watch | New Shop', { text: 'the crown and the spring' }),
    'dist/straps/index.html': article('straps/', 'Straps | New Shop'),
  });
  expect(found).toEqual(['/node/7/ /care/ high']);
});

it.each([
  ['de', 4],
  ['en', 0],
])('takes pages in %s for %i successors of German ones that lost their prefix', async (lang, count) => {
  const pages = under('b').map((path) => [`dist/${path}index.html`, article(path, path, { lang })]);
  expect(await suggest(under('de/a'), under('b'), Object.fromEntries(pages))).toHaveLength(count);
});
