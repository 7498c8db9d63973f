import { symlinkSync } from 'node:fs';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { fileUnder } from '../../src/site/folder-listing.js';
import { createFileFinder, isFile } from '../../src/sitemaps/discovery/folder-files.js';
import { sandbox } from '../support/sandbox.js';

test.skipIf(process.platform === 'win32')('a file found in a listing is the one that the disk would give', () => {
  const names = ['site/a.xml', 'site/sub/a.xml', 'site/%61.xml', 'site/a.xml?x', 'outside/a.xml', 'a.xml'];
  const box = sandbox(Object.fromEntries(names.map((name) => [name, ''])));
  symlinkSync(box.path('outside'), box.path('site/out'));
  symlinkSync(box.path('outside/a.xml'), box.path('site/out.xml'));
  symlinkSync(box.path('site/sub'), box.path('site/in'));
  const folder = box.path('site');
  const find = createFileFinder(folder);
  const name = fc.constantFrom('a.xml', 'sub', 'in', 'out', 'out.xml', '%61.xml', 'a.xml?x', '..', '.', '');
  const found = new Set();
  const agrees = fc.property(fc.array(name, { minLength: 1, maxLength: 3 }), (parts) => {
    const path = find(parts.join('/'));
    if (path === undefined) return;
    expect([path, isFile(path)]).toEqual([fileUnder(folder, parts.join('/')), true]);
    found.add(path.slice(folder.length));
  });
  fc.assert(agrees, { seed: 1, numRuns: 2000 });
  expect([...found].sort()).toEqual(['/a.xml', '/in/a.xml', '/sub/a.xml']);
});
