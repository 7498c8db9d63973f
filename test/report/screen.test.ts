import { describe, expect, it } from 'vitest';
import { SITE, url, urlset } from '../../src/checks/example.js';
import { rows } from '../../src/report/compact.js';
import { render } from '../../src/report/text.js';
import { finding, resultOf, SHOP } from '../support/results.js';
import { sandbox } from '../support/sandbox.js';

const text = (fields, display = {}) => render(resultOf(fields), { color: false, columns: 80, ...display });
/** What is left on a terminal of 80 by 24, above the prompt. */
const lastScreen = (report) =>
  report
    .trimEnd()
    .split('\n')
    .flatMap((line) => line.match(/.{1,80}/g) ?? '')
    .slice(-23)
    .join('\n');

function fault(check, section, urls, { reason = 'answer 404', ...fields } = {}) {
  const examples = [1, 2, 3].map((line) => ({
    message: 'Bad',
    url: `${SHOP}/${section}/${line}`,
    sitemap: 's.xml',
    line,
  }));
  const causes = [{ reason, template: `${SHOP}/${section}/*`, count: urls, urls, example: examples[0] }];
  return finding(check, { count: urls, urls, examples, causes, ...fields });
}
const faults = (count, fields) => Array.from({ length: count }, (_, n) => fault(`a/c${n}`, `s${n}`, 90 - n, fields));

describe('the last screen', () => {
  it('ranks the causes above the verdict, and leaves notices out of that', () => {
    const findings = [
      fault('a/mild', 'blog', 80, { severity: 'warning' }),
      ...faults(2),
      fault('a/note', 'x', 99, { severity: 'info' }),
    ];
    expect(text({ findings }).split('\n\n').slice(-2).join('\n')).toMatchInlineSnapshot(`
      "Causes, worst first
        error   90 URLs under /s0/* answer 404 [a/c0]
        error   89 URLs under /s1/* answer 404 [a/c1]
        warning 80 URLs under /blog/* answer 404 [a/mild]
      ✖ Failed: 179 errors, 80 warnings, 99 notices. 100 URLs read, no page checked.
      "
    `);
  });

  it.each([80, 120])('holds fifteen long causes that were laid out for %i columns', (columns) => {
    const reason = `redirect ${'a very long way '.repeat(6)}`;
    const screen = lastScreen(text({ findings: faults(15, { reason }) }, { columns }));
    expect(screen.match(/\[a\/c\d+]/g)).toHaveLength(15);
    expect(screen).toMatch(/Causes, worst first[^]*✖ Failed/);
  });

  it('counts the causes that it has no room for', () => {
    expect(lastScreen(text({ findings: faults(30) }))).toMatch(
      /^Causes[^]*\[a\/c18]\n {2}… and 11 more causes, above\n\n✖/,
    );
  });

  it('keeps what a pass rests on, and why there is no verdict, however many warnings there are', () => {
    const run = { findings: faults(30, { severity: 'warning' }), notes: ['dist answers as Netlify does.'] };
    expect(lastScreen(text(run))).toMatch(/Causes[^]*as Netlify does[^]*✔ Passed/);
    expect(lastScreen(text({ ...run, incomplete: ['The host is down.'] }))).toMatch(
      /Causes[^]*host is down[^]*No verdict/,
    );
  });

  it('does not repeat the causes of a report that fits', () => {
    expect(text({ findings: faults(1) })).not.toContain('Causes');
  });
});

describe('a run without faults', () => {
  const run = {
    command: 'audit',
    findings: [fault('a/note', 'x', 40, { severity: 'info' })],
    notes: ['dist answers as Netlify does.'],
    pages: {
      sample: { size: 40, seed: 1 },
      unchecked: [{ code: 'not-sampled', reason: 'it was not drawn', count: 60 }],
    },
    coverage: {
      pagesChecked: 40,
      pagesUnchecked: 60,
      skippedChecks: [{ check: 'media/status', reason: 'media were not fetched', notGiven: 'media' }],
    },
  };

  it('says what the pass rests on, and not which flags were not given', () => {
    expect(text(run)).toMatchInlineSnapshot(`
      "info[a/note] Title of a/note (40 URLs)

      Note         dist answers as Netlify does.
      Checked      1 sitemap with 100 entries, for https://www.shop.example/
                   40 pages, from a sample of 40 (seed 1)
      Not checked  60 pages, each because it was not drawn

      ✔ Passed: 40 notices. 40 of 100 pages checked (40%). --verbose tells more.
      "
    `);
  });

  it('tells the rest with verbose', () => {
    expect(text(run, { verbose: true })).toMatch(/s\.xml:1[^]*fix: +Mend it[^]*1 check that needs --media/);
  });
});

