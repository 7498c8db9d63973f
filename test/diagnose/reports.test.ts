import { describe, expect, it } from 'vitest';
import { url, urlset } from '../../src/checks/example.js';
import { mergeResults } from '../../src/results/merge.js';
import { astroProject, builtFiles, NOINDEX, PAGES, settingsOf, withoutSlashes } from '../support/built-project.js';
import { audit } from '../support/commands.js';
import { sandbox } from '../support/sandbox.js';
import { numbered, UK } from '../support/shop.js';

const SAMPLE = ['audit', 'dist', '--base-url', UK];
const formats = (...names) => names.flatMap((name) => ['--format', `${name}=report.${name}`]);
const placesOf = (github) => github.match(/(?<=^::(?:error|warning) ).*?(?=,?title=)/gm);
const resultsOf = (sarif) => JSON.parse(sarif).runs[0].results.filter(({ level }) => level !== 'note');
const whereIs = ({ physicalLocation: { artifactLocation, region } }) => `${artifactLocation.uri}:${region.startLine}`;

describe('a setting that explains several checks', () => {
  it('takes the place of their remedies in every format, and leaves their counts', async () => {
    const box = astroProject({ base: 'https://example.com/' });
    const names = ['text', 'markdown', 'github', 'sarif', 'junit', 'html'];
    await box.cli([...SAMPLE, ...formats(...names, 'json')]);
    const { findings, totals } = JSON.parse(box.read('report.json'));
    const usual = findings.map(({ examples: [{ remedy }] }) => remedy.slice(0, 15));
    expect([usual.length, totals.errors, totals.warnings]).toEqual([3, 5, 6]);
    for (const name of names) {
      const report = box.read(`report.${name}`);
      expect(report, name).toContain('astro.config.mjs:4');
      expect(report, name).toContain('is still the sample');
      expect(report, name).toContain('url/placeholder');
      expect(
        usual.filter((start) => report.includes(start)),
        name,
      ).toEqual([]);
    }
    expect(placesOf(box.read('report.github')).filter(Boolean)).toEqual(['file=astro.config.mjs,line=4']);
    const [only, ...others] = resultsOf(box.read('report.sarif'));
    expect([only.locations.map(whereIs), only.relatedLocations.map(whereIs), others]).toEqual([
      ['astro.config.mjs:4'],
      ['dist/sitemap.xml:3'],
      [],
    ]);
  });

  it('leaves another fault of the same check its own place and remedy', async () => {
    const stub = '<meta http-equiv="refresh" content="0; url=/a/">';
    const box = astroProject({
      pages: [...PAGES, 'old/'],
      listed: [...withoutSlashes(), url(`${UK}old/`)],
      heads: { 'old/': stub },
    });
    const { stdout } = await box.cli(['audit', 'dist', '--format', 'github']);
    expect(placesOf(stdout)).toEqual([
      'file=astro.config.mjs,line=5',
      expect.stringContaining('file=dist/sitemap.xml,line=8'),
    ]);
    expect(stdout).toMatch(/Fix: astro\.config\.mjs:5 \(Astro\).*%0AFix: \w/);
  });
});

describe('an annotation without a setting', () => {
  const hidden = { heads: { 'b/': NOINDEX } };

  it.each([
    ["the generator's routing", () => astroProject(hidden, { 'src/pages/b.md': '' }), [], 'src/pages/b.md'],
    ['sources', () => sandbox({ ...builtFiles(hidden), 'text/b.md': '' }), ['--sources', '/*=text/*.md'], 'text/b.md'],
  ])('stands on the source that %s finds', async (_, make, flags, file) => {
    const box = make();
    await box.cli(['audit', 'dist', ...flags, ...formats('github', 'sarif')]);
    expect(placesOf(box.read('report.github'))).toEqual([`file=${file}`]);
    expect(resultsOf(box.read('report.sarif')).flatMap(({ locations }) => locations.map(whereIs))).toEqual([
      `${file}:1`,
    ]);
  });

  it('stands on the line of a sitemap that is written by hand', async () => {
    const listed = [url(UK), url(`${UK}a/`, '<lastmod>soon</lastmod>')];
    const box = astroProject({ listed }, { 'public/sitemap.xml': urlset(...listed), 'src/pages/a.md': '' });
    const { stdout } = await box.cli(['lint', 'dist', '--format', 'github']);
    expect(placesOf(stdout)).toEqual([expect.stringMatching(/^file=public\/sitemap\.xml,line=6,col=\d+$/)]);
  });
});

describe('a saved run', () => {
  const pages = ['', ...numbered('p', 12).map((path) => `${path}/`)];

  it.each([
    ['json', 'json'],
    ['sqlite', 'db'],
  ])('keeps its settings in %s, whole or in shards', async (format, type) => {
    const box = astroProject({ pages, listed: withoutSlashes(pages) });
    const { stdout } = await box.cli(['audit', 'dist', '--format', 'json', '--format', `${format}=all.${type}`]);
    for (const shard of [1, 2])
      await box.cli(['audit', 'dist', '--shard', `${shard}/2`, '--format', `${format}=${shard}.${type}`]);
    const { settings } = JSON.parse(stdout);
    expect(settings).toHaveLength(1);
    for (const files of [[`all.${type}`], [`1.${type}`, `2.${type}`]])
      expect(JSON.parse((await box.cli(['report', ...files, '--format', 'json'])).stdout).settings).toEqual(settings);
  });

  it('drops a setting that held only for the few pages of one shard', async () => {
    const box = astroProject({ pages, listed: pages.map((path) => url(UK + path.replace('p0/', 'p0'))) });
    const shards = await Promise.all(
      pages.map((_, at) => audit(box.path('dist'), { shard: `${at + 1}/${pages.length}` })),
    );
    expect(shards.flatMap(settingsOf)).toHaveLength(1);
    const merged = mergeResults(shards);
    expect([merged.totals.errors, merged.settings]).toEqual([1, undefined]);
  });
});
