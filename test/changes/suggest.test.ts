import { describe, expect, it } from 'vitest';
import type { Content } from '../../src/changes/suggest/likeness.js';
import { Matcher } from '../../src/changes/suggest/matcher.js';
import type { ListedUrl, UrlSet } from '../../src/changes/suggest/migration.js';
import { UK } from '../support/shop.js';

const NAMES = ['halden-diver', 'marlow-pilot', 'orsay-field', 'tern-dress', 'sable-chrono'];
const MANY = NAMES.flatMap((name) => [name, name.split('-').toReversed().join('-')]);

interface Extras {
  /** Listed both times. */
  kept?: string[];
  /** Lost, and known only from a log. */
  logged?: string[];
  moves?: Record<string, string>;
  pages?: Record<string, Content>;
}

/** A path may be followed by its hreflang code, and that by `x-default`. */
function toListed(text: string): ListedUrl {
  const [path = '', hreflang, isDefault] = text.split(' ');
  return { href: new URL(path, UK).href, hreflang, isDefault: isDefault !== undefined };
}

const hrefOf = (path: string): string => toListed(path).href;
const shorten = (href: string): string => href.replace(UK, '/');

function toUrlSet(paths: string[]): UrlSet {
  const listed = new Map(paths.map(toListed).map((one) => [one.href, one]));
  return { size: listed.size, list: () => listed.values(), has: (href) => listed.has(href) };
}

/** From each old path that gets a suggestion to the new one, which has a `?` after it unless it is sure. */
function suggest(old: string[], added: string[], { kept = [], logged = [], moves = {}, pages = {} }: Extras = {}) {
  const before = toUrlSet([...old, ...kept, ...Object.keys(moves)]);
  const after = toUrlSet([...added, ...kept, ...Object.values(moves)]);
  const known = Object.entries(moves).map(([from, to]) => [hrefOf(from), hrefOf(to)] as const);
  const matcher = new Matcher({ before, after, lost: [...old, ...logged].map(hrefOf), moves: known });
  for (const [path, content] of Object.entries(pages)) matcher.addOldPage(hrefOf(path), content);
  for (const listed of after.list()) matcher.addNewPage(listed, pages[shorten(listed.href)]);
  return Object.fromEntries(
    [...matcher.listSuggestions()].map(([from, { url, confidence }]) => [
      shorten(from),
      shorten(url) + (confidence === 'high' ? '' : ' ?'),
    ]),
  );
}

/** `*` stands for a name, and `#` for an id that goes with it. */
const fill = (template: string, names = NAMES): string[] =>
  names.map((name, at) => template.replace('*', name).replace('#', String(101 + at)));

const pair = (from: string[], to: string[], mark = '') =>
  Object.fromEntries(from.map((path, at) => [shorten(hrefOf(path)), shorten(hrefOf(to[at] ?? '')) + mark]));