describe('a setting', () => {
  const setting = {
    cause: 'slash',
    generator: 'Astro',
    title: 'URLs are listed without their slash',
    remedy: "Set trailingSlash to 'always'.",
    file: 'astro.config.mjs',
    line: 6,
    explains: ['page/redirect', 'page/canonical'].map((check) => ({ check, reason: 'lack a slash' })),
  };
  const findings = [
    fault('page/redirect', 'a', 90, { reason: 'lack a slash' }),
    fault('page/canonical', 'a', 80, { reason: 'lack a slash', severity: 'warning' }),
    ...faults(2),
  ];

  it('leads its block, with its place and remedy, and the other findings under it', () => {
    const report = text({ findings, settings: [setting] });
    expect(
      report
        .split('\n\n')
        .filter((block) => block.includes('astro'))
        .join('\n\n'),
    ).toMatchInlineSnapshot(`
      "error[page/redirect] URLs are listed without their slash (90 URLs)
        cause:   90 URLs under /a/* lack a slash
        s.xml:1: https://www.shop.example/a/1
          Bad
        s.xml:2: https://www.shop.example/a/2
        s.xml:3: https://www.shop.example/a/3
        … and 87 more
        effect:  page/canonical: 80 URLs lack a slash
        fix:     astro.config.mjs:6 (Astro): Set trailingSlash to 'always'.

      Causes, worst first
        error   astro.config.mjs:6: URLs are listed without their slash (90 URLs)
                [page/redirect]
                fix: Set trailingSlash to 'always'.
        error   90 URLs under /s0/* answer 404 [a/c0]
        error   89 URLs under /s1/* answer 404 [a/c1]"
    `);
    expect(report).not.toContain('warning[page/canonical]');
  });

  it.each([
    [0, 0],
    [10_001, 10_003],
  ])('has a compact line before those that it explains, unless %i others came first', (others, at) => {
    const { finding: row, footer } = rows({});
    const found = (check, reason) => row({ check, reason, severity: 'error', message: 'Bad', sitemap: 's.xml' });
    const before = Array.from({ length: others }, () => found('a/c1')).join('');
    const result = resultOf({ findings, settings: [setting] });
    const lines = (before + found('a/c0') + found('page/redirect', 'lack a slash') + footer(result)).split('\n');
    expect(lines).toHaveLength(others + 4);
    expect(lines[at]).toBe(
      "astro.config.mjs:6:1: error: URLs are listed without their slash (page/redirect, page/canonical). Astro: Set trailingSlash to 'always'. [setting/slash]",
    );
    expect(lines[at === 0 ? 1 : at - 1]).toBe('s.xml:1:1: error: Bad [page/redirect]');
  });
});

it('compact gives every line a place: the file that people edit, else the URL, else the folder', () => {
  const { finding: row, footer } = rows({});
  for (const place of [{ url: `${SHOP}/a` }, { url: `${SHOP}/b` }, { sitemap: 'dist/s.xml', line: 4 }, {}])
    row({ check: 'a/b', severity: 'info', message: 'Two\nlines', ...place });
  const sources = { [`${SHOP}/a`]: 'src/pages/a.md', 'dist/s.xml': 'public/s.xml' };
  expect(footer(resultOf({ sources })).split('\n')).toEqual([
    `src/pages/a.md:1:1: info: ${SHOP}/a: Two\\nlines [a/b]`,
    `${SHOP}/b:1:1: info: Two\\nlines [a/b]`,
    'public/s.xml:4:1: info: Two\\nlines [a/b]',
    '.:1:1: info: Two\\nlines [a/b]',
    '',
  ]);
});

describe('on the command line', () => {
  const dated = (n) => url(`${SITE}a${n}`, '<lastmod>soon</lastmod>');
  const files = { 's.xml': urlset(...Array.from({ length: 12 }, (_, n) => dated(n)), url(`${SITE}b#top`)) };

  it('compact has a line for every occurrence, and with --quiet for every error', async () => {
    const { cli } = sandbox(files);
    const all = await cli(['lint', 's.xml', '--format', 'compact']);
    const lines = all.stdout.trimEnd().split('\n');
    expect([all.code, all.stderr]).toEqual([1, '']);
    for (const line of lines) expect(line).toMatch(/^s\.xml:\d+:\d+: (error|warning|info): .+ \[[a-z-]+\/[a-z-]+]$/);
    const errors = lines.filter((line) => line.includes(': error: '));
    expect([errors.length, all.stdout]).toEqual([12, expect.stringContaining('[url/fragment]')]);
    expect((await cli(['lint', 's.xml', '--format', 'compact', '--quiet'])).stdout).toBe(`${errors.join('\n')}\n`);
  });

  it('compact has no line for what is fixed since an earlier run', async () => {
    const { cli, write } = sandbox(files);
    await cli(['lint', 's.xml', '--format', 'sqlite=run.db']);
    write('s.xml', files['s.xml'].replace('soon', '2020-01-01'));
    const { stdout } = await cli(['lint', 's.xml', '--since', 'run.db', '--format', 'compact', '--quiet']);
    expect(stdout.match(/lastmod\/invalid/g)).toHaveLength(11);
  });

  it('--quiet and compact still say why there is no verdict', async () => {
    const { cli } = sandbox({ 's.xml': urlset(url(SITE)) });
    const quiet = await cli(['audit', 's.xml', '--quiet']);
    expect(quiet).toMatchObject({ code: 2, stdout: expect.stringMatching(/^Incomplete +No listed URL belongs/) });
    const compact = await cli(['audit', 's.xml', '--quiet', '--format', 'compact']);
    expect(compact).toEqual({ code: 2, stdout: '', stderr: expect.stringContaining('No listed URL belongs') });
  });

  it('a flag beats its opposite in the config, and a saved result heeds them too', async () => {
    const { cli } = sandbox({ ...files, 'sitemapctl.config.json': '{"verbose": true}' });
    const quiet = await cli(['lint', 's.xml', '--quiet', '--format', 'json=r.json']);
    expect(quiet.stdout).toContain('lastmod/invalid');
    expect(quiet.stdout).not.toContain('url/fragment');
    expect((await cli(['report', 'r.json', '--quiet'])).stdout).toBe(quiet.stdout);
    expect((await cli(['report', 'r.json', '--max-examples', '5'])).stdout).toMatch(/… and 7 more[^]*url\/fragment/);
    expect((await cli(['lint', 's.xml', '--quiet', '--verbose'])).stderr).toContain(
      'Give --verbose or --quiet, not both.',
    );
  });
});
