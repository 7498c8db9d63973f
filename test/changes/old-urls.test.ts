import { describe, expect, it } from 'vitest';
import { alternate, news, url, urlset } from '../../src/checks/example.js';
import { crawl } from '../../src/checks/logs/log-example.js';
import { audit, lint } from '../support/commands.js';
import { counts, exampleOf } from '../support/findings.js';
import { sandbox } from '../support/sandbox.js';
import { serve } from '../support/server.js';
import { canonicalTo, html, numbered, ownPage, redirectTo, shop, UK, urlsOf } from '../support/shop.js';
import { changesOf, migrate } from './migration.js';

const OLD = 'https://www.old.example/';
const NOINDEX = html('<meta name="robots" content="noindex">');
const refresh = (delay) => html(`<meta http-equiv="refresh" content="${delay}; url=/new">`);
const exportOf = (clicks) =>
  `Top pages,Clicks,Impressions,CTR,Position\n${Object.entries(clicks)
    .map(([path, count]) => `${new URL(path, UK).href},${count},9000,5%,3\n`)
    .join('')}`;
const withExport = (clicks, more = {}) => ({
  files: { 'Pages.csv': exportOf(clicks) },
  options: (path) => ({ searchConsole: [path('Pages.csv')], ...more }),
});

it.each([
  ['moved', undefined, false, { '/old': redirectTo('/new') }],
  ['moved', undefined, false, { '/old': refresh(0) }],
  ['temporary', 'temporary-redirect', false, { '/old': redirectTo('/new', 307) }],
  ['temporary', 'temporary-redirect', false, { '/old': refresh(5) }],
  ['temporary', 'temporary-redirect', false, { '/old': redirectTo('/via'), '/via': redirectTo('/new', 302) }],
  ['chain', 'redirect-chain', false, { '/old': redirectTo('/via'), '/via': refresh(0) }],
  ['home-page', 'redirect-to-home', true, { '/old': redirectTo('/', 302) }],
  ['broken-target', 'removed-without-redirect', true, { '/old': redirectTo('/nothing') }],
  ['broken-target', 'removed-without-redirect', true, { '/old': redirectTo('/via'), '/via': redirectTo('/old') }],
  ['broken-target', 'removed-without-redirect', true, { '/old': redirectTo('/new'), '/new': { status: 404 } }],
  [
    'broken-target',
    'removed-without-redirect',
    true,
    { '/old': redirectTo('/sorry'), '/sorry': html('', '<h1>Page not found</h1>') },
  ],
  ['noindex-target', 'redirect-not-indexable', true, { '/old': redirectTo('/new'), '/new': NOINDEX }],
  [
    'noindex-target',
    'redirect-not-indexable',
    true,
    { '/old': redirectTo('/closed'), '/robots.txt': 'User-agent: *\nDisallow: /closed\n' },
  ],
  ['not-canonical-target', 'redirect-not-indexable', true, { '/old': redirectTo('/copy'), '/copy': ownPage('new') }],
  ['dead', 'removed-without-redirect', true, {}],
  ['dead', 'removed-without-redirect', true, { '/old': html('', '<h1>Page not found</h1>') }],
  ['gone', undefined, true, { '/old': { status: 410 } }],
  ['still-served', undefined, true, { '/old': ownPage('old') }],
  ['moved', undefined, true, { '/old': redirectTo('/unlisted'), '/unlisted': ownPage('unlisted') }],
])('gives the verdict %s, with the finding %s and lost: %s (case %#)', async (verdict, check, isLost, answers) => {
  const { result, verdicts } = await migrate({
    before: ['/', '/old'],
    listed: ['/', '/new'],
    answers,
    options: () => ({ minDrop: 1 }),
  });
  const own = changesOf(result).filter(({ url }) => url === `${UK}old`);
  expect([verdicts, own.map(({ check }) => check), 'change/url-drop' in counts(result)]).toEqual([
    { [verdict]: 1 },
    check ? [`change/${check}`] : [],
    isLost,
  ]);
});

it('knows a listed target that the sample of pages left out, and asks for none twice', async () => {
  const listed = numbered('/new/', 40);
  const answers = Object.fromEntries(listed.map((path) => [path, NOINDEX]));
  for (const n of [3, 17, 29]) answers[`/old/${n}`] = redirectTo(`/new/${n}`);
  const before = ['/old/3', '/old/17', '/old/29'];
  const { verdicts, asked } = await migrate({ before, listed, answers, options: () => ({ sample: 3 }) });
  expect(verdicts).toEqual({ 'noindex-target': 3 });
  const pages = asked.filter((path) => /\/\d+$/.test(path));
  expect(pages).toEqual([...new Set(pages)]);
});

