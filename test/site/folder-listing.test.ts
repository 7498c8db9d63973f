import { existsSync, readFileSync } from 'node:fs';
import { expect, test, vi } from 'vitest';
import { FolderListing } from '../../src/site/folder-listing.js';
import { FolderSite } from '../../src/site/folder-site.js';
import { sandbox } from '../support/sandbox.js';
import { UK } from '../support/shop.js';

// A disk that ignores case, as those of macOS and Windows do: below `dist`, any spelling leads to the lower-case name.
vi.mock('node:fs', async (load) => {
  const fs = await load();
  const anyCase =
    (call) =>
    (path, ...rest) =>
      call(typeof path === 'string' ? path.replace(/[/\\]dist[/\\].*/, (below) => below.toLowerCase()) : path, ...rest);
  const names = ['accessSync', 'existsSync', 'lstatSync', 'openSync', 'readdirSync', 'readFileSync', 'statSync'];
  return {
    ...fs,
    ...Object.fromEntries(names.map((name) => [name, anyCase(fs[name])])),
    realpathSync: Object.assign(anyCase(fs.realpathSync), { native: anyCase(fs.realpathSync.native) }),
  };
});

test('letter case counts where the disk ignores it', () => {
  const { path } = sandbox({ 'dist/about/index.html': 'About us' });
  expect([existsSync(path('dist/About')), readFileSync(path('dist/About/Index.html'), 'utf8')]).toEqual([
    true,
    'About us',
  ]);

  const files = new FolderListing(path('dist')).at('/');
  const file = path('dist/about/index.html');
  const spellings = ['/about/index.html', '/About/index.html', '/about/Index.html'];
  expect(spellings.map((spelling) => files.find(spelling))).toEqual([file, undefined, undefined]);
  expect([files.list('/about/'), files.list('/About/')]).toEqual([['index.html'], undefined]);
  expect(files.findInAnyCase('/About/Index.html')).toBe(file);

  const site = FolderSite.plain(path('dist'));
  expect(['about/', 'About/'].map((spelling) => site.get(UK + spelling, UK, 100).status)).toEqual([200, 404]);
});
