import { expect, test } from 'vitest';
import { parse } from 'yaml';
import { staticSite } from '../../examples/demo/static-site.js';
import { serve } from '../support/server.js';
import { HAS_SHELL } from '../support/system.js';
import { guide } from './guide.js';

test.runIf(HAS_SHELL)(
  'docs/ci.md can be followed from an empty folder, and its workflow guards a live site',
  async () => {
    const { box, env, sites, here, run, finish } = guide('docs/ci.md');
    await finish();
    const gate = parse(box.read(here('.github/workflows/sitemaps.yml'))).jobs.sitemaps.steps.at(-1).run;
    const live = await serve({ '*': staticSite(box.path(here('live'))) });
    sites['https://www.shop.example'] = live;
    env.GITHUB_STEP_SUMMARY = box.path('summary.md');

    expect(await run(gate)).toEqual({ code: 1, output: expect.stringMatching(/^::error .*change\/url-drop/m) });
    expect(box.read('summary.md')).toContain('change/url-drop');

    await run('cp live/sitemap.xml dist/');
    expect(await run(gate)).toMatchObject({ code: 0 });

    live.routes['*'] = { status: 404 };
    expect(await run(gate)).toEqual({ code: 0, output: expect.stringContaining('first deploy') });

    live.routes['*'] = { status: 401 };
    expect(await run(gate)).toEqual({ code: 2, output: expect.stringContaining('No verdict') });
  },
);
