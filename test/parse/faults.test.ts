import { gzipSync } from 'node:zlib';
import { describe, expect, test } from 'vitest';
import { alternate, DECLARATION, image, news, SITE, url, urlset, video } from '../../src/checks/example.js';
import { NAMESPACES } from '../../src/model/namespaces.js';
import { counts, exampleOf } from '../support/findings.js';
import { lintText } from '../support/lint.js';

const A = `${SITE}a`;
const LAST = url('/relative');
const around = (entry) => urlset(url(A), entry, LAST);

describe('a fault of the XML is one finding, names its cause and hides nothing after it', () => {
  test.each([
    ['a bare &', around(url(`${SITE}r&d&more`)), 'bare "&"', 4],
    ['a bare & in an attribute', around(url(`${SITE}r&amp;d`, alternate('en', `${SITE}r&d`))), 'bare "&"', 6],
    ['a bare <', around(url(`${SITE}a<b`)), '"<" that starts no tag', 4],
    ['an HTML entity', around(url(`${SITE}caf&eacute;`)), '&eacute; is an HTML entity', 4],
    ['a control character', around(url(`${SITE}b\x0b`)), 'U+000B', 4],
    ['an escaped control character', around(url(`${SITE}b&#0;`)), 'U+0000', 4],
    ['a wrong end tag', around(`<url><loc>${SITE}b</lok></url>`), 'Expected </loc> but found </lok>', 4],
    ['a missing end tag', around(`<url><loc>${SITE}b</loc>`), '<url> is never closed', 4],
    [
      'an unquoted attribute',
      around(`<url><loc>${SITE}b</loc><xhtml:link rel=alternate/></url>`),
      'Unquoted attribute',
      4,
    ],
    ['a double hyphen in a comment', around('<!-- a -- b -->'), 'comment may hold neither', 4],
    ['a comment that never ends', around('<!-- a'), 'has no "-->"', 4],
    [
      'a PHP notice',
      `<br />\n<b>Notice</b>: Undefined in <b>a.php</b> on line <b>3</b>\n${around('')}`,
      'PHP notice',
      1,
    ],
    ['a comment before the declaration', `<!-- built -->\n${around('')}`, 'comment stands before', 1],
    ['text after the root', `${around('')}Page cached`, 'after the end of the root', 7],
    [
      'conflict markers',
      around(`\n<<<<<<< HEAD\n${url(`${SITE}b`)}\n=======\n${url(`${SITE}c`)}\n>>>>>>> main\n`),
      'conflict markers',
      5,
    ],
    ['two files joined', urlset(url(A)) + urlset(LAST), 'two files joined', 4],
    ['a missing root end', around('').replace('</urlset>\n', ''), 'truncated', 5],
    ['a cut inside an entry', around('').replace('</urlset>\n', `<url><loc>${SITE}cu`), 'truncated', 6],
    ['curly quotes', around('').replace(/xmlns="(.*?)"/, 'xmlns=“$1”'), 'Curly quotes', 2],
    [
      'an undeclared prefix',
      around(url(`${SITE}b`, image(A), image(A))).replace(/ xmlns:image=".*?"/, ''),
      'xmlns:image=',
      6,
    ],
  ])('%s', async (_, content, cause, line) => {
    const result = await lintText(content);
    expect(counts(result, 'error', 'warning')).toEqual({ 'xml/malformed': 1, 'url/absolute': 1 });
    expect(exampleOf(result, 'xml/malformed')).toMatchObject({ message: expect.stringContaining(cause), line });
  });
});

describe('harmless spellings are clean', () => {
  const plain = urlset(url(A, '<lastmod>2026-06-01</lastmod>'));
  test.each([
    ['a BOM', `\ufeff${plain}`],
    ['CRLF', plain.replaceAll('\n', '\r\n')],
    [
      'a stylesheet and comments',
      plain.replace('<urlset', '<?xml-stylesheet href="a.xsl?a&b"?><!-- <urlset> & -->\n<urlset') +
        '<!-- </urlset> -->',
    ],
    ['CDATA and padding', plain.replace(A, `\n <![CDATA[${A}&b]]>\n`)],
    ['prefixes', plain.replace(/<(\/?)(?=[a-z])/g, '<$1s:').replace('xmlns', 'xmlns:s')],
    ['single quotes and lower case', plain.replaceAll('"', "'").replace('UTF', 'utf')],
    [
      'a schema location',
      plain.replace(
        '<urlset',
        '<urlset xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance" xsi:schemaLocation="a b"',
      ),
    ],
    [
      'a namespace declared in place',
      urlset(url(A, `<link xmlns="${NAMESPACES.xhtml}" rel="alternate" hreflang="en" href="${A}"/>`)),
    ],
    [
      'a mobile alternate',
      urlset(url(A, '<xhtml:link rel="alternate" media="only screen" href="https://m.shop.example/a"/>')),
    ],
    [
      'a priority as floating point prints it',
      urlset(url(A, '<priority>0.8000000000000000444089209850062616</priority>')),
    ],
    ['a comment of 11 MB', plain.replace('<url>', `<!--${'x'.repeat(11e6)}--><url>`)],
    ['a long comment before the root', plain.replace('<urlset', `<!--${'é'.repeat(1e6)}--><urlset`)],
    [
      'every extension',
      urlset(
        url(
          A,
          alternate('x-default', A),
          image(`${A}.jpg?w=2`),
          video(`<video:player_loc>${A}/p</video:player_loc>`),
          news('2026-06-15'),
        ),
      ),
    ],
  ])('%s', async (_, content) => {
    const result = await lintText(content);
    expect([counts(result), result.totals.entries, result.verdict]).toEqual([{}, 1, 'pass']);
  });
});