it('takes a query that the host passes on for no other page', async () => {
  const answers = { '/?p=12': redirectTo('/new?p=12'), '/new?p=12': ownPage('new') };
  const { result, verdicts } = await migrate({ before: ['/', '/?p=12'], listed: ['/', '/new'], answers });
  expect([verdicts, result.changes.moved]).toEqual([{ moved: 1 }, 1]);
});

it('lets news and no other entry drop out', async () => {
  const stories = numbered(`${UK}news/`, 12).map((href) => url(href, news('2026-06-01')));
  const { result, verdicts } = await migrate({ before: ['/', ...stories, '/news/0'], listed: ['/'] });
  expect([result.changes.removed, verdicts, counts(result, 'error')]).toEqual([12, { dead: 1 }, {}]);
});

describe('home pages and languages', () => {
  const DE = 'https://www.shop.de/';
  const withLang = (href, lang) => html(canonicalTo(href)).replace('<html', `<html lang="${lang}"`);
  const moves = (from, to, count = 4) => numbered('', count).map((n) => [`${from}${n}`, `${to}${n}`]);
  async function faultsOf(pairs, { kept = [], added = [], answers = {} } = {}) {
    const redirects = pairs.map(([from, to]) => [from, redirectTo(new URL(to, UK).href)]);
    const { result } = await migrate({
      before: [...pairs.map(([from]) => from), ...kept],
      listed: [...new Set([...pairs.map(([, to]) => to), ...kept, ...added])],
      answers: { ...Object.fromEntries(redirects), ...answers },
    });
    expect(result.oldUrls.verdicts.unchecked).toBeUndefined();
    return result.oldUrls.examples.map(({ url, verdict }) => `${url.replace(UK, '/')} ${verdict}`);
  }

  it.each([
    [
      'the home page moves with its domain',
      [
        [OLD, '/'],
        [`${OLD}de/`, '/de/'],
        [`${OLD}index.html`, '/'],
      ],
    ],
    ['a site gains a prefix', [['/', '/en/'], ...moves('/p/', '/en/p/')], { added: ['/de/p/0'] }],
    ['a site drops its prefix', [['/en/', '/'], ...moves('/en/p/', '/p/')], { kept: ['/de/p/0'] }],
    ['it drops one of two prefixes of a language', moves('/en/p/', '/p/'), { kept: ['/en-gb/p/0', '/uk/p/0'] }],
    ['a language gets its own domain', [['/de/', DE], ...moves('/de/p/', `${DE}p/`)], { kept: ['/p/0'] }],
    ['a domain becomes a prefix', moves(`${DE}p/`, '/de/p/'), { kept: ['/p/0'] }],
    ['a country gives way to its language', [...moves('/uk/p/', '/en-gb/p/'), ...moves('/se/p/', '/sv/p/')]],
    ['a folder only looks like a locale', moves('/it/p/', '/en/it/p/')],
    [
      'a section gets its own host',
      [['/blog/', 'https://blog.shop.example/'], ...moves('/blog/', 'https://blog.shop.example/')],
    ],
    ['the only language has a wrong lang', [['/de/a', '/a']], { answers: { '/a': withLang(`${UK}a`, 'en') } }],
  ])('is silent when %s', async (_, pairs, site = {}) => {
    expect(await faultsOf(pairs, site)).toEqual([]);
  });

  it.each([
    ['/de/a other-language', [['/de/a', '/en/a']]],
    ['/de/a other-language', [['/de/a', '/a']], { added: ['/de/b'] }],
    ['/de/a other-language', [['/de/a', '/a']], { added: [`${DE}b`] }],
    ['/de/a other-language', [['/de/a', '/a']], { kept: ['/b'], answers: { '/a': withLang(`${UK}a`, 'en') } }],
    ['/a other-language', [['/a', '/de/a']], { kept: ['/b', '/de/b'] }],
    ['/a other-language', [['/a', '/de/a'], ...moves('/p/', '/en/p/')], { added: ['/en/a'] }],
    ['/sv/a other-language', [['/sv/a', '/es/a']]],
    [
      `${OLD}a other-language`,
      [
        [`${OLD}a`, '/de/a'],
        [`${OLD}de/b`, '/de/b'],
      ],
    ],
    ['/de/ other-language', [['/de/', '/']], { kept: ['/de/b'] }],
    ['/de/a home-page', [['/de/a', '/de/']]],
    [`${OLD}a home-page`, [[`${OLD}a`, '/'], ...moves(`${OLD}p/`, '/p/')]],
    ['/blog/ home-page', [['/blog/', '/'], ...moves('/blog/', '/')]],
  ])('finds %s (case %#)', async (fault, pairs, site = {}) => {
    expect(await faultsOf(pairs, site)).toEqual([fault]);
  });

  it('goes by hreflang where the URLs say nothing', async () => {
    const page = ownPage('shoes', `<link rel="alternate" hreflang="en" href="${UK}shoes">`);
    const { verdicts } = await migrate({
      before: [url(`${UK}stiefel`, alternate('de', `${UK}stiefel`))],
      listed: ['/shoes'],
      answers: { '/stiefel': redirectTo('/shoes'), '/shoes': page },
    });
    expect(verdicts).toEqual({ 'other-language': 1 });
  });
});

