import { expect, test } from 'vitest';
import { staticSite } from '../../examples/demo/static-site.js';
import { serve } from '../support/server.js';
import { HAS_SHELL } from '../support/system.js';
import { blocksOf } from './blocks.js';
import { guide } from './guide.js';

const PAGE = 'docs/getting-started.md';

test.runIf(HAS_SHELL)(`${PAGE} can be followed from an empty folder`, async () => {
  const reader = guide(PAGE);
  await reader.until('Read a finding');
  const finding = blocksOf(PAGE).find(({ language }) => language === 'text');
  expect((await reader.run('npx sitemapctl audit site')).output).toContain(finding.body);

  await reader.until('live site');
  const live = await serve({ '*': staticSite(reader.box.path(reader.here('site'))) });
  reader.sites['https://www.shop.example'] = live;
  await reader.finish();
  expect(live.requests.map(({ path }) => path)).toContain('/journal/straps');
  expect(reader.box.read(reader.here('audit.html'))).toMatch(/^<!doctype html>/i);
});
