import { describe, expect, it } from 'vitest';
import { SITE, url, urlset } from '../../src/checks/example.js';
import { exampleLine } from '../../src/report/findings.js';
import { render } from '../../src/report/text.js';
import { lint } from '../support/commands.js';
import { finding, resultOf, SHOP } from '../support/results.js';
import { sandbox } from '../support/sandbox.js';

const text = (fields, display = {}) => render(resultOf(fields), { color: false, columns: 100, ...display });
const lastLine = (fields) => text(fields).trimEnd().split('\n').at(-1);

function excerptLines(excerpt) {
  const examples = [{ message: 'Bad', sitemap: 'sitemap.xml', line: 7, column: 9, excerpt }];
  return text({ findings: [finding('url/fragment', { examples })] })
    .split('\n')
    .slice(1, 4);
}

describe('the text report', () => {
  it('points at the fault', () => {
    expect(excerptLines({ text: '\t<loc>/a#b</loc>', start: 8, length: 2 })).toEqual([
      '  sitemap.xml:7:9: Bad',
      '     7 │ <loc>/a#b</loc>',
      '       │        ^^',
    ]);
  });

  it('keeps the carets under the fault after wide and escaped characters', () => {
    expect(excerptLines({ text: '靴\x1b#b', start: 2, length: 2 }).slice(1)).toEqual([
      '     7 │ 靴\\u001b#b',
      '       │         ^^',
    ]);
  });

  it('fits a long line to the screen, with the fault in sight', () => {
    const [, source, carets] = excerptLines({ text: `${'a'.repeat(300)}#b${'c'.repeat(300)}`, start: 300, length: 2 });
    expect(source.length).toBeLessThanOrEqual(100);
    expect(source.indexOf('#b')).toBe(carets.indexOf('^^'));
  });

  it('folds ten thousand repeats into one block, errors first', () => {
    const causes = [
      { reason: 'have a query', template: `${SHOP}/*`, count: 10_000, urls: 10_000, example: finding('').examples[0] },
    ];
    const findings = [
      finding('a/mild', { severity: 'warning' }),
      finding('b/grave', { count: 10_000, urls: 10_000, causes }),
    ];
    expect(text({ findings, urls: 10_000 }).split('\n\n')[0]).toMatchInlineSnapshot(`
      "error[b/grave] All 10,000 URLs have a query
        sitemap.xml:3:11: https://www.shop.example/a
          It is wrong
        … and 9,999 more
        fix:     Mend it."
    `);
  });

  it('says what was not checked, naming a group that was skipped whole', () => {
    const skippedChecks = [
      { check: 'page/status', reason: 'no page was fetched' },
      { check: 'page/noindex', reason: 'no page was fetched' },
      { check: 'url/scope', reason: 'no page was fetched' },
      { check: 'url/absolute', reason: '3 were too long', partly: true },
    ];
    const report = text({ coverage: { skippedChecks, unreadSitemaps: [{ location: 'b.xml', reason: 'timed out' }] } });
    expect(report).toMatch(
      /Not checked +b\.xml: timed out\n +page\/\*, url\/scope: no page was fetched\n +url\/absolute \(in part\): 3 were/,
    );
  });

  it('ends with the verdict and the share of pages checked', () => {
    const audit = { command: 'audit', coverage: { pagesChecked: 1000, pagesUnchecked: 200 } };
    expect(lastLine(audit)).toBe('✔ Passed: no findings. 1,000 of 1,200 pages checked (83%).');
    expect(lastLine({ incomplete: ['The host is down.'] })).toBe(
      '? No verdict: no findings. 100 URLs read, no page checked.',
    );
    expect(lastLine({ findings: [finding('a/b', { severity: 'warning' })], maxWarnings: 0 })).toContain(
      '✖ Failed: 1 warning (over the 0 allowed)',
    );
    expect(lastLine({ ...audit, interrupted: true, incomplete: ['Interrupted.'] })).toContain('Interrupted: ');
  });

  it('uses colour only when asked to', () => {
    expect(text({}, { color: true })).toContain('\x1b[32m');
    expect(text({})).not.toContain('\x1b');
  });
});

describe('what a real run did not check', () => {
  async function notChecked(files, target) {
    const result = await lint(sandbox(files).path(target));
    const lines = render(result, { color: false, columns: 500, verbose: true })
      .split('Not checked')[1]
      .split(/\n(?! )/)[0];
    return { lines: lines.trim().split(/\n +/), skipped: result.coverage.skippedChecks.length };
  }

  it('is one line for one clean file', async () => {
    const { lines, skipped } = await notChecked({ 'a.xml': urlset(url(SITE)) }, 'a.xml');
    expect(lines).toEqual([expect.stringMatching(`^${skipped} checks that need the pages .*robots.txt.*--against`)]);
  });

  it('is one line when no sitemap was read', async () => {
    const { lines, skipped } = await notChecked({ 'site/index.html': '' }, 'site');
    expect(lines).toEqual([`${skipped} checks, because no sitemap was read`]);
  });
});

describe('examples', () => {
  const at = (line, message) => ({ message, url: `${SHOP}/p${line}`, sitemap: 's.xml', line });

  it('tells a repeat by its place alone, and makes room for a kind that the first examples lack', () => {
    const examples = [1, 2, 3].map((line) => at(line, `It redirects to ${SHOP}/p${line}/`));
    const causes = [
      { reason: 'redirect', count: 90, urls: 90, example: examples[0] },
      { reason: 'loop', count: 1, urls: 1, example: at(99, 'It loops') },
    ];
    const report = text({ findings: [finding('a/b', { count: 91, urls: 91, examples, causes })] });
    expect(report.split('\n').slice(1, 9)).toEqual([
      '  cause:   90 URLs redirect',
      '           1 URL loops',
      `  s.xml:1: ${SHOP}/p1`,
      `    It redirects to ${SHOP}/p1/`,
      `  s.xml:2: ${SHOP}/p2`,
      `  s.xml:99: ${SHOP}/p99`,
      '    It loops',
      '  … and 88 more',
    ]);
  });

  it('shows three, unless more are asked for', () => {
    const examples = Array.from({ length: 10 }, (_, n) => at(n + 1, 'It is wrong'));
    const findings = [finding('a/b', { count: 50, urls: 50, examples })];
    const shown = (display) => text({ findings }, display).match(/s\.xml:/g).length;
    expect([{}, { maxExamples: 1 }, { maxExamples: 7 }, { verbose: true }].map(shown)).toEqual([3, 1, 7, 10]);
    expect(text({ findings })).toContain('… and 47 more');
  });

  it('gives each a whole line when there is no URL to tell them apart', () => {
    const examples = ['a.xml', 'b.xml'].map((sitemap) => ({ message: 'Nothing names it', sitemap }));
    expect(text({ findings: [finding('a/b', { count: 2, urls: 0, examples })] })).toContain(
      '  a.xml: Nothing names it\n  b.xml: Nothing names it\n',
    );
  });

  it('puts the URL before the place in a live sitemap', () => {
    const examples = [1, 2].map((n) => ({ ...at(n, 'Bad'), sitemap: `${SHOP}/s.xml`, line: 3, column: 150_000 * n }));
    expect(text({ findings: [finding('a/b', { count: 2, urls: 2, examples })] })).toContain(
      `  ${SHOP}/p1 (s.xml:3:150000)\n    Bad\n  ${SHOP}/p2 (s.xml:3:300000)\n`,
    );
    expect(exampleLine(examples[0])).toBe(`${SHOP}/p1: Bad (${SHOP}/s.xml:3:150000)`);
  });
});
