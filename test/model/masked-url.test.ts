import { expect, it } from 'vitest';
import { hasBrokenLogin, maskInputs, maskUrl } from '../../src/model/masked-url.js';
import { Tokens } from '../../src/model/tokens.js';

const A = 'https://a.example';

it.each(['p#1', 'p/1', '12/p', '?p', 'p@b/c', 'p\\q', '12/', '1?a=b'])(
  'finds the end of the password %s',
  (password) => {
    const url = `https://me:${password}@a.example/s.xml`;
    expect([hasBrokenLogin(url), maskUrl(url)]).toEqual([true, `${A}/s.xml`]);
  },
);

it('finds it before a host without a dot', () => expect(maskUrl('http://me:12/p@staging/')).toBe('http://staging/'));

it.each(['token', 'access_token', 'apiKey', 'API-KEY', 'key', 'X-Amz-Signature', 'sig', 'x-vercel-protection-bypass'])(
  'masks the value of %s',
  (name) => expect(maskUrl(`${A}/?page=2&${name}=a/b=&c=d`)).toBe(`${A}/?page=2&${name}=REDACTED&c=d`),
);

it.each([
  `${A}/s.xml?page=2&author=me&keyword=x&design=y&code=de&token=`,
  `${A}/logo@2x.png`,
  `${A}:8443/@jane.doe/s.xml?from=jane@shop.example`,
  'http://localhost:3000/a@b.example',
  'http://nginx:8080/@jane/s.xml',
  'C:\\packages\\@shop\\dist',
  'exports/catalog@prod.csv',
])('leaves %s as it is', (text) => expect([hasBrokenLogin(text), maskUrl(text)]).toEqual([false, text]));

it('masks an input that a message has clipped, or made a path of', () => {
  const long = `https://me:${'p'.repeat(200)}@a.example`;
  expect(maskInputs(`"${long.slice(0, 119)}…" fails`, [{ targets: [{ against: long }] }])).toBe(`"${A}" fails`);
  expect(maskInputs('/x/https:/me:p w@a.example?key=k', 'https://me:p w@a.example?key=k')).toBe(
    '/x/https:/a.example?key=REDACTED',
  );
});

it.each([
  ['/b?token=Ab%2Bc/9', '/b?token=REDACTED', '/b?token=Ab%2Bc/9'],
  ['/b?token=Ab+c%2f9&x', '/b?token=REDACTED&x', '/b?token=Ab%2Bc/9&x'],
  ['/in?next=%3Ftoken%3DAb%252Bc%2F9', '/in?next=%3Ftoken%3DREDACTED', '/in?next=%3Ftoken%3DAb%252Bc%2F9'],
  ['/b?t=Ab%2Bc/9', '/b?t=REDACTED_token', '/b?t=Ab%2Bc/9'],
])('hides the token in %s, and puts it back', (path, hidden, sent) => {
  const tokens = new Tokens([`${A}/s.xml?token=Ab%2Bc/9`]);
  expect([tokens.hide(path), tokens.reveal(hidden, [A])]).toEqual([hidden, sent]);
});

it('knows a plain word only by its name', () => {
  const tokens = new Tokens([`${A}/s.xml?key=products`]);
  expect(tokens.hide('/products/?key=products&key=products2')).toBe('/products/?key=REDACTED&key=products2');
});

it('gives a token only to its own origin, and to one that a server addressed it to', () => {
  const tokens = new Tokens([`${A}/s.xml?token=abc123`]);
  tokens.hide('<loc>https://cdn.example/?token=abc123</loc><loc>https://b.example/?token=REDACTED</loc>', A);
  const sent = ['https://cdn.example', 'https://b.example'].map((origin) =>
    tokens.reveal('/?token=REDACTED', [origin]),
  );
  expect(sent).toEqual(['/?token=abc123', '/?token=REDACTED']);
});

it('keeps apart targets that differ only in their tokens', () => {
  const tokens = new Tokens([`${A}/?key=a`, `${A}/?key=b`, 'https://b.example/?key=c']);
  const sent = tokens.targets.map((url) => tokens.reveal(new URL(url).search, [new URL(url).origin]));
  expect(sent).toEqual(['?key=a', '?key=b', '?key=c']);
});