describe('a domain move', () => {
  const [en, de] = [numbered('watches/model-', 50), numbered('de/uhren/modell-', 50)];
  const paths = ['', ...en, ...de];
  const perfect = Object.fromEntries(paths.map((path) => [OLD + path, redirectTo(UK + path)]));
  const move = { before: paths.map((path) => OLD + path), listed: paths };

  it('fails with chains, wrong languages and dead URLs, and names each once', async () => {
    const answers = { ...perfect };
    for (const path of en.slice(0, 20))
      Object.assign(answers, { [OLD + path]: redirectTo(`${UK}${path}/`), [`/${path}/`]: redirectTo(`/${path}`) });
    for (const [n, path] of de.slice(0, 10).entries()) answers[OLD + path] = redirectTo(UK + en[n]);
    for (const path of en.slice(20, 25)) answers[OLD + path] = { status: 404 };
    const { result } = await migrate({ ...move, answers, ...withExport({ [OLD + en[22]]: 700, [`${OLD}x`]: 5 }) });
    expect(counts(result, 'error', 'warning')).toMatchObject({
      'change/url-drop': 1,
      'change/redirect-chain': 20,
      'change/redirect-language': 10,
      'change/removed-without-redirect': 6,
    });
    expect(result.oldUrls.examples[0]).toMatchObject({ url: OLD + en[22], clicks: 700, suggestedUrl: UK + en[22] });
    expect(exampleOf(result, 'change/removed-without-redirect').message).toContain(`successor is ${UK}${en[22]}`);
  });

  it('passes when it is sound and has more sections than the sample has URLs', async () => {
    const many = numbered('', 15).flatMap((n) => numbered(`part-${'abcdefghijklmno'[n]}/`, 11));
    const { result, verdicts } = await migrate({
      before: many.map((path) => OLD + path),
      listed: many,
      answers: Object.fromEntries(many.map((path) => [OLD + path, redirectTo(UK + path)])),
      options: () => ({ sample: 10 }),
    });
    expect([result.verdict, verdicts]).toEqual(['pass', { moved: 10, unchecked: 155 }]);
  });

  it('fails on such a sample when its URLs are all dead', async () => {
    const many = [...'abcdefghijklmno'].flatMap((letter) => numbered(`part-${letter}/`, 11));
    const { result } = await migrate({
      before: many.map((path) => OLD + path),
      listed: many,
      answers: { [OLD]: { status: 404 } },
      options: () => ({ sample: 10 }),
    });
    expect(exampleOf(result, 'change/url-drop').message).toMatch(/^By a sample, at least 1\d\d of the 165 URLs/);
  });

  it('asks the host of --against, and keeps the headers of the run from it', async () => {
    const [site, old] = [await shop(['a'], UK), await serve()];
    Object.assign(old.routes, { '/sitemap.xml': urlset(url(`${old.url}a`)), '/a': redirectTo(`${UK}a`) });
    const options = { map: { [UK]: site.url }, against: old.url, headers: { 'X-Key': 'hush' } };
    expect((await audit(UK, options)).oldUrls.verdicts).toEqual({ moved: 1 });
    expect([old, site].map(({ requests }) => requests.some(({ headers }) => headers['x-key']))).toEqual([false, true]);
  });

  it('leaves a host alone that the user did not name, and says how to have it asked', async () => {
    const [site, old] = [await shop(['a'], UK), await serve({ '/a': redirectTo(`${UK}a`) })];
    const against = sandbox({ 'old.txt': `${old.url}a\n` }).path('old.txt');
    const options = { map: { [UK]: site.url }, against, minDrop: 1 };
    const origin = old.url.slice(0, -1);
    expect(exampleOf(await audit(UK, options), 'change/url-drop').remedy).toContain(`--allow-host ${origin}`);
    expect(old.requests).toEqual([]);
    expect((await audit(UK, { ...options, allowHost: [origin] })).verdict).toBe('pass');
  });
});

