import { test } from 'vitest';
import { staticSite } from '../../examples/demo/static-site.js';
import { serve } from '../support/server.js';
import { guide, hasShell } from './guide.js';

test.runIf(hasShell)('docs/getting-started.md can be followed from an empty folder', async () => {
  const reader = guide('docs/getting-started.md');
  await reader.until('live site');
  reader.sites['https://www.shop.example'] = await serve({ '*': staticSite(reader.box.path(reader.here('site'))) });
  await reader.finish();
});
