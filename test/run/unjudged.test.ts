import { describe, expect, it } from 'vitest';
import { alternate, url, urlset, video } from '../../src/checks/example.js';
import { audit as auditAndSave } from '../../src/index.js';
import { verdictLine } from '../../src/report/summary.js';
import { audit, lint } from '../support/commands.js';
import { counts } from '../support/findings.js';
import { listed, project } from '../support/hosting.js';
import { sandbox } from '../support/sandbox.js';
import { FR, html, numbered, ownPage, redirectTo, shop, UK, urlsOf } from '../support/shop.js';

/** The options that the flags in a message stand for. */
function follow(message) {
  const exclude = [...message.matchAll(/--exclude '([^']+)'/g)].map(([, glob]) => glob);
  const maxUnchecked = Number(/add --max-unchecked (\d+)/.exec(message)?.[1] ?? 1);
  return { exclude, maxUnchecked };
}

describe('pages that go unjudged', () => {
  const withFunction = (rule, paths) =>
    project({
      ...listed('dist', ['', 'a/', ...paths], ['', 'a/']),
      'dist/_redirects': `${rule} /.netlify/functions/f 200`,
    });

  it.each([
    ['/p/*', numbered('p/', 20), "--exclude '/p/*'"],
    ['/news/*', ['news/', ...numbered('news/', 9).map((path) => `${path}/a/`)], "--exclude '/news/*'"],
    ['/search', ['search'], "--exclude '/search'"],
    ['/*', numbered('q', 8), '--max-unchecked 80'],
  ])('behind the function at %s leave no verdict, until the advice is followed', async (rule, paths, flag) => {
    const dist = withFunction(rule, paths).path('dist');
    const { verdict, incomplete } = await audit(dist, { hosting: 'netlify' });
    expect([verdict, incomplete]).toEqual(['incomplete', [expect.stringContaining(`add ${flag}.`)]]);
    expect(incomplete[0]).toContain(`sitemapctl audit ${UK} --map ${UK}=http://localhost:<port>/ --start`);
    expect((await audit(dist, { hosting: 'netlify', ...follow(incomplete[0]) })).verdict).toBe('pass');
  });

  it('keep the exclusions of the config in the advice, since the flag replaces them', async () => {
    const dist = withFunction('/p/*', numbered('p/', 3)).path('dist');
    const { incomplete } = await audit(dist, { hosting: 'netlify', exclude: ['/a/'] });
    expect(incomplete[0]).toContain("--exclude '/a/' --exclude '/p/*'");
  });

  it('on a host that may not be contacted leave no verdict', async () => {
    const site = await shop(['a'], UK);
    site.routes['/sitemap.xml'] = urlset(url(`${UK}a`), url(`${FR}a`), url(`${FR}b`));
    const { incomplete } = await audit(UK, { map: { [UK]: site.url }, checks: { 'url/scope': 'off' } });
    expect(incomplete).toEqual([expect.stringMatching(/--allow-host https:..fr.shop.example .*--exclude 'https:..fr/)]);
  });

  it('on such a host are a share of all the pages, and not of a sample', async () => {
    const site = await shop(numbered('p', 200), UK);
    site.routes['/sitemap.xml'] = site.routes['/sitemap.xml'].replace('</urlset>', `${url(`${FR}a`)}$&`);
    const options = { map: { [UK]: site.url }, checks: { 'url/scope': 'off' }, sample: 5 };
    expect((await audit(UK, options)).verdict).toBe('pass');
    expect((await audit(UK, { ...options, maxUnchecked: 0 })).incomplete).toEqual([
      expect.stringContaining('1 of the 201'),
    ]);
  });

  it('behind robots.txt count only where no error stands for them', async () => {
    const site = await shop(['a', 'b']);
    site.routes['/robots.txt'] += 'Disallow: /b';
    const baseline = sandbox().path('known.json');
    expect((await audit(site.url, { baseline, updateBaseline: true })).verdict).toBe('pass');
    expect((await audit(site.url, { checks: { 'robots/blocked': 'warning' } })).verdict).toBe('incomplete');
  });

  it('are not outweighed by the alternates that were fetched', async () => {
    const site = await shop(['a', 'b']);
    const links = numbered('x', 200).map(
      (path) => `<link rel="alternate" hreflang="x-default" href="${site.url}${path}">`,
    );
    site.routes['/a'] = html(links.join(''));
    site.routes['/b'] = { status: 403, headers: { 'cf-mitigated': 'challenge' } };
    expect((await audit(site.url)).incomplete).toEqual([expect.stringContaining('1 of the 2 pages')]);
  });

  it('include those of a sitemap that nothing names, which is one warning', async () => {
    const box = project({ ...listed('dist', ['', 'a/']), 'dist/de/sitemap.xml': urlset(url(`${UK}de/`), url(UK)) });
    const result = await audit(box.path('dist'));
    expect([result.verdict, counts(result, 'warning')]).toEqual(['pass', { 'file/unreferenced': 1 }]);
    expect(verdictLine(result)).toContain(
      '2 of 3 pages checked (67%); 1 page is only in a sitemap that no robots.txt or index names.',
    );
  });

  it('include script shells, when the invented URL that would tell gets no answer', async () => {
    const site = await shop(['a']);
    site.routes['/a'] = '<!doctype html><title>App</title><div id="root"></div><script src="/app.js"></script>';
    site.routes['*'] = { status: 403, headers: { 'cf-mitigated': 'challenge' } };
    expect((await audit(site.url)).incomplete).toEqual([expect.stringContaining('--render')]);
  });
});

describe("a robots.txt that leads only to a sister site's pages", () => {
  it.each([
    ['names its sitemap', { '/robots.txt': `User-agent: *\nSitemap: ${FR}sitemap.xml\n` }],
    ['names a sitemap that redirects there', { '/sitemap.xml': redirectTo(`${FR}sitemap.xml`) }],
  ])('leaves no verdict when it %s', async (_, routes) => {
    const [british, french] = [await shop(['a'], UK), await shop(['a'], FR)];
    Object.assign(british.routes, routes);
    const map = { [UK]: british.url, [FR]: french.url };
    for (const targets of [UK, [UK, FR]]) {
      const { verdict, incomplete } = await audit(targets, { map });
      expect([verdict, incomplete]).toEqual(['incomplete', [expect.stringMatching(/robots\.txt:\d names /)]]);
    }
  });
});

describe('an alternate that does not link back in the sitemaps', () => {
  async function oneWay(count) {
    const site = await shop([...numbered('en/', count), ...numbered('de/', count)], UK);
    const links = (n) => ['en', 'de'].map((code) => alternate(code, `${UK}${code}/${n}`));
    const entries = numbered('', count).flatMap((n) => [url(`${UK}en/${n}`, ...links(n)), url(`${UK}de/${n}`)]);
    site.routes['/sitemap.xml'] = urlset(...entries);
    return (options) => audit(UK, { map: { [UK]: site.url }, ...options });
  }

  it('is fetched beyond a sample, up to as many again', async () => {
    const run = await oneWay(30);
    expect(counts(await run({ sample: 30 }), 'error')).toEqual({ 'hreflang/return-link': 30 });
    const small = await run({ sample: 4 });
    expect(counts(small, 'error')).toEqual({ 'hreflang/return-link': 6 });
    expect(small.coverage.skippedChecks).toContainEqual(
      expect.objectContaining({ check: 'hreflang/return-link', reason: expect.stringMatching(/^24 alternates/) }),
    );
  });

  it('is judged as lint does when no page is fetched', async () => {
    expect(counts(await (await oneWay(3))({ sample: 0 }), 'error')).toEqual({ 'hreflang/return-link': 3 });
  });
});

it('does not take the first bytes of a player for the page', async () => {
  const player = `<video:player_loc>${UK}embed/</video:player_loc>`;
  const padding = `<style>${'a{color:red}'.repeat(400)}</style>`;
  const box = project({
    ...listed('dist', ['', 'film/']),
    'dist/sitemap.xml': urlset(url(UK, video(player)), url(`${UK}film/`)),
    'dist/index.html': ownPage('', '', '<a href="/embed/">Watch</a>'),
    'dist/embed/index.html': html(`${padding}<meta name="robots" content="noindex">`, '<a href="/film/">More</a>'),
  });
  const found = counts(await audit(box.path('dist'), { media: true, followLinks: true }));
  expect([found['page/unlisted'], found['page/orphan']]).toEqual([undefined, undefined]);
});

it('mentions a home page that no sitemap lists, and sees when it is listed', async () => {
  const site = await shop(['a'], UK);
  site.routes['/'] = ownPage('');
  const settings = { map: { [UK]: site.url } };
  const since = sandbox().path('run.db');
  const result = await audit(UK, settings);
  expect([result.verdict, counts(result, 'info')['page/unlisted'], urlsOf(result, 'page/unlisted')]).toEqual([
    'pass',
    1,
    [UK],
  ]);
  expect(counts(await audit(UK, { ...settings, include: ['/a'] }))).not.toHaveProperty('page/unlisted');

  await auditAndSave(UK, { ...settings, format: `sqlite=${since}` });
  site.routes['/sitemap.xml'] = urlset(url(UK), url(`${UK}a`));
  expect((await audit(UK, { ...settings, since })).since.fixed).toBe(1);
});

describe('what the config excludes', () => {
  const files = {
    ...listed('dist', ['', 'a/', 'admin/'], ['', 'a/', 'admin/', 'unlisted/']),
    'dist/index.html': ownPage('', '', '<a href="/admin/">Sign in</a>'),
    'pages.csv': 'url\n/\n/a/\n/admin/\n',
  };

  it('is an error to list, in an audit as in lint', async () => {
    const box = project(files);
    for (const run of [lint, audit]) {
      const result = await run(box.path('dist'), { catalog: box.path('pages.csv'), exclude: ['/admin/*'] });
      expect(counts(result, 'error')).toEqual({ 'catalog/excluded-listed': 1 });
    }
  });

  it('stays so when a flag narrows the audit, which by itself makes no listing wrong', async () => {
    const box = sandbox(files);
    const args = ['audit', 'dist', '--catalog', 'pages.csv', '--include', '/a/', '--format', 'json'];
    expect((await box.cli(args)).code).toBe(0);
    box.write('sitemapctl.config.json', '{ "exclude": ["/admin/*"] }');
    expect(counts(JSON.parse((await box.cli(args)).stdout), 'error')).toEqual({ 'catalog/excluded-listed': 1 });
  });

  it('goes with following links, and no page is called an orphan for a link that was not read', async () => {
    const result = await audit(project(files).path('dist'), { exclude: ['/admin/*'], followLinks: true });
    expect(counts(result, 'error', 'warning')).toEqual({ 'page/unlisted': 1 });
  });
});