describe('the URLs of exports and logs', () => {
  it('are told by what they answer, and only a live one is to be listed', async () => {
    const { result, verdicts, asked } = await migrate({
      listed: ['/', '/a'],
      answers: { '/b': redirectTo('/a'), '/live': ownPage('live'), '/hidden': NOINDEX, '/over': { status: 410 } },
      ...withExport({
        ...{ '/less': 20, '/gone': 600, '/gone?utm_source=x': 100, '/b': 50, '/a?gclid=1': 9, '/live': 8 },
        ...{ '/hidden': 7, '/over': 6, '/unclicked': 0, '/logo.png': 0 },
      }),
    });
    expect(verdicts).toEqual({ dead: 2, moved: 1, 'still-served': 2, gone: 1 });
    expect(changesOf(result).map(({ severity, message }) => `${severity} ${message.replace(UK, '/')}`)).toEqual([
      'warning /gone had 700 clicks from Google and answers 404, not a redirect or 410',
      'warning /less had 20 clicks from Google and answers 404, not a redirect or 410',
      'info /over had 6 clicks from Google and answers 410',
    ]);
    expect(urlsOf(result, 'search/unlisted')).toEqual([`${UK}live`]);
    expect(asked.filter((path) => /\?|unclicked|png/.test(path))).toEqual([]);
  });

  it('include what Googlebot crawled, but for assets and accounts', async () => {
    const log = ['/a', '/was', '/app.css', '/account'].map((path) => crawl(12, path)).join('\n');
    const { result, verdicts } = await migrate({
      listed: ['/a'],
      answers: { '/account': redirectTo('/login', 302), '/login': NOINDEX },
      files: { 'access.log': log },
      options: (path) => ({ logs: [path('access.log')] }),
    });
    expect(verdicts).toEqual({ dead: 1, 'still-served': 1 });
    expect([urlsOf(result, 'change/removed-without-redirect'), urlsOf(result, 'logs/unlisted')]).toEqual([
      [`${UK}was`],
      [],
    ]);
  });

  it('are asked by their clicks, which does not bend the estimate of the rest', async () => {
    const numbers = numbered('', 200);
    const answers = Object.fromEntries(numbers.slice(10).map((n) => [`/old/${n}`, redirectTo(`/new/${n}`)]));
    const clicks = Object.fromEntries(numbers.slice(0, 10).map((n) => [`/old/${n}`, 100 - n]));
    const { result, verdicts } = await migrate({
      before: numbered('/old/', 200),
      listed: numbered('/new/', 200),
      answers,
      ...withExport(clicks, { sample: 20 }),
    });
    expect([result.verdict, verdicts]).toEqual(['pass', { dead: 10, moved: 10, unchecked: 180 }]);
  });

  it('include those of the same site without www or https, and a server error is told', async () => {
    const bare = 'http://shop.example/';
    const { result } = await migrate({
      listed: ['/a'],
      answers: { [`${bare}a`]: redirectTo(`${UK}a`, 302), '/b': { status: 500 } },
      ...withExport({ [`${bare}a`]: 9, '/b': 5, 'https://elsewhere.example/': 7 }),
    });
    expect(result.oldUrls.examples.map(({ verdict, status }) => `${verdict} ${status}`)).toEqual([
      'temporary 302',
      'dead 500',
    ]);
  });

  it('include those of the log of a host that has moved', async () => {
    const { verdicts } = await migrate({
      before: [`${OLD}a`],
      listed: ['/a'],
      answers: { [`${OLD}a`]: redirectTo(`${UK}a`) },
      files: { 'old.log': crawl(12, '/never-listed') },
      options: (path) => ({ logs: [`www.old.example=${path('old.log')}`] }),
    });
    expect(verdicts).toEqual({ moved: 1, dead: 1 });
  });

  it('are not asked where --exclude leaves them out', async () => {
    const run = await migrate({ listed: ['/a'], ...withExport({ '/shut/x': 5 }, { exclude: ['/shut/*'] }) });
    expect([run.verdicts, run.asked.includes('/shut/x')]).toEqual([{ unchecked: 1 }, false]);
  });
});

it('shows the checks as skipped in a run that knows of no old URL, or asks for none', async () => {
  const skippedOf = ({ coverage }) => coverage.skippedChecks.find(({ check }) => check === 'change/redirect-chain');
  const { result } = await migrate({ listed: ['/a'] });
  expect([skippedOf(result).notGiven, result.oldUrls]).toEqual(['old-urls', undefined]);
  const box = sandbox({ 'old.xml': urlset(url(`${UK}a`)), 'new.xml': urlset(url(`${UK}b`)) });
  expect(skippedOf(await lint(box.path('new.xml'), { against: box.path('old.xml') })).notGiven).toBe('removed-pages');
});
