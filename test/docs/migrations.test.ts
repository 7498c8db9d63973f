import { expect, test } from 'vitest';
import { staticSite } from '../../examples/demo/static-site.js';
import { serve } from '../support/server.js';
import { HAS_SHELL } from '../support/system.js';
import { guide } from './guide.js';

test.runIf(HAS_SHELL)('docs/migrations.md can be followed from an empty folder', { timeout: 120_000 }, async () => {
  const reader = guide('docs/migrations.md');
  const putLive = async (folder: string) => {
    reader.sites['https://www.shop.example'] = await serve({ '*': staticSite(reader.box.path(reader.here(folder))) });
  };
  await reader.until('Decide the rest');
  expect(reader.box.read(reader.here('redirects.csv'))).toContain('/blog/repairs/,404,0,,dead,');
  await reader.until('Before the move');
  await putLive('old');
  await reader.until('After the move');
  // This server does not read _redirects, so it is a move that has none yet.
  await putLive('new');
  await reader.finish();
  expect(reader.box.read(reader.here('rules.txt'))).toContain('/journal/how-to-wind-a-watch/ 301');
});
