import { spawnSync } from 'node:child_process';
import { join } from 'node:path';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { xmllintSchema } from '../../bench/workloads.js';
import { alternate, image, index, news, SITE, url, urlset, video } from '../../src/checks/example.js';
import { NAMESPACES } from '../../src/model/namespaces.js';
import { SCHEMA_INSTANCE } from '../../src/parse/xml/namespaces.js';
import { lint } from '../support/commands.js';
import { counts, exampleOf } from '../support/findings.js';
import { lintText, NOW } from '../support/lint.js';
import { findProgram } from '../support/programs.js';
import { ROOT, sandbox } from '../support/sandbox.js';

const A = `${SITE}a`;
const DAY = '<lastmod>2026-06-01</lastmod>';
const withXsi = (xml) =>
  xml.replace(' xmlns=', ` xmlns:xsi="${SCHEMA_INSTANCE}" xmlns:xs="http://www.w3.org/2001/XMLSchema" xmlns=`);

test.each([
  [url(A, DAY.replace('>', ' xsi:nil="true">')), '<lastmod> may not have the attribute "xsi:nil".', 2],
  [url(A).replace('>', ' xsi:foo="1">'), '<url> may not have the attribute "xsi:foo".', 0],
  [url(A, DAY.replace('>', ' xsi:type="xs:string">')), '"xsi:type" on <lastmod>', 2],
  [url(A, '<![CDATA[ ]]>', DAY), '<url> may not hold a CDATA section', 0],
  [url(A, image(A, '<![CDATA[\n]]>')), '<image:image> may not hold a CDATA section', 2],
  ['<![CDATA[ ]]>', 'Text is not allowed directly in <urlset>', 0],
  [url(A, alternate('x-default', A), alternate('fr', `${A}#b#c`)), '"href" on <xhtml:link> is', 3],
])('what libxml2 refuses is found and placed, whatever else the file holds: %#', async (entry, words, linesIn) => {
  const others = [
    url(`${A}1`),
    url(`${A}1`, '<lastmod>2026-06</lastmod>'),
    url(`${A}1`, '<stock xmlns="urn:stock">3</stock>'),
  ];
  for (const other of others) {
    const xml = withXsi(urlset(other, entry, url(`${A}2`)));
    const result = await lintText(xml);
    expect(counts(result, 'error')).toEqual({ 'xsd/invalid': 1 });
    const { message, line } = exampleOf(result, 'xsd/invalid');
    expect(message).toContain(words);
    expect(line).toBe(xml.slice(0, xml.indexOf(entry)).split('\n').length + linesIn);
  }
});

test('an extension without a schema hides no fault of its entry', async () => {
  const result = await lintText(urlset(url(A, '<stock xmlns="urn:stock"><a/></stock>', '<![CDATA[ ]]>')));
  expect(counts(result)).toEqual({ 'xsd/invalid': 1, 'xml/unknown-extension': 1 });
});

test('a schema location needs the right namespace for its prefix', async () => {
  const xml = withXsi(urlset(url(A))).replace(' xmlns=', ' xsi:schemaLocation="a b" xmlns=');
  expect(counts(await lintText(xml))).toEqual({});
  const result = await lintText(xml.replace(SCHEMA_INSTANCE, SCHEMA_INSTANCE.replace('http', 'https')));
  expect(counts(result, 'warning')).toEqual({ 'xsd/invalid': 1 });
});

test.each(['root', 'element'])('a prefix is not trusted when the %s binds it to another namespace', async (place) => {
  const film = video(`<video:player_loc>${A}/1</video:player_loc>`).replace('Setting the bezel', 'x'.repeat(101));
  const declaration = ` xmlns:video="${NAMESPACES.video}"`;
  const onRoot = urlset(url(A, film));
  const onElement = onRoot.replace(declaration, '').replace('<video:video', `$&${declaration}`);
  const xml = (place === 'root' ? onRoot : onElement).replace(/(?<=<\/?|xmlns:)video(?=[:=])/g, 'image');
  expect(exampleOf(await lintText(xml), 'xsd/invalid').message).toContain('at most 100 characters');
});

const VALID = [
  urlset(
    url(A, DAY, '<changefreq>daily</changefreq>', '<priority>0.5</priority>', alternate('x-default', A)),
    url(`${A}/1`, DAY, image(`${A}.jpg`, '<image:title>A</image:title>'), '<mobile:mobile/>'),
    url(`${A}/2`, DAY, image(`${A}.png`, '<image:title>B</image:title>'), '<mobile:mobile/>'),
  ),
  urlset(
    url(A, news('2026-06-15')),
    url(`${A}/1`, video(`<video:player_loc>${A}/p</video:player_loc>`, '<video:rating>4</video:rating>')),
  ),
  index(`${SITE}child.xml`).replace('</loc>', `</loc>${DAY}`),
].map(withXsi);

