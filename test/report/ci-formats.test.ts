import { marked } from 'marked';
import { afterEach, describe, expect, it, vi } from 'vitest';
import { render as github } from '../../src/report/github.js';
import { render as junit } from '../../src/report/junit.js';
import { render as markdown } from '../../src/report/markdown.js';
import { render as sarif } from '../../src/report/sarif.js';
import { finding, resultOf, SHOP } from '../support/results.js';

const at = (sitemap, line = 3) => ({ message: 'Bad', url: `${SHOP}/${line}`, sitemap, line, column: 11 });
const twice = (check, sitemap = 'sitemap.xml') =>
  finding(check, { count: 2, urls: 2, examples: [at(sitemap), at(sitemap, 4)] });

afterEach(() => vi.unstubAllEnvs());

describe('github', () => {
  it('gives every finding one annotation before any gets a second', () => {
    const lines = github(resultOf({ findings: [twice('a/one'), twice('b/two')] })).split('\n');
    expect(lines.slice(0, 4).map((line) => /line=(\d).*title=(\w)/.exec(line).slice(1).join(''))).toEqual([
      '3a',
      '3b',
      '4a',
      '4b',
    ]);
  });

  it('names files from the root of the checkout, and a remote sitemap in the message', () => {
    vi.stubEnv('GITHUB_WORKSPACE', '/checkout');
    expect(github(resultOf({ findings: [twice('a/b', '/checkout/web/a,b.xml')] }))).toContain(
      '::error file=web/a%2Cb.xml,line=3,col=11,',
    );
    expect(github(resultOf({ findings: [twice('a/b', `${SHOP}/s.xml`)] }))).toMatch(
      /^::error title=[^:]*::https:\S+\/3: Bad \(https:\S+s\.xml:3:11\)/,
    );
  });

  it('shows an incomplete run as an error', () => {
    expect(github(resultOf({ incomplete: ['The host is down.'] }))).toMatch(/^::error .*::The host is down\.$/m);
  });
});

describe('sarif', () => {
  const runOf = (fields) => JSON.parse(sarif(resultOf(fields))).runs[0];

  it('has one rule for a check that is found at two severities', () => {
    const { tool, results } = runOf({
      findings: [finding('a/b'), finding('c/d'), finding('a/b', { severity: 'info' })],
    });
    expect(results.map(({ ruleIndex, level }) => [tool.driver.rules[ruleIndex].id, level])).toEqual([
      ['a/b', 'error'],
      ['c/d', 'error'],
      ['a/b', 'note'],
    ]);
  });

  it('gives every result a location that is a URI', () => {
    const findings = [twice('a/b', 'my maps/#1.xml'), finding('c/d', { examples: [{ message: 'Gone' }] })];
    const uris = runOf({ findings }).results.map(({ locations }) => locations[0].physicalLocation.artifactLocation.uri);
    expect(uris).toEqual(['my%20maps/%231.xml', 'my%20maps/%231.xml', 'sitemap.xml']);
  });

  it('has no http(s) location, and names a remote sitemap in the message', () => {
    const findings = [twice('a/b', 'https://shop.example:8443/maps/a.xml?page=2')];
    const [{ locations, message }] = runOf({ findings }).results;
    expect(locations[0].physicalLocation.artifactLocation.uri).toBe('shop.example%3A8443/maps/a.xml%3Fpage%3D2');
    expect(message.text).toContain('(sitemap: https://shop.example:8443/maps/a.xml?page=2)');
  });

  it('puts a fault on the target when no sitemap was found', () => {
    const findings = [finding('a/b', { examples: [{ message: 'None' }] })];
    const [{ locations }] = runOf({ findings, sitemaps: [], targets: ['https://shop.example/'] }).results;
    expect(locations[0].physicalLocation.artifactLocation.uri).toBe('shop.example');
  });

  it('gives GitHub a fingerprint for each result, also for two that are alike', () => {
    const findings = [finding('a/b', { examples: [at('a.xml'), { ...at('a.xml'), line: 9 }] })];
    const [first, second] = runOf({ findings }).results.map(({ partialFingerprints }) => partialFingerprints);
    const start = first['sitemapctl/v1'].slice(0, 16);
    expect([first.primaryLocationLineHash, second.primaryLocationLineHash]).toEqual([`${start}:1`, `${start}:2`]);
  });

  it("gives an example's own remedy", () => {
    const examples = [{ ...at('a.xml'), remedy: 'Mend the header.' }];
    const { tool, results } = runOf({ findings: [finding('a/b', { count: 1, examples, causes: [] })] });
    expect(results[0].message.text).toBe(`${SHOP}/3: Bad. Mend the header.`);
    expect(tool.driver.rules[0].help.text).toBe('Mend the header.');
  });

  it('keeps a fingerprint when the entry moves', () => {
    const fingerprint = (example) =>
      runOf({ findings: [finding('a/b', { examples: [example] })] }).results[0].partialFingerprints;
    expect(fingerprint({ ...at('b.xml'), line: 90 })).toEqual(fingerprint(at('a.xml')));
    expect(fingerprint(at('a.xml', 4))).not.toEqual(fingerprint(at('a.xml')));
  });

  it('does not call an incomplete run successful', () => {
    expect(runOf({ incomplete: ['Down.'] }).invocations[0].executionSuccessful).toBe(false);
  });
});

describe('junit', () => {
  const warning = finding('a/b', { severity: 'warning' });

  it('fails exactly when the run does', () => {
    expect(junit(resultOf({ findings: [warning] }))).toContain('failures="0" errors="0"');
    expect(junit(resultOf({ findings: [warning], maxWarnings: 0 }))).toContain('failures="1" errors="0"');
    expect(junit(resultOf({ findings: [finding('a/b'), warning] }))).toContain('failures="1" errors="0"');
    expect(junit(resultOf({ incomplete: ['Down.'] }))).toContain('failures="0" errors="1"');
  });

  it('shows a check without evidence as skipped', () => {
    const coverage = { skippedChecks: [{ check: 'page/status', reason: 'offline' }] };
    expect(junit(resultOf({ coverage }))).toContain('name="page/status"><skipped message="offline">');
  });
});

describe('markdown', () => {
  it('shows a URL as it is spelled', () => {
    const examples = [{ message: 'Bad', url: `${SHOP}/a_b_c/*?x=1&y=2` }];
    expect(marked.parse(markdown(resultOf({ findings: [finding('a/b', { examples })] })))).toContain(
      `<code>${SHOP}/a_b_c/*?x=1&amp;y=2</code>`,
    );
  });

  it('fits a job summary however many examples there are', () => {
    const examples = Array.from({ length: 5000 }, () => ({ message: 'word '.repeat(500), url: `${SHOP}/a` }));
    const findings = Array.from({ length: 60 }, (_, n) => finding(`a/${n}`, { count: 5000, examples }));
    expect(markdown(resultOf({ findings })).length).toBeLessThan(2 ** 20);
  });
});
