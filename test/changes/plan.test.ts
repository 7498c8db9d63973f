import { describe, expect, it } from 'vitest';
import { readRedirectPlan } from '../../src/records/redirect-plan.js';
import { audit } from '../support/commands.js';
import { counts } from '../support/findings.js';
import { sandbox } from '../support/sandbox.js';
import { numbered, ownPage, redirectTo, shop, UK } from '../support/shop.js';
import { workbook } from '../support/workbook.js';
import { changesOf, migrate } from './migration.js';

const OLD = 'https://www.old.example/';
const withPlan = (plan, more = {}) => ({
  files: { 'plan.csv': plan },
  options: (path) => ({ redirects: path('plan.csv'), ...more }),
});

describe('the table', () => {
  const read = async (content) =>
    (await readRedirectPlan(sandbox({ plan: content }).path('plan'))).map(({ from, to }) => [from, to]);

  it.each([
    ['commas', 'old_url,new_url\n/a,/é\n"/b,c",/d\n'],
    ['semicolons, a BOM and CRLF', '\ufeffOld URL;New URL\r\n/a;/é\r\n;\r\n/b,c;/d'],
    ['tabs in UTF-16', Buffer.from('\ufeffSource\tTarget\r\n/a\t/é\r\n/b,c\t/d\r\n', 'utf16le')],
    ['the code page of Windows', Buffer.from('von;nach\r\n/a;/é\r\n/b,c;/d\r\n', 'latin1')],
    ['a title, and the new URL first', 'Relaunch;;\n\nNote;Redirect to;Redirect from\nx;/é;/a\n;/d;/b,c\n'],
    ['no header', '/a|/é|301\n/b,c|/d|301\n'],
    ['a header in unknown words', 'nr;stary;nowy\n1;/a;/é\n2;/b,c;/d\n'],
    ['spaces, headings and a repeated header', 'from, to\n/a, /é\nBlog posts\nfrom, to\n"/b,c", "/d"\n'],
    [
      'the CSV of --format redirects',
      'old_url,status,hops,final_url,verdict,expected_url,suggested_url\n/a,301,1,/x,off-plan,/é,/y\n"/b,c",404,0,,dead,,/d\n',
    ],
    [
      'a workbook',
      workbook({ Notes: [['Ask Kim']], Map: [['Plan'], ['Old URL', 'New URL'], ['/a', '/é'], [], ['/b,c', '/d']] }),
    ],
  ])('is read with %s', async (_, content) => {
    expect(await read(content)).toEqual([
      ['/a', '/é'],
      ['/b,c', '/d'],
    ]);
  });

  it('may leave a URL without a target, and a host without its scheme', async () => {
    expect(await read('from,to\n/a,\n/b,410\nold.example/c,new.example/c\n,/new\n')).toEqual([
      ['/a', undefined],
      ['/b', undefined],
      ['https://old.example/c', 'https://new.example/c'],
    ]);
  });

  it.each([
    ['', /has no old and new URLs/],
    ['url\n/a\n/b\n', /has no old and new URLs/],
    ['from,to\n/a,/b\n/c,ask marketing\n', /plan:3: "ask marketing" is no URL/],
    ['from,to\n/blog/*,/posts/:splat\n', /plan:2: "\/blog\/\*" is a pattern/],
    ['from,to\n/a,b,/c\n', /plan:2: the row has more cells/],
    ['from,to\n/a,https://\n', /plan:2: .* not a valid URL/],
  ])('%j is refused with its cause', async (content, message) => {
    await expect(read(content)).rejects.toThrow(message);
  });
});

it.each([
  ['/a,/b\n/b,/c\n/c,/a', /plan.csv:2, 3, 4: a loop, \/a → \/b → \/c → \/a/],
  ['/b,/c\n/x,/y\n/a,/b', /plan.csv:4, 2: a chain, \/a → \/b → \/c\. .* straight to \/c/],
  ['/a,/b\n/a,/b\n/%61,/c', /1 fault.*\n.*plan.csv:2, 4: two targets/],
])('refuses the plan %j before anything is fetched', async (rows, message) => {
  const site = await shop(['a'], UK);
  const redirects = sandbox({ 'plan.csv': `from,to\n${rows}\n` }).path('plan.csv');
  await expect(audit(UK, { map: { [UK]: site.url }, redirects })).rejects.toThrow(message);
  expect(site.requests).toEqual([]);
});

it('finds a chain between a path and a full URL before any page is fetched', async () => {
  const run = migrate({ listed: ['/c'], ...withPlan(`from,to\n/a,${UK}b\n/b,/c\n`) });
  await expect(run).rejects.toThrow(/a chain/);
});

it('calls each URL that ends anywhere else an error, and still warns of the others', async () => {
  const { result } = await migrate({
    listed: ['/', '/a', '/b'],
    answers: {
      ...{ '/right': redirectTo('/a'), '/wrong': redirectTo('/b'), '/stays': ownPage('stays') },
      ...{ '/onward': redirectTo('/a/'), '/a/': redirectTo('/a'), '/for-now': redirectTo('/a', 302) },
    },
    ...withPlan('from,to\n/right,/a\n/wrong,/a\n/stays,/a\n/missing,/a\n/onward,/a/\n/for-now,/a\n/b,/b\n'),
  });
  expect(changesOf(result).map(({ severity, message }) => `${severity} ${message.replaceAll(UK, '/')}`)).toEqual([
    'error /wrong should lead to /a, and redirects to /b',
    'error /stays should lead to /a, and still has a page of its own',
    'error /missing should lead to /a, and answers 404',
    'error /onward should lead to /a/, and that redirects on to /a',
    'warning /for-now redirects to /a temporarily, by 302',
  ]);
});

it('loses no URL that it sends to one page, to the home page or to another language', async () => {
  const moves = numbered('/de/old/', 12).map((path, n) => [path, ['/', '/en/a'][n % 2]]);
  const move = {
    before: moves.map(([from]) => from),
    listed: ['/', '/en/a'],
    answers: Object.fromEntries(moves.map(([from, to]) => [from, redirectTo(to)])),
  };
  const { result } = await migrate({ ...move, ...withPlan(moves.join('\n')) });
  expect([result.verdict, result.changes.moved, changesOf(result)]).toEqual(['pass', 12, []]);
  expect(counts((await migrate(move)).result, 'error')).toEqual({ 'change/url-drop': 1 });
});

it('takes the paths on the left for those of the previous host', async () => {
  const { result, verdicts } = await migrate({
    before: [`${OLD}a`, `${OLD}b`],
    listed: ['/a', '/b'],
    answers: { [`${OLD}a`]: redirectTo(`${UK}b`), [`${OLD}b`]: redirectTo(`${UK}a`) },
    ...withPlan('from,to\n/a,/b\n/b,/a\n'),
  });
  expect([result.verdict, verdicts]).toEqual(['pass', { moved: 2 }]);
});

it('gives no verdict on a plan whose URLs could not be asked', async () => {
  const { result } = await migrate({ listed: ['/a'], ...withPlan(`from,to\n${OLD}a,/a\n`) });
  expect([result.verdict, result.incomplete]).toEqual(['incomplete', [expect.stringContaining('--allow-host')]]);
});
