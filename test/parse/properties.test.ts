import { spawnSync } from 'node:child_process';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { alternate, image, index, news, SITE, url, urlset, video } from '../../src/checks/example.js';
import { cutIntoBatches } from '../../src/parse/batches.js';
import { readHead } from '../../src/parse/head.js';
import { Locator } from '../../src/parse/position.js';
import { readBatch } from '../../src/parse/read-batch.js';
import { Unpacked } from '../../src/parse/unpack.js';
import { readWithSax } from '../../src/parse/xml/sax-reader.js';
import { scan } from '../../src/parse/xml/scan.js';
import { NamespaceScope } from '../../src/parse/xml/scope.js';
import { TreeBuilder } from '../../src/parse/xml/tree-builder.js';
import { lint } from '../support/commands.js';
import { NOW } from '../support/lint.js';
import { findProgram } from '../support/programs.js';
import { sandbox } from '../support/sandbox.js';

const joined = (arbitrary, maxLength) => fc.array(arbitrary, { maxLength }).map((parts) => parts.join(''));
const blank = fc.constantFrom('', ' ', '\n', '\r\n\t');
const characters = fc.constantFrom(
  'a',
  'é',
  '😀',
  ' ',
  '\n',
  '>',
  '/',
  '=',
  '&amp;',
  '&lt;',
  '&#233;',
  '&#x1F600;',
  '&amp;amp;',
);
const attribute = (name) =>
  fc
    .tuple(blank, fc.constantFrom('"', "'"), joined(characters, 3))
    .map(([gap, mark, value]) => ` ${name}${gap}=${gap}${mark}${value}${mark}`);
const { element } = fc.letrec((tie) => ({
  content: joined(
    fc.oneof(
      { maxDepth: 3 },
      characters,
      fc.constantFrom('<!-- </url> -->', '<![CDATA[</url>&]]]]>', '<?pi </url> ?>'),
      tie('element'),
    ),
    4,
  ),
  element: fc
    .tuple(
      fc.constantFrom('url', 'loc', 'image:loc'),
      fc.subarray(['a', 'href', 'xml:lang']).chain((names) => fc.tuple(...names.map(attribute))),
      blank,
      fc.option(tie('content')),
    )
    .map(
      ([name, attributes, gap, content]) =>
        `<${name}${attributes.join('')}${gap}${content === null ? '/>' : `>${content}</${name}${gap}>`}`,
    ),
}));

test('the scanner and sax build the same tree from well-formed XML', () => {
  const head = readHead(Buffer.from(urlset(image(''))), '', true);
  fc.assert(
    fc.property(joined(fc.oneof(element, blank), 4), (text) => {
      const [quick, plain] = [scan, readWithSax].map((read) => {
        const builder = new TreeBuilder(NamespaceScope.ofRoot(head, []), false);
        expect(read(text, { start: 0, end: text.length }, builder)).toBe(read === scan ? text.length : undefined);
        return builder.elements;
      });
      expect(quick).toEqual(plain);
    }),
    { seed: 1, numRuns: 500 },
  );
});

async function placedEntries(bytes, chunkBytes, batchBytes) {
  const chunks = Array.from({ length: Math.ceil(bytes.length / chunkBytes) }, (_, i) =>
    bytes.subarray(i * chunkBytes, (i + 1) * chunkBytes),
  );
  const found = { entries: [], faults: [], batches: 0 };
  for await (const batch of cutIntoBatches(new Unpacked(chunks, Infinity), 'sitemap.xml', batchBytes)) {
    const { text, entries, faults } = await readBatch(batch);
    const { locate } = new Locator(text, batch.start);
    found.entries.push(
      ...entries.map(({ element }) => [text.slice(element.start, element.end), locate(element.start)]),
    );
    found.faults.push(...faults.map(({ message }) => message));
    found.batches++;
  }
  return found;
}

