import { existsSync, readdirSync, statSync } from 'node:fs';
import { gzipSync } from 'node:zlib';
import { describe, expect, it } from 'vitest';
import { UsageError } from '../../src/model/errors.js';
import { FORMATS } from '../../src/report/formats.js';
import { Outputs } from '../../src/report/outputs.js';
import { requestsOf } from '../../src/report/requests.js';
import { resultOf } from '../support/results.js';
import { sandbox } from '../support/sandbox.js';

const occurrence = {
  check: 'url/fragment',
  severity: 'warning',
  message: 'Has "#", twice',
  url: 'https://a.example/é#',
};

const openOutputs = async (specs) => Outputs.open(requestsOf(specs));

describe('Outputs', () => {
  it.each([
    [['sarf'], 'Did you mean "sarif"?'],
    [['json='], 'lacks a path'],
    [['json', 'text'], 'cannot share standard output'],
    [['json=r', 'csv=./r'], 'Two formats would be written to'],
  ])('refuses %j', async (specs, message) => {
    await expect(openOutputs(specs)).rejects.toThrow(message);
  });

  it('refuses a path that cannot be written, before the run', async () => {
    const { path } = sandbox({ 'file/in': '' });
    await expect(openOutputs([`json=${path('file')}`])).rejects.toThrow('it is a folder');
    await expect(openOutputs([`json=${path('file/in/r.json')}`])).rejects.toThrow(UsageError);
  });

  it.each([
    ['sitemap', '\ufeff<?xml version="1.0"?>\n<!-- a -> b -->\n<s:urlset>'],
    ['sitemap', '<sitemapindex>'],
    ['sitemap', 'https://www.shop.example/\n'],
    ['sitemap', gzipSync('<urlset/>')],
    ['baseline', '{\n  "version": 1,\n  "accepted": []}'],
  ])('does not write over a %s (%#)', async (kind, content) => {
    await expect(openOutputs([`junit=${sandbox({ file: content }).path('file')}`])).rejects.toThrow(
      `replace a ${kind}`,
    );
  });

  it.each([
    ['_redirects', '# Redirects by sitemapctl, for Netlify\n/a /b 301', true],
    ['.htaccess', 'Options -Indexes', true],
    ['site.conf', 'server {\n  listen 80;\n}', true],
    ['_redirects', '\n', false],
    ['rules.txt', '# Redirects by sitemapctl, for Netlify\n/a /b 301', false],
    ['rules.json', '{"redirects":[\n]}', false],
  ])('writes rules over %s only if no host may be using it (%#)', async (name, content, isRefused) => {
    const opening = openOutputs([`redirect-rules=${sandbox({ [name]: content }).path(name)}`]);
    expect(await opening.then(String, ({ message }) => message).then((text) => text.includes("a host's rules"))).toBe(
      isRefused,
    );
  });

  it('writes over its own earlier reports', async () => {
    const { path, read } = sandbox();
    for (const reason of ['first run', 'second run']) {
      const outputs = await openOutputs(Object.keys(FORMATS).map((name) => `${name}=${path(name)}`));
      await outputs.finish(resultOf({ incomplete: [reason] }));
    }
    expect(read('junit')).toContain('second run');
  });

  it('leaves earlier reports alone, and makes no new one, when the run does not start', async () => {
    const { path, read } = sandbox({ 'r.json': 'earlier', 'r.csv': 'earlier' });
    const outputs = await openOutputs([`json=${path('r.json')}`, `csv=${path('r.csv')}`, `html=${path('r.html')}`]);
    outputs.discard();
    expect([read('r.json'), read('r.csv'), existsSync(path('r.html'))]).toEqual(['earlier', 'earlier', false]);
  });

  it('asks for every occurrence only for a streaming format', async () => {
    expect((await openOutputs(['json'])).startRows({})).toBeUndefined();
  });

  it('writes rows to a draft while the run goes on, in a folder that it makes', async () => {
    const { path, read } = sandbox();
    const outputs = await openOutputs([`csv=${path('new/a=b.csv')}`, `text=${path('r.txt')}`]);
    const rows = outputs.startRows({});
    for (let n = 0; n < 5000; n++) rows.occurrence(occurrence);
    const [draft, ...others] = readdirSync(path('new'));
    expect([draft, others]).toEqual([expect.stringMatching(/^\.a=b\.csv\..*\.tmp$/), []]);
    expect(statSync(path(`new/${draft}`)).size).toBeGreaterThan(200_000);
    await outputs.finish(resultOf());
    const lines = read('new/a=b.csv').split('\n');
    expect(lines).toHaveLength(5002);
    expect(lines.slice(0, 2)).toEqual([
      '\ufeffcheck,severity,url,subject,sitemap,line,column,locale,reason,message',
      'url/fragment,warning,https://a.example/é#,,,,,,,"Has ""#"", twice"',
    ]);
  });
});
