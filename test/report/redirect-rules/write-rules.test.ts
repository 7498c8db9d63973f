import { describe, expect, it } from 'vitest';
import { DIALECTS, writeRules } from '../../../src/report/redirect-rules/write-rules.js';
import { hosted } from '../../support/hosting.js';
import { hostFiles, SITE } from './move-trial.js';

const full = (url) => (url.startsWith('/') ? SITE + url : url);
const row = (url, verdict, fields = {}) => ({ url: full(url), verdict, ...fields });
const sure = (url, to, fields = {}) =>
  row(url, 'dead', { status: 404, suggestedUrl: full(to), confidence: 'high', ...fields });
const planned = (url, to, fields = {}) => row(url, 'off-plan', { status: 404, expectedUrl: full(to), ...fields });
const ending = (url, verdict, to) => row(url, verdict, { status: 301, finalUrl: full(to) });
const many = (count, make) => Array.from({ length: count }, (_, n) => make(n));

/** The targets count as listed, unless `listed` is given. */
function write(hosting, oldUrls, { listed, host, siteUrls = [`${SITE}/`] } = {}) {
  const urls = listed?.map(full) ?? oldUrls.flatMap((old) => old.expectedUrl ?? old.suggestedUrl ?? old.finalUrl ?? []);
  const input = { oldUrls, siteUrls, listed: () => urls, otherPages: [`${SITE}/sitemap.xml`], host };
  const { text, remarks } = writeRules(input, DIALECTS[hosting]);
  return { text: text.join('\n'), rules: text.filter((line) => !line.startsWith('#')), said: remarks.join('\n') };
}

describe('which old URLs get a rule', () => {
  it('takes the plan, the sure suggestions, and the ends of chains and temporary redirects', () => {
    const { rules } = write('netlify', [
      planned('/plan', '/a'),
      planned('/works', '/b', { verdict: 'moved', status: 301, finalUrl: full('/b') }),
      planned('/stays', '/stays'),
      sure('/sure', '/c'),
      sure('/doubtful', '/d', { confidence: 'medium' }),
      sure('/gone', '/e', { verdict: 'gone', status: 410 }),
      ending('/chain', 'chain', '/f'),
      ending('/for-now', 'temporary', '/g'),
      ending('/sound', 'moved', '/h'),
    ]);
    expect(rules).toEqual(['/plan /a 301', '/sure /c 301', '/chain /f 301!', '/for-now /g 301!', '/works /b 301!']);
  });

  it('leaves a temporary redirect to a login alone', () => {
    const old = [...many(4, (n) => ending(`/account/${n}`, 'temporary', '/login')), ending('/x', 'temporary', '/y')];
    const { rules, said } = write('netlify', old, { listed: ['/login'] });
    expect([rules, said]).toEqual([[], expect.stringMatching(/^5 old URLs got no rule: the temporary redirect/)]);
  });

  it('writes a suggestion for an unchecked URL only where the checked ones lack their redirects', () => {
    const unchecked = (url) => sure(url, '/new', { verdict: 'unchecked', status: undefined });
    const old = [ending('/a/1', 'moved', '/x'), unchecked('/a/2'), row('/b/1', 'dead'), unchecked('/b/2')];
    const { rules, said } = write('netlify', old);
    expect([rules, said]).toEqual([['/b/2 /new 301'], expect.stringContaining('--sample all')]);
  });

  it('goes to the end in one step where a target moves on', () => {
    const old = [planned('/a', '/b'), sure('/b', '/c'), planned('/x', '/y'), planned('/y', '/x')];
    const { rules, said } = write('netlify', old, { listed: ['/c'] });
    expect([rules, said]).toEqual([['/a /c 301', '/b /c 301'], expect.stringMatching(/^2 old URLs .* loop/)]);
  });

  it.each([
    ['netlify', sure('/Sale', '/sale/'), 'loop'],
    ['cloudflare', sure('/shop', '/shop?all=1'), 'loop'],
    ['apache', sure('http://www.shop.example/a', '/a'), 'loop'],
    ['netlify', planned('/sitemap.xml', '/a'), 'a sitemap'],
    ['cloudflare', sure('/?p=1', '/a'), 'such a query'],
    ['firebase', sure('https://old.example/a', '/a'), 'one domain from another'],
    ['cloudflare', sure('/a*', '/b'), 'characters'],
    ['apache', sure('/a%2Fb', '/b'), 'characters'],
    ['nginx', sure(`/${'%C3%A9'.repeat(400)}`, '/b'), 'length'],
  ])('says why %s gets none (%#)', (hosting, old, reason) => {
    const { text, said } = write(hosting, [old]);
    expect(text).not.toMatch(/301/);
    expect(said).toMatch(new RegExp(`1 old URL got no rule: .*${reason}`));
  });

  it('writes no rule that makes the host respell its own target back', () => {
    expect(write('cloudflare', [planned('/a', '/a.html', { status: 200 })], { listed: [] }).said).toContain('loop');
  });

  it('names the host where the run has several sites', () => {
    const siteUrls = [`${SITE}/`, 'https://fr.shop.example/'];
    const settings = { siteUrls, listed: ['/b', 'https://fr.shop.example/a'] };
    expect(write('netlify', [sure('/a', '/b')], settings).rules).toEqual([`${SITE}/a /b 301!`]);
    expect(write('cloudflare', [sure('/a', '/b')], settings).said).toContain('a listed URL');
  });
});