const FOREIGN = '<stock xmlns="urn:stock">3</stock>';
const LONG_DECIMAL = `0.${'3'.repeat(30)}`;
/** Where sitemapctl parts from libxml2 on purpose. */
const DIFFERENCES = {
  'an extension without a schema is a notice': (xml) => xml.includes(FOREIGN),
  'a decimal may have more digits than libxml2 reads': (xml) => xml.includes(LONG_DECIMAL),
  'an extension before the first entry is refused': (xml) =>
    /<(urlset|sitemapindex)[^>]*>[^]*?<\w+:/.exec(xml)?.[0].search(/<(url|sitemap)[ >]/) === -1,
};

const LEAF = /<([\w:]+)[^<>]*>[^<>]*<\/\1>|<[^<>]*\/>/g;
const MUTATIONS = [
  {
    places: /(?<=<[\w:]+)(?=[ >/])/g,
    texts: [
      ...['nil="true"', 'nil="false"', 'foo="1"', 'type="xs:date"', 'type="x"'].map((rest) => ` xsi:${rest}`),
      ...[' xsi:schemaLocation="a b"', ' xs:schemaLocation="a b"', ' id="1"', ' xml:lang="en"', ' xmlns:a="urn:a"'],
      ` xmlns:image="${NAMESPACES.video}"`,
    ],
  },
  {
    places: /(?<=[^?]>)(?=\s*<)/g,
    texts: ['<![CDATA[ ]]>', '<![CDATA[]]>', '<!-- a -->', '<?a b?>', '&#32;', '\u00a0', 'a', '<a/>', DAY, FOREIGN],
  },
  {
    places: /(?<=<[\w:]+>)[^<>\n]+|(?<=(?:href|hreflang|rel)=")[^"]*/g,
    texts: [
      '',
      ' $& ',
      '$&\n',
      '$&#b#c',
      '$&[1]',
      '$&%',
      '<![CDATA[$&]]>',
      '$&<!---->',
      '$&'.repeat(60),
      '-1',
      '2026-02-30',
      '2026-06-14T24:00:00Z',
      LONG_DECIMAL,
    ],
  },
  { places: LEAF, texts: ['', '$&$&', `${DAY}$&`, '<mobile:mobile/>$&'] },
];

function mutate(xml, { kind, place, text }) {
  const { places, texts } = MUTATIONS[kind % MUTATIONS.length];
  const found = [...xml.matchAll(places)];
  if (found.length === 0) return xml;
  const { 0: old, index: at } = found[place % found.length];
  return xml.slice(0, at) + texts[text % texts.length].replaceAll('$&', () => old) + xml.slice(at + old.length);
}

test.runIf(findProgram('xmllint'))('a changed sitemap breaks the schema exactly when xmllint says so', async () => {
  const box = sandbox({ 'child.xml': urlset(url(A)) });
  const schemas = { urlset: xmllintSchema(box.path('all.xsd')), index: join(ROOT, 'xsd/index.xsd') };
  const mutation = fc.noBias(fc.record({ kind: fc.nat(), place: fc.nat(), text: fc.nat() }));
  const changed = fc
    .tuple(fc.constantFrom(...VALID), fc.array(mutation, { minLength: 1, maxLength: 2 }))
    .map(([valid, mutations]) => mutations.reduce(mutate, valid));
  for (const xml of VALID) {
    expect(counts(await lint(box.write('sitemap.xml', xml), { now: NOW }), 'error', 'warning')).toEqual({});
  }
  const seen = { valid: 0, refused: 0 };
  await fc.assert(
    fc.asyncProperty(changed, async (xml) => {
      fc.pre(!Object.values(DIFFERENCES).some((applies) => applies(xml)));
      const path = box.write('sitemap.xml', xml);
      const schema = xml.includes('<urlset') ? schemas.urlset : schemas.index;
      const isValid = spawnSync('xmllint', ['--noout', '--nonet', '--schema', schema, path]).status === 0;
      seen[isValid ? 'valid' : 'refused']++;
      const found = Object.keys(counts(await lint(path, { now: NOW }), 'error', 'warning'));
      if (isValid) expect(found.filter((check) => check.startsWith('xsd/'))).toEqual([]);
      else expect(found).not.toEqual([]);
    }),
    { seed: 1, numRuns: 300 },
  );
  expect(Math.min(seen.valid, seen.refused)).toBeGreaterThan(50);
});