test('no cut falls inside CDATA that holds an end tag', async () => {
  const caption = fc.array(fc.constantFrom('</url>', '<![CDATA[', ']]', ' >', 'words '.repeat(9)), { maxLength: 6 });
  await fc.assert(
    fc.asyncProperty(fc.array(caption, { minLength: 10, maxLength: 20 }), async (captions) => {
      const entries = captions.map((parts) =>
        url(SITE, image(SITE, `<image:title><![CDATA[${parts.join('')}]]></image:title>`)),
      );
      const bytes = Buffer.from(urlset(...entries));
      const { batches, ...cut } = await placedEntries(bytes, bytes.length, 100);
      expect(batches).toBeGreaterThan(1);
      expect({ ...cut, batches: 1 }).toEqual(await placedEntries(bytes, bytes.length, 1e6));
    }),
    { seed: 1, numRuns: 50 },
  );
});

test('entries and their positions do not depend on where the file is cut', async () => {
  let cuts = 0;
  await fc.assert(
    fc.asyncProperty(
      fc.array(fc.tuple(element, blank), { minLength: 20, maxLength: 40 }),
      fc.integer({ min: 1, max: 999 }),
      async (parts, chunkBytes) => {
        const bytes = Buffer.from(
          `\ufeff${urlset(image(''), parts.map(([inner, gap]) => `<url>${gap ? `<x xmlns="urn:x">${inner}</x>` : 'plain'.repeat(30)}</url>${gap}`).join(''))}`,
        );
        const { batches, ...cut } = await placedEntries(bytes, chunkBytes, 300);
        cuts += batches - 1;
        expect({ ...cut, batches: 1 }).toEqual(await placedEntries(bytes, bytes.length, 1e6));
      },
    ),
    { seed: 1, numRuns: 40, endOnFailure: true },
  );
  expect(cuts).toBeGreaterThan(100);
});

const A = `${SITE}a`;
const VALID = [
  urlset(
    url(A, '<lastmod>2026-06-01</lastmod>', alternate('x-default', A), image(`${A}.jpg`), news('2026-06-15')),
    '<!-- films -->',
    url(`<![CDATA[${A}/film]]>`, video(`<video:player_loc>${A}/r&amp;d</video:player_loc>`)),
  ),
  index(`${SITE}child.xml`),
  `<?xml version="1.0"?>\n<rss version="2.0"><channel><title>a</title><item><link>${A}</link></item></channel></rss>\n`,
];
const JUNK = [
  '<',
  '>',
  '&',
  '"',
  "'",
  '/',
  '=',
  ' ',
  ':',
  '\0',
  '\x1b',
  '\xff',
  '\xc3',
  '<!--',
  '-->',
  '--',
  ']]>',
  '<![CDATA[',
  '<?',
  '?>',
  '<?xml ?>',
  '<!DOCTYPE a>',
  '&#0;',
  '&x;',
  '</url>',
  '<url>',
  '</urlset>',
  '<a>',
  ' a="1"',
  ' xmlns="x"',
  ' x:a="1"',
];

test.runIf(findProgram('xmllint'))(
  'a damaged sitemap never crashes a run, and never passes where xmllint finds it malformed',
  async () => {
    const box = sandbox({ 'child.xml': urlset(url(A)) });
    const damage = fc.record({
      at: fc.nat(),
      cut: fc.constantFrom(0, 0, 1, 1, 7, 60, 1e6),
      junk: fc.constantFrom('', ...JUNK),
    });
    let malformed = 0;
    await fc.assert(
      fc.asyncProperty(
        fc.constantFrom(...VALID),
        fc.array(fc.noBias(damage), { minLength: 1, maxLength: 3 }),
        async (valid, damages) => {
          const text = damages.reduce(
            (xml, { at, cut, junk }) =>
              xml.slice(0, at % xml.length || 0) + junk + xml.slice((at % xml.length || 0) + cut),
            valid,
          );
          const path = box.write('sitemap.xml', Buffer.from(text, 'latin1'));
          const result = await lint(path, { now: NOW });
          expect(result.incomplete.join()).not.toContain('process that was reading');
          // Google reads a file with blanks before its declaration, so that alone is a warning.
          const input = Buffer.from(text.replace(/^[ \n]+/, ''), 'latin1');
          if (spawnSync('xmllint', ['--noout', '--nonet', '-'], { input }).status === 0) return;
          malformed++;
          expect(result.verdict).toBe('fail');
        },
      ),
      { seed: 1, numRuns: 400 },
    );
    expect(malformed).toBeGreaterThan(150);
  },
);