describe('patterns', () => {
  it.each([
    ['/blog/*', '/journal/*/'],
    ['/2024/05/*.html', '/journal/*/'],
    ['/news/*', '/2024/05/17/*/'],
    ['/2024/05/17/*/', '/2024/05/*/'],
    ['/posts/2024-05-17-*', '/posts/*'],
    ['/Shop/*.ASPX', '/shop/*'],
    ['/index.php/shop/*', '/shop/*/index.html'],
    ['/index.php?title=*', '/wiki/*'],
    ['/?p=#', '/blog/#-*/'],
    ['/product.php?id=#&utm_source=mail', '/products/#/*'],
    ['/node/#', '/articles/#'],
    ['/forum/#-*', '/community/*'],
    ['/old/*/overview', '/new/*/overview'],
    ['/old/*/page/2', '/new/*?page=2'],
    ['/docs/v2/*', '/docs/*'],
    ['https://old.example/shop/*', '/shop/*'],
    ['https://blog.shop.example/*', '/blog/*'],
  ])('follows %s to %s', (from, to) => {
    expect(suggest([...fill(from), '/careers'], [...fill(to), '/contact'])).toEqual(pair(fill(from), fill(to)));
  });

  it.each([
    ['/product-*.html', '/shop/*/'],
    ['/shop/*', '/shop/*-watch'],
    ['/shop/*/details', '/watches/*'],
  ])('follows the affix of %s to %s', (from, to) => {
    expect(suggest(fill(from, MANY), fill(to, MANY))).toEqual(pair(fill(from, MANY), fill(to, MANY)));
  });

  it.each([
    ['/shop/*-red', '/shop/*-blue'],
    ['/shop/*-2024', '/shop/*-2025'],
    ['/2023/*', '/2024/*'],
    ['/de/*', '/fr/*'],
  ])('takes %s and %s for other pages', (from, to) => {
    expect(suggest(fill(from, MANY), fill(to, MANY))).toEqual({});
  });

  it('carries a generic slug along with its section, and not alone', () => {
    const names = [...NAMES, 'overview'];
    const [old, added] = [fill('/a/*', names), [...fill('/b/*', names), '/c/overview']];
    expect(suggest(old, added)).toEqual(pair(old, added));
    expect(suggest(['/a/overview', '/a/page/2', '/a/'], ['/b/overview', '/b/page/2', '/b/'])).toEqual({});
  });

  it('carries the front page of a section along, but not to the home page', () => {
    const [old, added] = [
      ['/blog/', ...fill('/blog/*')],
      ['/journal/', ...fill('/journal/*')],
    ];
    expect(suggest(old, added, { kept: ['/a', '/b'] })).toEqual(pair(old, added));
    expect(suggest(old, ['/', ...fill('/*')])).toEqual(pair(old.slice(1), fill('/*')));
  });

  it('takes the home page along to a new domain', () => {
    const [old, added] = ['https://old.example/', '/'].map((home) => [home, ...fill(`${home}*`)]) as [
      string[],
      string[],
    ];
    expect(suggest(old, added)).toEqual(pair(old, added));
  });

  it('does not send a dropped section to a sibling that is laid out alike', () => {
    const names = ['metrics', 'scheduling', 'storage'];
    const added = [...fill('/pipes/*', names), '/tuner/metrics', '/serving/storage'];
    expect(suggest(fill('/trainer/*', names), added)['/trainer/metrics']).toBeUndefined();
  });

  it('learns from known moves which of two like sections is meant', () => {
    const [old, added] = [fill('/a/*'), [...fill('/b/*'), ...fill('/c/*')]];
    expect(suggest(old, added)).toEqual({});
    const moves = pair(old.slice(0, 3), fill('/c/*'));
    expect(suggest(old.slice(3), added, { moves })).toEqual(pair(old.slice(3), fill('/c/*').slice(3)));
  });

  it('stays sure of a pattern although one URL was sent to the successor of another', () => {
    const [old, added] = [fill('/a/*', MANY), fill('/b/*', MANY)];
    const moves = { ...pair(old.slice(0, 3), added), '/a/odd': added[5] ?? '' };
    expect(suggest(old.slice(3), [...added, '/b/odd'], { moves })).toEqual(pair(old.slice(3), added.slice(3)));
  });

  it('finds the same among many URLs that have nothing to do with the move', () => {
    const kept = Array.from({ length: 100 }, (_, at) => `/help/question-${at}`);
    const old = [...fill('/product-*', MANY), ...fill('/?p=#'), '/a/CareGuideLeather', '/api-keys'];
    const added = [...fill('/shop/*', MANY), ...fill('/news/#'), '/b/care-guide-leather', '/api/keys'];
    expect(suggest(old, added, { kept })).toEqual(suggest(old, added));
    expect(Object.keys(suggest(old, added)).sort()).toEqual(old.toSorted());
  });

  it('sends posts to posts, and their tags nowhere', () => {
    const [posts, added] = [fill('/blog/*'), fill('/journal/*')];
    expect(suggest([...fill('/tag/*'), ...posts], added)).toEqual(pair(posts, added));
    expect(suggest(['/tag/how-to-wind-a-watch'], ['/blog/how-to-wind-a-watch'])).toEqual({});
  });

  it('does not send a dropped range to one that was there all along', () => {
    expect(suggest(fill('/men/*'), [], { kept: fill('/women/*') })).toEqual({});
  });

  it('does send the URLs of a log to pages that were there last time', () => {
    const [logged, kept] = [fill('/2019/03/*.html'), fill('/blog/*')];
    expect(suggest([], [], { logged, kept })).toEqual(pair(logged, kept));
  });

  it('does not send a dropped page to its copy in an old version of the docs', () => {
    const kept = ['/docs/a', '/docs/b', '/docs/c'];
    expect(suggest(fill('/docs/faq/*', MANY), fill('/v1.10/faq/*', MANY), { kept })).toEqual({});
    expect(suggest(fill('/docs/v1/*'), fill('/docs/v2/*'))).toEqual(pair(fill('/docs/v1/*'), fill('/docs/v2/*'), ' ?'));
  });

  it('leaves out the posts that only their dates told apart', () => {
    const old = [...fill('/2024/05/*'), '/2023/01/weekly-shop-notes', '/2024/01/weekly-shop-notes'];
    expect(suggest(old, [...fill('/blog/*'), '/blog/weekly-shop-notes'])).toEqual(
      pair(fill('/2024/05/*'), fill('/blog/*')),
    );
  });

  it('does not take a number that was given out again for an id', () => {
    expect(suggest(fill('/a/#-*'), fill('/b/#-*', ['one', 'two', 'three', 'four', 'five']))).toEqual({});
  });
});

