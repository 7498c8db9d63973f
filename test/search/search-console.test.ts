import { describe, expect, test } from 'vitest';
import { index, url, urlset } from '../../src/checks/example.js';
import { lint } from '../../src/index.js';
import { readSearchConsole } from '../../src/search/search-console.js';
import { SearchTable } from '../../src/search/search-table.js';
import { counts } from '../support/findings.js';
import { readTable, sinceOf } from '../support/runs.js';
import { sandbox } from '../support/sandbox.js';
import { numbered, UK } from '../support/shop.js';
import { workbook, zip } from '../support/workbook.js';

const A = `${UK}a`;
const HEADER = 'Top pages,Clicks,Impressions,CTR,Position\n';
const QUERIES = `Top queries,Clicks,Impressions,CTR,Position\n${A},9,90,10%,1\nsteel watch,3,40,7.5%,9\n`;
const TABLE = `URL,Last crawled\n${A},2026-06-01\n`;
const DISCOVERED = 'Discovered - currently not indexed';
const metadata = (issue) => `Property,Value\nSitemap,All known pages\n${issue ? `Issue,"${issue}"\n` : ''}`;

async function read(...contents) {
  const box = sandbox();
  const urls = new SearchTable();
  const paths = contents.map((content, n) => box.write(`export${n}`, content));
  const unexplained = await readSearchConsole(paths, urls, {});
  const row = Array.from({ length: urls.size }, (_, at) => urls.urlAt(at)).indexOf(A);
  return { facts: urls.factsAt(row), size: urls.size, unexplained: unexplained.length };
}

describe('a Performance export', () => {
  test.each([
    ['in English', `${HEADER}${A},"1,204","40,000",3.01%,6.2\n`],
    [
      'in French, saved by a spreadsheet',
      `\ufeffPages les plus populaires;Clics;Impressions;CTR;Position\r\n${A};1\u202f204;40 000;3,9 %;6,2\r\n;;;;\r\n`,
    ],
    [
      'in German, under a title',
      `Leistung\n\nDie häufigsten Seiten,Klicks,Impressionen,CTR,Position\n${A},1.204,40.000,"3,9 %","6,2"\n`,
    ],
    [
      'in Japanese, as UTF-16 with tabs',
      Buffer.from(`\ufeff上位のページ\tクリック数\t表示回数\tCTR\t掲載順位\n${A}\t1204\t40000\t3%\t6\n`, 'utf16le'),
    ],
    ['in a language of which no word is known', `หน้ายอดนิยม,การคลิก,การแสดงผล,CTR,ตำแหน่ง\n${A},1204,40000,3%,6.2\n`],
    ['that compares two periods', `หน้า,ก,ข,ค,ง,จ,ฉ,ช,ซ\n${A},1204,7,40000,8,3%,2%,6,7\n`],
    ['with its columns moved', `Position,CTR,Impressions,Clicks,Top pages\n6.2,3%,40000,1204,${A}\n`],
    ['with rows for fragments', `${HEADER}${A},1200,39000,3%,6\n${A}#size,4,1000,0.4%,6\n`],
    [
      'as a zip',
      zip({
        'Queries.csv': QUERIES,
        'Pages.csv': `${HEADER}${A},1204,40000,3%,6\n`,
        '__MACOSX/._Pages.csv': Buffer.from([0, 255]),
        'Filters.csv': 'Filter,Value\nSearch type,Web\nDate,Last 3 months\n',
      }),
    ],
    [
      'as a workbook',
      workbook({
        Kyselyt: [
          ['x', 'a', 'b', 'c', 'd'],
          ['kello', 1, 2, 0.5, 3],
        ],
        Sivut: [
          ['x', 'a', 'b', 'c', 'd'],
          [A, 1204, 40000, 0.0301, 6.2],
        ],
      }),
    ],
  ])('is read %s', async (_, content) => {
    expect(await read(content)).toEqual({ facts: { clicks: 1204, impressions: 40_000 }, size: 1, unexplained: 0 });
  });

  const long = [
    ['Top pages', 'Clicks', 'Impressions'],
    [A, 1, 10],
    ...numbered(UK, 20_000).map((loc) => [loc, 1, 10]),
    [`${A}#end`, 2, 20],
  ];
  test.each([
    ['a CSV file', () => long.join('\n')],
    ['a zip', () => zip({ 'Pages.csv': long.join('\n'), 'Queries.csv': QUERIES + 'watch,1,2,50%,3\n'.repeat(30_000) })],
    ['a workbook', () => workbook({ Pages: long })],
  ])('is read past the rows by which it is recognized, from %s', async (_, make) => {
    expect(await read(make())).toEqual({ facts: { clicks: 3, impressions: 30 }, size: 20_001, unexplained: 0 });
  });

  test('is not added to another, whose period may overlap', async () => {
    expect((await read(`${HEADER}${A},9,90,10%,1\n`, `${HEADER}${A},5,50,10%,1\n`)).facts).toEqual({
      clicks: 9,
      impressions: 90,
    });
  });
});