describe('schema faults', () => {
  test('each value of a misordered entry is still judged, and placed within a one-line file', async () => {
    const entry = `<url>${image(A)}<priority>2</priority><changefreq>often</changefreq><size/><loc>${A}</loc><loc>${A}</loc></url>`;
    const content = urlset(entry).replace(/\n */g, '');
    const result = await lintText(content);
    expect(counts(result)).toEqual({ 'xsd/invalid': 4, 'xsd/element-order': 1 });
    const marked = result.findings[0].examples.map(({ line, column }) => [
      line,
      /<\w+/.exec(content.slice(column - 1))[0],
    ]);
    expect(marked).toEqual(['<priority', '<changefreq', '<size', '<loc'].map((tag) => [1, tag]));
  });

  test.each([
    ['<changefreq> daily </changefreq>', 'without the space around it'],
    ['<changefreq>Daily</changefreq>', 'one of always, hourly'],
    ['<lastmodd>2026-01-01</lastmodd>', 'Did you mean <lastmod>?'],
    ['<image:loc>https://a.example/a.jpg</image:loc>', '<image:loc> is not allowed in <url>'],
    ['<xhtml:link href="https://a.example/"/>', 'needs the attribute "rel"'],
    [alternate('en', A).replace('hreflang', 'lang'), 'may not have the attribute "lang"'],
    ['stray', 'may not hold text'],
    [news('2026-06-15').replace(/<news:title>.*/, ''), 'has no <news:title>'],
    [
      video(`<video:player_loc>${A}/p</video:player_loc>`).replace('Setting', 'x'.repeat(100)),
      'at most 100 characters',
    ],
  ])('%s', async (inner, words) => {
    const result = await lintText(urlset(url(A, inner)));
    expect(counts(result)).toEqual({ 'xsd/invalid': 1 });
    expect(exampleOf(result, 'xsd/invalid').message).toContain(words);
  });

  test('a check that is turned off silences its fault, but one that the preset lacks leaves it to the XSD', async () => {
    const content = urlset(url(A, '<lastmod>yesterday</lastmod>', news('2026-06-15', 'en-GB')));
    expect(counts(await lintText(content, { checks: { 'lastmod/invalid': 'off' } }))).toEqual({ 'news/fields': 1 });
    expect(counts(await lintText(content, { preset: 'protocol' }))).toEqual({ 'lastmod/invalid': 1, 'xsd/invalid': 1 });
  });

  test('what only the schema minds is a warning', async () => {
    const result = await lintText(urlset(url(A, '<changefreq> daily </changefreq>', news('2026-06-15T08:00Z'))));
    expect([counts(result, 'warning'), result.verdict]).toEqual([{ 'xsd/invalid': 2 }, 'pass']);
  });

  test('entries spelled <URL> are not also called an empty file', async () => {
    const result = await lintText(urlset(url(A), url(A)).replace(/(<\/?)url>/g, '$1URL>'));
    expect(counts(result)).toEqual({ 'xsd/invalid': 1 });
    expect(exampleOf(result, 'xsd/invalid').message).toContain('Did you mean <url>?');
  });
});

describe('namespaces', () => {
  const good = urlset(
    url(A, image(A)),
    url(`${A}b`, image(A), '<priority>7</priority>').replace(/(<image.*)(\s*)(<prio.*)/, '$3$2$1'),
  );
  test.each([
    ['missing', good.replace(/ xmlns=".*?"/, '')],
    ['https', good.replace('http://www.sitemaps', 'https://www.sitemaps')],
    ['a closing slash', good.replace('0.9', '0.9/')],
    ["Google's old one", good.replace(NAMESPACES.sitemap, 'http://www.google.com/schemas/sitemap/0.84')],
    ['a stray bracket', good.replace('1.1', '1.1)')],
  ])('%s is one finding, and the entries are still validated', async (_, content) => {
    expect(counts(await lintText(content))).toEqual({ 'xml/namespace': 1, 'xsd/invalid': 1 });
  });

  test('a near miss that no element uses is only a warning', async () => {
    const content = urlset(url(A)).replace(
      '<urlset',
      '<urlset xmlns:video="https://www.google.com/schemas/sitemap-video/1.1"',
    );
    const result = await lintText(content);
    expect([counts(result, 'warning'), result.verdict]).toEqual([{ 'xml/namespace': 1 }, 'pass']);
  });
});

