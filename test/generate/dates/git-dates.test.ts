import { execFileSync } from 'node:child_process';
import { chmodSync, readdirSync, renameSync } from 'node:fs';
import { pathToFileURL } from 'node:url';
import { expect, test } from 'vitest';
import { lint } from '../../../src/index.js';
import { checksIn, htmlPage, NOW, UK, workshop } from '../../support/suite.js';

const on = (day) => `2026-03-${day}T10:00:00Z`;

function repository(folder = 'site', shop = workshop()) {
  const git = (args, day = '01') =>
    execFileSync(
      'git',
      ['-c', 'user.name=t', '-c', 'user.email=t@shop.example', '-c', 'commit.gpgsign=false', ...args],
      {
        cwd: shop.path(folder),
        env: { ...process.env, GIT_AUTHOR_DATE: on('01'), GIT_COMMITTER_DATE: on(day) },
        stdio: 'pipe',
      },
    );
  const commit = (day, files) => {
    for (const [name, text] of Object.entries(files)) shop.write(`${folder}/${name}`, text);
    git(['add', '.']);
    git(['commit', '-m', 'pages'], day);
  };
  shop.write(`${folder}/.keep`, '');
  git(['init', '-b', 'main']);
  /** One record for each file, at a URL of its name. */
  const date = (names, where = folder, options = {}) =>
    shop.generate(
      names.map((name) => ({ url: `/${name}`, source: shop.path(`${where}/${name}`) })),
      { lastmod: 'git', ...options },
    );
  return { ...shop, git, commit, date };
}

test('a page has the time of the last commit to its source, unless it states one', async () => {
  const site = repository();
  const odd = ':é "b", c.md';
  site.commit('01', { a: '1', [odd]: '1', c: '1' });
  site.commit('09', { [odd]: '2' });
  site.git(['config', 'log.showRoot', 'false']);
  const [a, b, c] = ['a', odd, 'c'].map((name) => site.path(`site/${name}`));
  const records = [
    { url: '/a', source: a },
    { url: '/b', source: b },
    { url: '/both', source: [a, b] },
    { url: '/stated', source: c, lastmod: '2025-01-01' },
    { url: '/zero', source: c, lastmod: '0001-01-01T00:00:00Z' },
    { url: '/none' },
  ];
  const { notes } = await site.generate(records, { lastmod: 'git' });
  expect(site.dates()).toEqual({
    '/a': on('01'),
    '/b': on('09'),
    '/both': on('09'),
    '/stated': '2025-01-01',
    '/zero': on('01'),
  });
  expect(notes.join()).toContain(`1 record, such as ${UK}none`);
});

test('merges, discarded changes and modes', async () => {
  const site = repository();
  site.commit('01', { merged: '1', discarded: '1', conflict: '1', mode: '1' });
  site.git(['checkout', '-b', 'side']);
  site.commit('05', { merged: '2', discarded: '2', conflict: 'side' });
  site.git(['checkout', 'main']);
  chmodSync(site.path('site/mode'), 0o755);
  site.commit('06', { conflict: 'main' });
  expect(() => site.git(['merge', 'side'])).toThrow();
  site.commit('10', { discarded: '1', conflict: 'both' });
  await site.date(['merged', 'discarded', 'conflict', 'mode']);
  expect(site.dates()).toEqual({
    '/merged': on('05'),
    '/discarded': on('01'),
    '/conflict': on('10'),
    '/mode': on('01'),
  });
});

test('finds a file whose accent the disk spells apart from its letter, as macOS may', async () => {
  const site = repository();
  const [composed, apart] = ['caf\u00e9.md', 'cafe\u0301.md'];
  site.commit('09', { [composed]: '1' });
  renameSync(site.path(`site/${composed}`), site.path(`site/${apart}`));
  await site.generate([{ url: '/cafe', source: site.path(`site/${apart}`) }], { lastmod: 'git' });
  expect(site.dates()).toEqual({ '/cafe': on('09') });
});

test('a shallow clone dates only what it can see change, and says so', async () => {
  const site = repository();
  site.commit('01', { old: '1', new: '1' });
  site.commit('05', { other: '1' });
  site.commit('09', { new: '2' });
  site.git(['clone', '--depth', '2', pathToFileURL(site.path('site')).href, '../shallow']);
  const result = await site.date(['old', 'other', 'new'], 'shallow');
  expect(site.dates()).toEqual({ '/new': on('09') });
  expect(result.findings).toMatchObject([{ check: 'suite/shallow-clone', count: 1 }]);
  expect(result.findings[0].examples[0].message).toContain('2 pages');

  await site.date(['old', 'other', 'new']);
  await site.date(['old', 'other', 'new'], 'shallow', { keepDates: true });
  expect(site.dates()).toEqual({ '/old': on('01'), '/other': on('05'), '/new': on('09') });
});

/** A partial clone of a bare origin, and the packs that it holds. Each fetch adds one. */
function partialClone(filter) {
  const site = repository();
  site.commit('01', { old: '1', new: '1', '.mailmap': '' });
  site.commit('09', { new: '2' });
  site.git(['clone', '--bare', '-c', 'uploadpack.allowFilter=true', '.', '../origin.git']);
  site.git(['clone', `--filter=${filter}`, pathToFileURL(site.path('origin.git')).href, '../partial']);
  return { site, packs: () => readdirSync(site.path('partial/.git/objects/pack')) };
}

