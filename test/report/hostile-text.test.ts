import fc from 'fast-check';
import { marked } from 'marked';
import Papa from 'papaparse';
import { parse } from 'parse5';
import sax from 'sax';
import { describe, expect, it } from 'vitest';
import { FORMATS } from '../../src/report/formats.js';
import { HOSTILE, resultFilledWith } from '../support/results.js';

async function rendered(name, text) {
  const format = await FORMATS[name]();
  const result = resultFilledWith(text);
  if (format.render) return format.render(result, { color: false, columns: 80 });
  const rows = format.rows({ withChanges: true, toFile: false });
  const occurrence = { ...result.findings[0].examples[0], check: text, severity: 'error', reason: text, locale: text };
  return (
    rows.header + rows.finding(occurrence) + rows.change(result.changes.examples[0]) + (rows.footer?.(result) ?? '')
  );
}

/** Element and attribute names, in order. */
function structureOf(html) {
  const namesIn = ({ tagName, attrs, content, childNodes = [] }) => [
    ...(tagName ? [[tagName, ...attrs.map(({ name }) => name)].join(' ')] : []),
    ...(content?.childNodes ?? childNodes).flatMap(namesIn),
  ];
  return namesIn(parse(html, { scriptingEnabled: false }));
}

const pieces = fc.oneof(fc.constantFrom(...HOSTILE, ' ', ':', '#', '\\'), fc.string({ unit: 'binary', maxLength: 5 }));
const mixtures = fc.sample(fc.array(pieces, { minLength: 1, maxLength: 5 }), { seed: 5, numRuns: 150 });
const texts = [...HOSTILE, ...mixtures.map((parts) => parts.join(''))];

describe('text from a hostile sitemap', () => {
  it.each(Object.keys(FORMATS))('cannot steer a terminal or a CI runner through %s', async (name) => {
    for (const text of texts) {
      // The script of the HTML report is the same whatever the text, and has a tab.
      const output = (await rendered(name, text)).replace(/^<script>[^]*<\/html>/m, (script) =>
        script.replaceAll('\t', ''),
      );
      expect(output.replaceAll('\n', '')).not.toMatch(/[\p{Cc}\p{Cs}\p{Bidi_Control}\u2028\u2029]/u);
      expect(output).not.toMatch(/##(vso)?\[/);
      if (name !== 'github') expect(output).not.toMatch(/^\s*::/m);
    }
  });

  it('adds no GitHub annotation and no property', async () => {
    for (const text of texts) {
      const lines = (await rendered('github', text)).trimEnd().split('\n');
      expect(lines).toHaveLength(4);
      for (const line of lines.slice(0, 3)) expect(line).toMatch(/^::error (file=[^,:]*,line=1,col=1,)?title=[^,:]*::/);
    }
  });

  it('adds no line to compact', async () => {
    for (const text of texts) expect((await rendered('compact', text)).split('\n')).toHaveLength(2);
  });

  it('comes back unchanged from JSON and NDJSON', async () => {
    for (const text of texts) {
      expect(JSON.parse(await rendered('json', text))).toEqual(resultFilledWith(text));
      expect(JSON.parse((await rendered('ndjson', text)).split('\n')[0]).url).toBe(text);
    }
  });

  it('starts no formula and no new cell in CSV, whether cells are split at commas or semicolons', async () => {
    for (const text of texts) {
      const output = (await rendered('csv', text)).trimEnd();
      const { data } = Papa.parse(output, { delimiter: ',' });
      expect(data.map((row) => row.length)).toEqual([13, 13, 13]);
      for (const cell of [...data.flat(), ...output.split(';')]) expect(cell).not.toMatch(/^\s*[=+\-@]/);
    }
  });

  it('leaves JUnit well-formed, with no new element', async () => {
    for (const text of texts) {
      const names = new Set();
      const parser = sax.parser(true, { strictEntities: true });
      parser.onopentag = ({ name }) => names.add(name);
      parser.onerror = (error) => expect.fail(error.message);
      parser.write(await rendered('junit', text)).close();
      expect(names).toEqual(new Set(['testsuites', 'testsuite', 'testcase', 'error', 'failure']));
    }
  });

  it('makes no link, image, emphasis or heading in Markdown', async () => {
    const structure = async (text) =>
      structureOf(marked.parse(await rendered('markdown', text))).filter((name) => name !== 'code');
    const plain = await structure('plain');
    for (const text of texts.filter((text) => text.trim())) expect(await structure(text), text).toEqual(plain);
  });

  it('adds no element and no attribute to the HTML report', async () => {
    const plain = structureOf(await rendered('html', 'plain'));
    for (const text of texts.filter(Boolean)) expect(structureOf(await rendered('html', text)), text).toEqual(plain);
  });

  it('makes no link in SARIF', async () => {
    const { results } = JSON.parse(await rendered('sarif', '[click](https://evil.example) {0}')).runs[0];
    expect(results[1].message.text).toBe('\\[click\\](https://evil.example) {{0}}');
  });
});