describe('a Page indexing export', () => {
  const lastCrawled = '2026-06-01';
  test.each([
    [
      'a zip',
      [
        zip({
          'Chart.csv': 'Date,Affected pages\n2026-06-01,1\n',
          'Table.csv': TABLE,
          'Metadata.csv': metadata('Soft 404'),
        }),
      ],
      'Soft 404',
      false,
    ],
    [
      'a report on one sitemap',
      [TABLE, metadata('Soft 404').replace('All known pages', `${UK}sitemap.xml`)],
      'Soft 404',
      false,
    ],
    ['two loose files', [metadata('Soft 404'), TABLE], 'Soft 404', false],
    [
      'a workbook',
      [
        workbook({
          T: [
            ['URL', 'x'],
            [A, 46174],
          ],
          M: [
            ['พร็อพเพอร์ตี้', 'ค่า'],
            ['แผนผัง', 'ทั้งหมด'],
            ['ปัญหา', 'ไม่พบ (404)'],
          ],
        }),
      ],
      'ไม่พบ (404)',
      false,
    ],
    [
      'German',
      [
        zip({
          'Tabelle.csv': `URL,Zuletzt gecrawlt\n${A},01.06.2026\n`,
          'Metadaten.csv': 'Property,Wert\nSitemap,Alle\nProblem,Gefunden – zurzeit nicht indexiert\n',
        }),
      ],
      'Gefunden – zurzeit nicht indexiert',
      false,
    ],
    [
      'a list of indexed pages with a flaw',
      [zip({ 'Table.csv': TABLE, 'Metadata.csv': metadata('Indexed, though blocked by robots.txt') })],
      'Indexed, though blocked by robots.txt',
      true,
    ],
  ])('gives the reason from %s', async (_, contents, indexState, indexed) => {
    expect((await read(...contents)).facts).toEqual({ lastCrawled, indexState, indexed });
  });

  test.each([TABLE, zip({ 'Table.csv': TABLE, 'Metadata.csv': metadata() })])(
    'without a reason gives none (%#)',
    async (content) => {
      expect(await read(content)).toEqual({ facts: { lastCrawled }, size: 1, unexplained: 1 });
    },
  );

  test.each([
    ['Page with redirect', false],
    ['Blocked by robots.txt', false],
    ['Alternate page with proper canonical tag', false],
    ['Excluded by ‘noindex’ tag', false],
    ['Durch robots.txt-Datei blockiert', false],
    ['Explorée, actuellement non indexée', false],
    ['Rastreada: actualmente sin indexar', false],
    ['Страница просканирована, но пока не проиндексирована', false],
    ['Заблокировано в файле robots.txt', false],
    ['クロール済み - インデックス未登録', false],
    ['已抓取 - 尚未编入索引', false],
    ['크롤링됨 - 현재 색인이 생성되지 않음', false],
    ['Tarandı - şu anda dizine eklenmiş değil', false],
    ['Page indexed without content', true],
    ['Indexée malgré le blocage par le fichier robots.txt', true],
    ['Проиндексировано, несмотря на блокировку в файле robots.txt', true],
    ['robots.txt によりブロックされましたが、インデックスに登録しました', true],
    ['Indexerad trots att den blockeras av robots.txt', undefined],
    ['Bloqueada por robots.txt, pero indexada', undefined],
    ['Ευρετηριάστηκε, αν και αποκλείστηκε από το robots.txt', undefined],
    ['Thumbnail blocked by robots.txt', undefined],
    ['Missing field price', undefined],
  ])('takes %j to mean indexed: %s', async (reason, indexed) => {
    const { facts, unexplained } = await read(TABLE, metadata(reason));
    expect([facts.indexed, unexplained]).toEqual([indexed, Number(indexed === undefined)]);
  });

  test('lets a reason stand that the crawl of a passed validation found', async () => {
    const passed = zip({ 'T.csv': `URL,Last crawled,Status\n${A},2026-06-01,Passed\n`, 'M.csv': metadata('Soft 404') });
    const found = zip({ 'T.csv': TABLE, 'M.csv': metadata(DISCOVERED) });
    expect((await read(found, passed)).facts).toEqual({ lastCrawled, indexState: DISCOVERED, indexed: false });
  });

  test.each(['1970-01-01', 'N/A'])('takes %s for never crawled', async (never) => {
    expect((await read(`URL,Last crawled\n${A},${never}\n`, metadata(DISCOVERED))).facts).toEqual({
      indexState: DISCOVERED,
      indexed: false,
    });
  });
});

