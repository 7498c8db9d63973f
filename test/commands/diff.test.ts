import { describe, expect, it } from 'vitest';
import { SITE, url, urlset } from '../../src/checks/example.js';
import { sandbox } from '../support/sandbox.js';
import { serve } from '../support/server.js';

const dated = (path, day) => url(SITE + path, `<lastmod>2026-01-0${day}</lastmod>`);
const HELP = Array.from({ length: 30 }, (_, n) => url(`${SITE}help/${n}`));
const files = {
  'old.xml': urlset(dated('same', 1), dated('edited', 1), dated('gone', 1)),
  'new.xml': urlset(dated('same', 1), dated('edited', 2), dated('new?x=1', 2)),
  'help.xml': urlset(...HELP),
};

describe('diff', () => {
  it('shows the changes, and runs no other check', async () => {
    const { code, stdout } = await sandbox(files).cli(['diff', 'old.xml', 'new.xml']);
    expect(stdout.split('\n').slice(0, 3)).toEqual([
      `- ${SITE}gone`,
      `+ ${SITE}new?x=1`,
      `~ ${SITE}edited 2026-01-01 → 2026-01-02`,
    ]);
    expect(stdout).not.toContain('url/');
    expect(code).toBe(0);
  });

  it('streams every changed URL, and fails on a drop', async () => {
    const { code, stdout } = await sandbox(files).cli(['diff', 'help.xml', 'new.xml', '--format', 'ndjson']);
    const rows = stdout
      .trimEnd()
      .split('\n')
      .map((line) => JSON.parse(line));
    expect(rows.filter(({ change }) => change === 'removed')).toHaveLength(30);
    expect([rows.at(-1).check, code]).toEqual(['change/url-drop', 1]);
  });

  it.each([
    ['old', (missing) => [missing, 'new.xml']],
    ['new', (missing) => ['old.xml', missing]],
  ])('has no verdict when the %s target answers 404', async (_, targets) => {
    const { url: site } = await serve();
    const { code, stdout } = await sandbox(files).cli(['diff', ...targets(`${site}sitemap.xml`)]);
    expect([code, stdout]).toEqual([2, expect.stringContaining('No verdict')]);
  });
});
