import fc from 'fast-check';
import { expect, it } from 'vitest';
import { readShown } from '../../../src/parse/html/shown.js';
import { readSignals } from '../../../src/parse/html/signals.js';
import { readAsBrowser, summarize } from '../../support/browser-reading.js';

// For a longer trial: HTML_RUNS=200000 HTML_SEED=2 npx vitest run test/parse/html/as-a-browser --testTimeout 0
const trial = { seed: Number(process.env.HTML_SEED ?? 1), numRuns: Number(process.env.HTML_RUNS ?? 2000) };

const NOINDEX = '<meta name="robots" content="noindex">';
const SIGNALS = [
  NOINDEX,
  '<META NAME=GOOGLEBOT CONTENT=None/>',
  '<meta/name=robots/ name="x"content=a>',
  '<meta content="a>b" content=c name = \'robots\'>',
  '<meta\nname="&#114;obots"\fcontent="no&#x69;ndex&amp;&ampx&copy=&notit;\0">',
  '<meta = name=robots ="content=a">',
  '<meta http-equiv=Refresh content="0; url=/new">',
  '<meta itemprop=name content="Men&#39;s">',
  '<link rel=canonical href=/a/>',
  '<link title="a>b" hreflang=de rel=alternate href="?a=1&copy=2&lt;">',
  '<link rel="c&#x61;nonical" href="/b" href="/c" />',
  '<base href=/base/>',
  '<base target=_top>',
  '<html lang=fr>',
  '<title>A &amp b <i>\0</titles></title >',
  '<title/>T</title a=">">',
  '<a href="/x&#0;&#128;" rel="NoFollow">x</a>',
  "<area href=y'z>",
];
const COMMENTS = [
  '<!--',
  '-->',
  '--!>',
  '<!-->',
  '<!--->',
  '<!--!>',
  '<!---!>',
  '-- >',
  '<!',
  '<!-',
  '<?x',
  '</ ',
  '</>',
];
const SCRIPTS = ['<script>', '<SCRIPT/>', '<script ', '</script>', '</SCRIPT\n>', '</scripts>', '<!--<script>'];
const DEBRIS = ['<', '>', '"', "'", '=', '/', ' ', '\n', '\0', 'word', '&#32;', '&nbsp;', '<3', '<![CDATA[', ']]>'];
const STRUCTURE = ['<!doctype html>', '<head>', '</head>', '<body>', '</body>', '</html>', '</br>', '</p>', '<div/>'];
const OTHERS = ['</div>', '<img src=x>', '<p title="', '</span title=">', '<linK\0>', '<x-y>'];
const RAW = 'style textarea title xmp iframe noembed noscript template'.split(' ');
const TAGS = RAW.flatMap((name) => [`<${name}>`, `<${name}/>`, `</${name}>`, `</${name}>`]);

const oneOf = (...lists) => fc.oneof(...lists.map((list) => fc.constantFrom(...list)));
const joined = (piece, maxLength) => fc.array(piece, { maxLength, size: 'max' }).map((parts) => parts.join(''));
const within = (pairs, content) =>
  fc.tuple(fc.constantFrom(...pairs), content).map(([[start, end], inner]) => start + inner + end);

const soup = joined(oneOf(SIGNALS, SIGNALS, COMMENTS, SCRIPTS, DEBRIS, STRUCTURE, OTHERS, TAGS), 14);
const script = joined(oneOf(SCRIPTS, ['<!--', '-->', '<!-->', '-', '--!>', NOINDEX, '<plaintext>']), 10);

/** The reader keeps no tree of the HTML around and within SVG, so those elements are closed in order here. */
const whole = oneOf(SIGNALS, ['word', `<style>${NOINDEX}</style>`, `<p><![CDATA[>${NOINDEX}]]></p>`]);
const foreignPiece = fc.oneof(
  oneOf(SIGNALS.filter((markup) => !/^<(?:meta|title|html)/i.test(markup))),
  oneOf(['<title/>', '<style/>', '<script href=a />', '<g a=b/>', '<g>', '</g>', '<path/></path>', 'word']),
  oneOf(['<style>', '<template>', '<iframe>', '<noscript>', '<font>', '<svg/>', `<![CDATA[>${NOINDEX}]]>`]),
  within(
    ['foreignObject', 'desc', 'mi', 'annotation-xml'].map((name) => [`<${name} encoding=TEXT/html>`, `</${name}>`]),
    joined(oneOf(['word', '<style><link rel=canonical href=/s></style>', '<link rel=canonical href=/f>']), 3),
  ),
);
const foreign = within(
  [
    ['<svg>', '</svg>'],
    ['<math>', '</math>'],
    ['<div><svg>', '</div>'],
    ['<svg>', '<br>'],
    ['<svg>', '</p>'],
    ['<svg>', NOINDEX],
    ['<math>', '<font size=1></font>'],
    ['<template><p><svg>', '</p></template>'],
  ],
  joined(foreignPiece, 6),
);

it.each([
  ['any pieces of markup', soup],
  ['escapes in scripts', script.map((code) => `<script>${code}`)],
  ['SVG and MathML', joined(fc.oneof(whole, foreign), 4)],
])('reads %s as parse5 does', (_, pages) => {
  const property = fc.property(pages, (html) => {
    const { text, ...expected } = readAsBrowser(html);
    expect(summarize(readSignals(html, { anchors: true }))).toEqual(expected);
    expect(summarize(readSignals(html))).toEqual({ ...expected, anchors: [] });
    expect(readShown(html).text.includes('word')).toBe(text.includes('word'));
  });
  fc.assert(property, trial);
});
