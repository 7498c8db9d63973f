import { expect, test } from 'vitest';
import { image, news, SITE, url, urlset, video } from '../../src/checks/example.js';
import { counts, exampleOf } from '../support/findings.js';
import { lintText } from '../support/lint.js';

const film = (...rest) => video(`<video:content_loc>${SITE}film.mp4</video:content_loc>`, ...rest);
const only = (countries) => film(`<video:restriction relationship="allow">${countries}</video:restriction>`);
const dated = (name, text) => film(`<video:${name}>${text}</video:${name}>`);
const titled = (title) => news('2026-06-15').replace('A new diver', title);
const lintEntry = (content) => lintText(urlset(url(SITE, content)));

test.each([
  [news('2026-06-15').replace('A new diver', ''), 'news/fields', 'error', '<news:title> is empty.'],
  [news('2026-06-15').replace('Journal', ' \n'), 'news/fields', 'error', '<news:name> is empty.'],
  [titled('&#xD83D;&#xDE00;'), 'xml/malformed', 'error', 'U+D83D is half of a character'],
  [titled(' &#1; '), 'xml/malformed', 'error', 'U+0001'],
  [titled('A&nbsp;diver'), 'xml/malformed', 'error', 'is an HTML entity'],
  [news('2026-06-15', 'e&#0;'), 'xml/malformed', 'error', 'U+0000'],
  [film().replace('A short guide.', '&#55357;&#56832;'), 'xml/malformed', 'error', 'U+D83D'],
  [image('&#8;'), 'xml/malformed', 'error', 'U+0008'],
  ['<lastmod>2026-06-1\x0b</lastmod>', 'xml/malformed', 'error', 'U+000B'],
  ['<changefreq>&#1;</changefreq>', 'xml/malformed', 'error', 'U+0001'],
  [
    news('2026-06-15').replace('Journal', 'A &amp;amp; B'),
    'xml/double-escaped',
    'warning',
    '<news:name> still has &amp;',
  ],
  [titled('It&amp;#8217;s new'), 'xml/double-escaped', 'warning', '&#8217;'],
  [titled('<![CDATA[Caf&eacute;]]>'), 'xml/double-escaped', 'warning', '&eacute;'],
  [film('<video:tag>&amp;quot;a&amp;quot;</video:tag>'), 'xml/double-escaped', 'warning', '<video:tag>'],
  [image(`${SITE}a.jpg?w=1&amp;amp;h=2`), 'xml/double-escaped', 'warning', '<image:loc>'],
  [only('IE UK'), 'video/fields', 'error', 'names UK, which is not an ISO 3166 country'],
  [only('ie UK'), 'xsd/invalid', 'error', 'upper-case country codes'],
  [dated('publication_date', '2026-01-05T10:00:00'), 'video/fields', 'warning', 'a time without a zone'],
  [dated('expiration_date', '2027-01-05T10:00:00.5'), 'video/fields', 'warning', 'a time without a zone'],
  [dated('publication_date', '2026-13-05T10:00:00'), 'xsd/invalid', 'error', 'must be a date'],
  [film().replace('Setting the bezel', 'x'.repeat(101)), 'xsd/invalid', 'warning', 'at most 100 characters'],
  [film().replace('A short guide.', 'x'.repeat(2049)), 'xsd/invalid', 'error', 'at most 2,048 characters'],
])('%#: one finding', async (content, check, severity, words) => {
  const result = await lintEntry(content);
  expect([counts(result), counts(result, severity)]).toEqual([{ [check]: 1 }, { [check]: 1 }]);
  expect(exampleOf(result, check).message).toContain(words);
});

test.each([
  titled('R&amp;D; Q&amp;A &#x1F600;'),
  titled('<![CDATA[Time & Tide]]>'),
  film().replace('A short guide.', '<![CDATA[<p>It&#8217;s short.</p>]]>'),
  image(`${SITE}a.jpg?w=1&amp;copy;x=2&amp;url=a%2520b`),
  only('GB IE XK'),
  only(''),
  dated('publication_date', '2026-01-05'),
  dated('publication_date', '2026-01-05T10:00:00+01:00'),
  film().replace('Setting the bezel', 'x'.repeat(100)),
])('%#: no finding', async (content) => {
  expect(counts(await lintEntry(content))).toEqual({});
});

test('a URL of refused characters alone is one finding, and a failure', async () => {
  const result = await lintText(urlset(url(SITE), url('&#xD83D;&#xDE00;')));
  expect([counts(result), result.verdict]).toEqual([{ 'xml/malformed': 1 }, 'fail']);
});