test.each([
  [QUERIES, 'has no Search Console table of pages'],
  [`Target page,Incoming links,Linking sites\n${A},12,3\n`, 'has no Search Console table of pages'],
  [`${A}\n${UK}b\n`, 'has no Search Console table of pages'],
  [metadata('Soft 404'), 'has no Search Console table of pages'],
  ['', 'has no Search Console table of pages'],
  [zip({ 'Pages.csv': HEADER }).subarray(0, 60), 'cannot be read as a zip'],
  [`${HEADER}${A},many,90,10%,1\n`, ':2: "many" is not a count'],
  [`URL,Last crawled\n${A},01/06/2026\n`, 'more than one way'],
])('a wrong file is refused by name (%#)', async (content, fault) => {
  await expect(read(content)).rejects.toThrow(new RegExp(`export0.*${fault}`));
});

describe('in a run', () => {
  const site = (rows) =>
    sandbox({
      'dist/sitemap.xml': index(`${UK}products.xml`),
      'dist/products.xml': urlset(...['blog/1#x', 'blog/2#x', 'shop/1#x'].map((path) => url(UK + path))),
      'Pages.csv': HEADER + rows.map(([loc, clicks]) => `${loc},${clicks},900,5%,3\n`).join(''),
    });

  test('clicks rank causes and fill the page table, and other sites are no fault', async () => {
    const box = site([
      [`${UK}shop/1`, 80],
      [`${UK}blog/1`, 2],
      [`${UK}old`, 45],
      [`${UK}seen`, 0],
      ['https://help.shop.example/', 7],
    ]);
    const result = await lint(box.path('dist'), {
      searchConsole: [box.path('Pages.csv')],
      format: `pages=${box.path('out.csv')}`,
    });
    expect(counts(result)).toEqual({ 'url/fragment': 3, 'search/unlisted': 1 });
    expect(result.findings[0]).toMatchObject({
      clicks: 82,
      causes: [
        { template: `${UK}shop/*`, clicks: 80 },
        { count: 2, clicks: 2 },
      ],
    });
    expect(result.searchConsole).toMatchObject({ urls: 4, listed: 2, clicks: 127, elsewhere: 1 });
    expect(readTable(box.path('out.csv')).map(({ clicks }) => clicks)).toEqual(['2', '', '80']);
  });

  test('a passed validation fixes a finding, and words that cannot be read neither make nor fix one', async () => {
    const statuses = ['Passed', 'Pending', 'Failed', 'Other', 'Επιτυχία'];
    const table = (cell) =>
      `URL,Last crawled,Status\n${statuses.map((status, n) => `${UK}${n},2026-06-01,${cell ?? status}\n`).join('')}`;
    const box = sandbox({ 'dist/sitemap.xml': urlset(...statuses.map((_, n) => url(UK + n))) });
    const run = (rows, reason, options) => {
      const searchConsole = [box.write('export.zip', zip({ 'Table.csv': rows, 'Metadata.csv': metadata(reason) }))];
      return lint(box.path('dist'), { searchConsole, ...options });
    };
    await run(table('Pending'), 'Soft 404', { format: `sqlite=${box.path('run.db')}` });
    const validated = await run(table(), 'Soft 404', { since: box.path('run.db') });
    expect(validated.findings[0].examples.map((example) => example.url)).toEqual([`${UK}1`, `${UK}2`]);
    expect(validated.since).toMatchObject({ new: 0, fixed: 1, persisting: 2, unchecked: 2 });
    const unread = await run(table('Pending'), 'Ευρετηριάστηκε', { since: box.path('run.db') });
    expect([unread.findings, unread.since.fixed, unread.since.unchecked]).toEqual([[], 0, 5]);
    expect(unread.coverage.skippedChecks).toContainEqual(
      expect.objectContaining({ check: 'search/not-indexed', reason: expect.stringContaining('Ευρετηριάστηκε') }),
    );
  });

  test('one sitemap of several cannot show that a URL is unlisted', async () => {
    const box = site([[`${UK}old`, 45]]);
    const result = await lint(box.path('dist/products.xml'), { searchConsole: [box.path('Pages.csv')] });
    expect(counts(result)).not.toHaveProperty(['search/unlisted']);
    expect(result.coverage.skippedChecks).toContainEqual(
      expect.objectContaining({ check: 'search/unlisted', partly: true }),
    );
  });

  test('a URL that a later export lacks is not fixed, and one that is listed by then is', async () => {
    const box = site([
      [`${UK}old`, 45],
      [A, 9],
    ]);
    const options = { searchConsole: [box.path('Pages.csv')], checks: { 'url/fragment': 'off' } };
    await lint(box.path('dist'), { ...options, format: `sqlite=${box.path('run.db')}` });
    box.write('dist/products.xml', urlset(url(A)));
    box.write('Pages.csv', `${HEADER}${A},9,90,10%,1\n`);
    expect(sinceOf(await lint(box.path('dist'), { ...options, since: box.path('run.db') }))).toEqual([0, 1, 0, 1]);
    await expect(lint(box.path('dist'), { ...options, format: `pages=${box.path('Pages.csv')}` })).rejects.toThrow(
      'cannot replace it',
    );
  });
});