test('a blobless clone has all dates, without a fetch', async () => {
  const { site, packs } = partialClone('blob:none');
  const before = packs();
  const { findings } = await site.date(['old', 'new'], 'partial');
  expect([site.dates(), findings, packs()]).toEqual([{ '/old': on('01'), '/new': on('09') }, [], before]);
});

test('a treeless clone is not filled from its origin, and the remedy mends it', async () => {
  const { site, packs } = partialClone('tree:0');
  site.write('partial/own', '1');
  site.git(['-C', '../partial', 'add', '.']);
  site.git(['-C', '../partial', 'commit', '-m', 'own'], '12');
  const before = packs();
  const { findings } = await site.date(['old', 'new', 'own'], 'partial');
  expect([site.dates(), packs()]).toEqual([{ '/own': on('12') }, before]);
  const [{ message, remedy }] = findings[0].examples;
  expect(message).toMatch(/is a treeless clone.* 2 pages/);

  site.git(['-C', '../partial', '-c', 'maintenance.auto=false', .../"git (.*?)"/.exec(remedy)[1].split(' ')]);
  await site.date(['old', 'new', 'own'], 'partial');
  expect(site.dates()).toEqual({ '/old': on('01'), '/new': on('09'), '/own': on('12') });
});

test('a repository inside another has its own history', async () => {
  const site = repository();
  site.commit('01', { a: '1' });
  repository('site/docs', site).commit('07', { b: '1' });
  await site.date(['a', 'docs/b']);
  expect(site.dates()).toEqual({ '/a': on('01'), '/docs/b': on('07') });
});

test('warns of a source without a date, but only for a listed page', async () => {
  const site = repository();
  site.write('site/draft', '');
  const records = [
    { url: '/draft', source: site.path('site/draft') },
    { url: '/typo', source: 'nowhere.md' },
    { url: '/old', source: 'gone.md', status: 'deleted' },
  ];
  const { findings } = await site.generate(records, { lastmod: 'git' });
  expect(findings[0].examples.map(({ message }) => /has not been committed|is not a file/.exec(message)[0])).toEqual([
    'has not been committed',
    'is not a file',
  ]);
  expect(findings).toMatchObject([{ check: 'record/no-git-date', count: 2 }]);
});

test('refuses to go on without a repository, without sources or without git', async () => {
  const shop = workshop({ 'a.md': '' });
  const run = (record, more) => shop.generate([record], { lastmod: 'git', ...more });
  await expect(run({ url: '/a', source: shop.path('a.md') })).rejects.toThrow('is in no git repository');
  await expect(run({ url: '/a' })).rejects.toThrow("needs to know each page's source file");
  await expect(run({ url: '/a' }, { sources: { '/*': 'x/*.md' } })).rejects.toThrow('found the source file of no page');
  await expect(run({ url: '/a' }, { sources: { '/*/a': 'x/*.md' } })).rejects.toThrow('a * only at its end');
  repository('.', shop).commit('01', { 'in.csv': `url,source\n${UK},a.md\n` });
  const { code, stderr } = await shop.cli(['generate', 'in.csv', '--lastmod', 'git', '--out', 'out'], {
    env: { PATH: '' },
  });
  expect([code, stderr]).toEqual([2, expect.stringContaining('needs the git program')]);
});

test('built pages find their sources by a mapping, and git beats their date of publication', async () => {
  const site = repository();
  site.commit('01', { 'pages/index.astro': '1', 'posts/_index.md': '1' });
  site.commit('02', { 'pages/café.md': '1', 'app/shop/page.js': '1', 'legal.txt': '1' });
  site.commit('03', { 'posts/a/index.md': '1', 'posts/b.md': '1' });
  const meta = (name) => `<meta property="article:${name}_time" content="2025-05-05">`;
  const heads = {
    'index.html': '',
    'café.html': '',
    'shop/index.html': '',
    'terms.html': '',
    'blog/index.html': '',
    'blog/a/index.html': meta('published'),
    'blog/b.html': meta('modified'),
  };
  for (const [name, head] of Object.entries(heads)) site.write(`dist/${name}`, htmlPage(name, head));
  const sources = {
    '/*': site.path('site/{pages/*.{astro,md},app/*/page.js}'),
    '/blog/*': site.path('site/posts/*.md'),
    '/terms': site.path('site/legal.txt'),
  };
  const options = { from: 'html', lastmod: 'git', sources, layout: 'flat' };
  expect(checksIn(await site.generate(site.path('dist'), options))).toEqual([]);
  expect(site.dates()).toEqual({
    '/': on('01'),
    '/caf%C3%A9.html': on('02'),
    '/shop/': on('02'),
    '/terms.html': on('02'),
    '/blog/': on('01'),
    '/blog/a/': on('03'),
    '/blog/b.html': '2025-05-05',
  });

  const conform = async () =>
    checksIn(await lint(site.out, { ...options, baseUrl: UK, now: NOW, catalog: site.path('dist') }));
  expect(await conform()).toEqual([]);
  site.commit('20', { 'legal.txt': '2' });
  expect(await conform()).toEqual(['catalog/mismatch']);
});