describe('one URL', () => {
  it.each([
    ['/About_Us.html', '/about-us/', ''],
    ['/docs/GettingStarted', '/docs/getting-started', ''],
    ['/caf%C3%A9%20cr%C3%A8me', '/cafe-creme', ''],
    ['/cafe%CC%81', '/caf%C3%A9', ''],
    ['/a/how-to-wind-a-watch', '/b/c/how-to-wind-a-watch', ''],
    ['/a/как-завести-часы', '/b/Как_завести_часы', ''],
    ['/a/腕時計の巻き方', '/b/腕時計の巻き方', ''],
    ['/a/halden-diver', '/b/halden-diver', ' ?'],
    ['/careers', '/company/careers', ' ?'],
    ['/a/halden-diver-88231', '/b/halden-diver-mk2-88231', ' ?'],
    ['/a/größe-der-uhr-wählen', '/b/groesse-der-uhr-waehlen', ' ?'],
    ['/a/the-care-of-leather-straps', '/b/care-leather-straps', ' ?'],
  ])('%s becomes %s', (from, to, mark) => {
    expect(suggest([from], [to, '/other'])).toEqual(pair([from], [to], mark));
  });

  it.each([
    ['/shop/halden-diver-40', '/shop/halden-diver-42'],
    ['/shop/halden-diver-steel-88231', '/shop/halden-diver-steel-88232'],
    ['/shop/halden-diver', '/shop/halden-diver-pro'],
    ['/10-best-diving-watches', '/5-best-diving-watches'],
    ['/trains/london-to-paris', '/trains/paris-to-london'],
    ['/learn/c++', '/learn/c'],
    ['/release-1.10', '/release-11.0'],
    ['/functions/float', '/reference/glossary/float'],
    ['/?p=123', '/'],
    ['/blog/page/2', '/blog/'],
    ['/2024/05/', '/2024/06/'],
    ['/files/price-list-trade.pdf', '/price-list-trade'],
    ['/%E0%A4%A', '/%E0%A4'],
  ])('%s does not become %s', (from, to) => {
    expect(suggest([from], [to])).toEqual({});
  });

  it('is not sure of a slug that only a log has', () => {
    const [logged, kept] = [['/a/how-to-wind-a-watch'], ['/b/how-to-wind-a-watch']];
    expect(suggest([], [], { logged, kept })).toEqual(pair(logged, kept, ' ?'));
  });

  it('may be an earlier address of a page that moved again, but not a page that stood beside it', () => {
    const [first, second, now] = ['/a/steel/straps', '/b/steel/straps', '/c/steel/straps'];
    expect(suggest([second], [now], { logged: [first] })).toEqual(pair([first, second], [now, now], ' ?'));
    expect(suggest([first, second], [now])).toEqual({});
  });

  it('may be of any length', () => {
    const long = `/a${'/'.repeat(200_000)}1/x`;
    expect(Object.keys(suggest([long, '/A'], [`${long}y`, '/a']))).toEqual(['/A']);
  });

  it('gets none between two equal candidates', () => {
    expect(suggest(['/a/how-to-wind-a-watch'], ['/b/how-to-wind-a-watch', '/c/how-to-wind-a-watch'])).toEqual({});
  });
});

describe('languages', () => {
  const move = (...pairs: [string, string][]) => {
    const [old, added] = [pairs.flatMap(([from]) => fill(from)), pairs.flatMap(([, to]) => fill(to))];
    return { old, added, expected: pair(old, added) };
  };

  it.each([
    [move(['/a/*', '/b/*'], ['/de/a/*', '/de/b/*'])],
    [move(['/a/*', '/en/b/*'], ['/de/a/*', '/de/b/*'])],
    [move(['/en/a/*', '/b/*'], ['/de/a/*', '/de/b/*'])],
    [move(['/en/*', '/en-gb/*'], ['/de/*', '/de-de/*'])],
    [move(['/se/*', '/sv/*'], ['/jp/*', '/ja/*'])],
    [move(['https://shop.de/*', '/de/*'], ['https://shop.fr/*', '/fr/*'])],
    [move(['https://de.shop.example/*', '/de/*'], ['https://fr.shop.example/*', '/fr/*'])],
    [move(['https://shop.de/*', 'https://laden.example/*'])],
    [move(['/a/*?lang=de', '/de/a/*'], ['/a/*?lang=fr', '/fr/a/*'])],
    [move(['/docs/de/a/*', '/de/docs/a/*'], ['/docs/fr/a/*', '/fr/docs/a/*'])],
    [move(['/laden/* de', '/b/* de'], ['/boutique/* fr', '/c/* fr'])],
    [move(['/ai/*', '/guides/ai/*'], ['/hr/*', '/guides/hr/*'])],
  ])('keeps each apart in case %#', ({ old, added, expected }) => {
    expect(suggest(old, added)).toEqual(expected);
  });

  it('gives a dropped translation nothing', () => {
    const { old, added, expected } = move(['/a/*', '/b/*']);
    expect(suggest([...old, ...fill('/de/a/*')], added)).toEqual(expected);
    expect(suggest(['/de/how-to-wind-a-watch'], ['/b/how-to-wind-a-watch'], { kept: ['/', '/de/', '/de/x'] })).toEqual(
      {},
    );
  });

  it('does not guess from a log that a language has only lost its prefix', () => {
    expect(suggest([], fill('/b/*'), { logged: fill('/de/a/*') })).toEqual({});
  });

  it('chooses among several new languages only by x-default', () => {
    const { old, added, expected } = move(['/*', '/en/*']);
    expect(suggest(old, [...added, ...fill('/de/*')])).toEqual({});
    expect(suggest(old, [...fill('/en/* en x-default'), ...fill('/de/* de')])).toEqual(expected);
  });

  it("does not send one country's page to another's", () => {
    const kept = fill('https://shop.at/*').concat(fill('https://shop.de/*'));
    expect(suggest(['https://shop.at/new-diving-watch'], ['https://shop.de/new-diving-watch'], { kept })).toEqual({});
  });
});