describe('what is not a readable sitemap', () => {
  const good = urlset(url(A));
  test.each([
    ['', 'file/empty', 'empty'],
    ['{"error":"not found"}', 'file/not-a-sitemap', 'JSON'],
    ['<html><title>Sign in</title>', 'file/not-a-sitemap', 'titled "Sign in"'],
    [`${DECLARATION}<Error><Code>AccessDenied</Code></Error>`, 'file/not-a-sitemap', '<Error>'],
    ['Not Found', 'file/not-a-sitemap', 'Not Found'],
    [DECLARATION, 'xml/malformed', 'no root'],
    [Buffer.from(`\ufeff${good}`, 'utf16le'), 'file/encoding', 'UTF-16'],
    [Buffer.from(urlset(url(`${A}é`)).replace('UTF-8', 'ISO-8859-1'), 'latin1'), 'file/encoding', 'not UTF-8'],
    [
      good.replace('<urlset', '<!DOCTYPE urlset [<!ENTITY x "y">]><urlset').replace(A, `${A}&x;`),
      'xml/doctype',
      'DOCTYPE',
    ],
    [urlset(url(A, '<a>'.repeat(200_000) + '</a>'.repeat(200_000))), 'limits/markup', 'nested'],
    [
      urlset(url(A, `<a ${Array.from({ length: 50_000 }, (_, i) => `a${i}=""`).join(' ')}/>`)),
      'limits/markup',
      'attributes',
    ],
    [urlset(url(A + 'x'.repeat(5e6))), 'limits/markup', 'characters long'],
  ])('case %#', async (content, check, words) => {
    const result = await lintText(content);
    expect(counts(result)).toEqual({ [check]: 1 });
    expect(exampleOf(result, check).message).toContain(words);
  });

  test('a cut gzip file is one finding, and what came before the cut is still checked', async () => {
    const entries = Array.from({ length: 20_000 }, (_, i) => url(`${SITE}${i}`));
    const packed = gzipSync(urlset(LAST, entries.join('')));
    const result = await lintText(packed.subarray(0, packed.length / 2), {}, 'sitemap.xml.gz');
    expect(counts(result)).toEqual({ 'file/compression': 1, 'url/absolute': 1 });
    expect(result.totals.entries).toBeGreaterThan(5000);
    expect(result.coverage.unreadSitemaps).toHaveLength(1);
  });

  test('a file that is cut anywhere after its first entry is one finding', async () => {
    const whole = urlset(url(A), url(`${A}&amp;b`, '<lastmod>2026-01-01</lastmod>', image(A)));
    for (let end = whole.indexOf('</url>') + 6; end < whole.length - 1; end++) {
      expect([end, counts(await lintText(whole.slice(0, end)))]).toEqual([end, { 'xml/malformed': 1 }]);
    }
  });

  test('the bytes decide how a file is unpacked', async () => {
    for (const [name, content] of [
      ['sitemap.xml', gzipSync(good)],
      ['sitemap.xml.gz', gzipSync(gzipSync(good))],
    ]) {
      const result = await lintText(content, {}, name);
      expect([counts(result), result.totals.entries]).toEqual([{ 'file/gzip-mismatch': 1 }, 1]);
    }
  });
});

describe('text and feeds', () => {
  test('each line of a text sitemap is judged for what it is', async () => {
    const lines = [
      '\ufeff# pages',
      A,
      '',
      `${A}1 ${A}2`,
      `${A}3\t2026-01-01`,
      'Our best pages',
      '/relative',
      `  ${A} b.pdf  `,
    ];
    const result = await lintText(lines.join('\r\n'), {}, 'sitemap.txt');
    expect(counts(result)).toEqual({ 'text/extra-content': 4, 'url/absolute': 1, 'url/invalid-characters': 1 });
    expect([result.totals.entries, exampleOf(result, 'url/invalid-characters')]).toMatchObject([
      7,
      { line: 8, column: 3 },
    ]);
  });

  test.each([
    [
      'rss',
      `<rss version="2.0"><channel><link>/site</link><item><link>${A}</link><pubDate>Mon, 01 Mar 2027 10:00:00 GMT</pubDate></item><item><title>R&D</title></item></channel></rss>`,
    ],
    [
      'atom',
      `<feed xmlns="http://www.w3.org/2005/Atom"><entry><link rel="edit" href="/e"/><link href="${A}"/><updated>2027-03-01T10:00:00Z</updated></entry><entry><title>R&D</title></entry></feed>`,
    ],
  ])('%s gives its links and dates', async (kind, body) => {
    const result = await lintText(DECLARATION + body, {}, 'feed.xml');
    expect(result.sitemaps).toMatchObject([{ kind, entries: 2 }]);
    expect(counts(result)).toEqual({ 'lastmod/future': 1, 'url/absolute': 1, 'xml/malformed': 1 });
  });
});
