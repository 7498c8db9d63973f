import { describe, expect, test } from 'vitest';
import { EXAMPLE_NOW, SITE } from '../../src/checks/example.js';
import { allChecks } from '../../src/checks/registry.js';
import { CHROMIUM } from '../support/browser.js';
import { audit, lint } from '../support/commands.js';
import { counts } from '../support/findings.js';
import { sandbox } from '../support/sandbox.js';
import { serve } from '../support/server.js';

async function run({ files, command = 'lint', options = {} }) {
  const box = sandbox({ 'site/.keep': '' });
  const routes = {};
  for (const [name, file] of Object.entries(files)) {
    const content = file.make?.() ?? file;
    if (!file.status) box.write(`site/${name}`, content);
    const earlier = file.atFirst ? [{ status: file.atFirst }] : [];
    routes[`/${name}`] = () => earlier.shift() ?? content;
    if (/(^|\/)index\.html$/.test(name)) routes[`/${name.slice(0, -'index.html'.length)}`] ??= content;
    else if (name.endsWith('.html')) routes[`/${name.slice(0, -'.html'.length)}`] ??= content;
  }
  const settings = { now: EXAMPLE_NOW, browser: CHROMIUM, ...options };
  for (const key of ['against', 'catalog', 'redirects'])
    if (settings[key]) settings[key] = box.path(`site/${settings[key]}`);
  for (const key of ['searchConsole', 'logs']) settings[key] &&= settings[key].map((path) => box.path(`site/${path}`));
  if (Object.values(files).some((file) => file.status)) {
    return audit(SITE, { ...settings, map: { [SITE]: (await serve(routes)).url } });
  }
  const result = await (command === 'audit' ? audit : lint)(box.path('site'), settings);
  return JSON.parse(box.shorten(JSON.stringify(result)));
}

describe.each(allChecks.filter(({ failing }) => CHROMIUM ?? !failing.options?.render))(
  '$id',
  ({ id, failing, passing, severity }) => {
    test('fires on its failing example, as often and where it should, and no other error does', async () => {
      const result = await run(failing);
      expect(counts(result, severity)).toHaveProperty([id]);
      expect(Object.keys(counts(result, 'error')).filter((other) => other !== id)).toEqual([]);
      const { count, examples } = result.findings.find(({ check }) => check === id);
      const placed = examples.map(({ sitemap, line, column, message }) => {
        return `${[sitemap, line, column].filter(Boolean).join(':') || 'no file'} ${message}`;
      });
      expect([`${count}×`, ...placed].join(' | ')).toMatchSnapshot();
    });

    test('runs and is silent on its passing example', async () => {
      const result = await run(passing);
      expect(counts(result)).not.toHaveProperty([id]);
      expect(counts(result, 'error')).toEqual({});
      expect(result.coverage.checksRun).toContain(id);
    });
  },
);

test('ids are unique', () => {
  expect(new Set(allChecks.map(({ id }) => id)).size).toBe(allChecks.length);
});