describe('patterns', () => {
  const posts = (count) => many(count, (n) => sure(`/blog/post-${n}`, `/journal/post-${n}/`));
  const vacated = { hostings: [], redirects: 0, vacated: ['/blog/'] };

  it('puts the exceptions before a pattern', () => {
    const old = [...posts(20), planned('/blog/odd', '/about/'), ending('/blog/earlier', 'moved', '/team/')];
    expect(write('netlify', old).rules).toEqual([
      '/blog/earlier /team/ 301!',
      '/blog/odd /about/ 301',
      '/blog/:part1 /journal/:part1/ 301',
    ]);
  });

  it.each([
    ['an old URL without a target', 'netlify', [row('/blog/lost', 'dead')], {}],
    ['a listed URL', 'netlify', [], { listed: ['/blog/kept'] }],
    ['a file of the folder', 'netlify', [], { host: { ...vacated, vacated: [] } }],
    ['an asset of a live site', 'cloudflare', [], { host: { hostings: [], redirects: 0 } }],
    [
      "the user's own rules, which Cloudflare would then not read",
      'cloudflare',
      [],
      { host: { ...vacated, redirects: 99 } },
    ],
  ])('writes none that could catch %s', (_, hosting, others, settings) => {
    expect(write(hosting, [...posts(20), ...others], settings).rules).toHaveLength(20);
  });

  it('lists the names where the host has regular expressions', () => {
    expect(write('nginx', [...posts(4), row('/blog/lost', 'dead')]).rules).toEqual([
      String.raw`if ($request_uri ~ "^/blog/(post-0|post-1|post-2|post-3)(?:\?|$)") { return 301 "/journal/$1/$is_args$args"; }`,
    ]);
  });

  it.each(['apache', 'nginx', 'vercel'])('moves a whole domain on %s, but for its files', async (hosting) => {
    const { text, rules } = write(
      hosting,
      many(300, (n) => sure(`https://old.example/p${n}/`, `/p${n}/`)),
    );
    const { ask } = await hosted(hostFiles(hosting, `${text}\n`), hosting);
    expect(rules.length).toBeLessThan(5);
    expect(['https://old.example/p7/', 'https://old.example/robots.txt', '/p7/'].map(ask)).toEqual([
      expect.stringMatching(/^30[18] \/p7\/$/),
      404,
      404,
    ]);
  });

  it('fits more URLs than Cloudflare has rules for', () => {
    expect(write('cloudflare', posts(2500), { host: vacated }).rules).toEqual(['/blog/:part1 /journal/:part1/ 301']);
  });
});

it.each([
  ['cloudflare', 1990],
  ['vercel', 2038],
])('keeps within the limit of %s, for the most clicked', (hosting, room) => {
  const old = many(2100, (n) => sure(`/o${n}x`, `/n${n}y`, { clicks: n }));
  const { rules, said } = write(hosting, old, { host: { hostings: [], redirects: 10 } });
  const written = rules.filter((rule) => rule.includes('/o'));
  expect([written.length, written[0]]).toEqual([room, expect.stringContaining('/o2099x')]);
  expect(said).toContain(`${2100 - room} old URLs got no rule`);
});

it("keeps a target's ${NAME} from being read as a variable of Apache's environment", async () => {
  const { text } = write('apache', [planned('/old', '/new?x=${HOME}')]);
  const { ask } = await hosted(hostFiles('apache', `${text}\n`), 'apache');
  expect([text.includes('${'), ask('/old')]).toEqual([false, '301 /new?x=${HOME}']);
});

it('matches on Vercel what cleanUrls and trailingSlash make of a URL', async () => {
  const { redirects } = JSON.parse(write('vercel', [sure('/old.html', '/new/')]).text);
  const { ask } = await hosted({ 'vercel.json': JSON.stringify({ cleanUrls: true, trailingSlash: true, redirects }) });
  expect([ask('/old.html'), ask('/old/')]).toEqual(['308 /old/', '308 /new/']);
});