describe('pages', () => {
  const page = (title: string, from: number, count = 10): Content => ({
    title,
    parts: Array.from({ length: count }, (_, at) => from + at),
  });
  const others = { '/x': page('Straps | New Shop', 500), '/y': page('Cases | New Shop', 600) };
  const match = (old: Content, added: Content | undefined, to = '/b') =>
    suggest(['/?p=1'], [to, '/x', '/y'], { pages: { ...others, '/?p=1': old, ...(added && { [to]: added }) } })[
      '/?p=1'
    ];

  it('is sure of the same title and text, whatever the site is called', () => {
    expect(match(page('Winding a watch - Shop', 1), page('Winding a watch | New Shop', 2))).toBe('/b');
  });

  it('is less sure of the title alone, or of the text alone', () => {
    expect(match(page('Winding a watch', 1), page('Winding a watch', 100))).toBe('/b ?');
    expect(match(page('Winding a watch', 1), page('How to wind it', 1))).toBe('/b ?');
    expect(match(page('Winding a watch', 1), undefined, '/winding-your-watch-by-hand')).toBeUndefined();
    expect(match(page('Winding a watch by hand', 1), undefined, '/winding-a-watch-by-hand')).toBe(
      '/winding-a-watch-by-hand ?',
    );
  });

  it('takes nothing from a generic title, the name of the site, or the short text of a twin', () => {
    expect(match(page('Overview | New Shop', 1), page('Overview | New Shop', 100))).toBeUndefined();
    expect(match(page('New Shop', 1), page('Winding a watch | New Shop', 100))).toBeUndefined();
    expect(match(page('Halden Diver, red', 1, 4), page('Halden Diver, blue', 1, 4))).toBeUndefined();
  });

  it('does not send a product to a twin that was there all along', () => {
    const pages = { '/a': page('Halden Diver', 1), '/b': page('Halden Diver', 1) };
    expect(suggest(['/a'], [], { kept: ['/b'], pages })).toEqual({});
  });

  it('goes by the text where all titles are alike', () => {
    const copy = (digest: string): Content => ({ title: 'Shop', digest });
    const pages = {
      '/a': copy('1'),
      '/b': copy('2'),
      '/c': copy('3'),
      '/x': copy('2'),
      '/y': copy('1'),
      '/z': copy('4'),
    };
    expect(suggest(['/a', '/b', '/c'], ['/x', '/y', '/z'], { pages })).toEqual({ '/a': '/y', '/b': '/x' });
  });

  it('drops the ids of a site that was numbered anew', () => {
    const [old, added] = [fill('/node/#'), fill('/articles/#')];
    const titled = (paths: string[]) => paths.map((path, at) => [path, page(`All of ${NAMES[at]}`, at * 100)] as const);
    const pages = Object.fromEntries([...titled(old.slice(0, 2)), ...titled(added.toReversed())]);
    expect(suggest(old, added, { pages })).toEqual(pair(old.slice(0, 2), added.toReversed()));
  });

  it('takes nothing from two bare front pages of sections', () => {
    const bare = { title: 'User guides', digest: '1' };
    const pages = { '/a/user-guides': bare, '/b/user-guides': bare };
    expect(suggest(['/a/user-guides'], ['/b/user-guides'], { pages })).toEqual({});
  });

  it('lets the pages bear out a slug that says little', () => {
    const pages = { '/a/setup': page('Setup', 1), '/b/c/setup': page('Setup', 1) };
    expect(suggest(['/a/setup'], ['/b/c/setup'], { pages })).toEqual({ '/a/setup': '/b/c/setup' });
  });
});
