import { describe, expect, it } from 'vitest';
import { findLine, findProperty, findString, listProperties } from '../../src/project/config-text.js';

describe('findString', () => {
  it.each([
    ['single quotes', "export default { site: 'a' }"],
    ['a quoted key and double quotes', 'module.exports = { "site": "a", };'],
    ['a template without a placeholder', 'export default defineConfig({ site: `a` });'],
    ['a function around it', "export default defineConfig(async ({ mode }) => { return { site: 'a' }; });"],
    ['a BOM and CRLF', "\uFEFFexport default {\r\n  site :\r\n    'a' ,\r\n};\r\n"],
    ['comments', "export default {\n  // site: 'b',\n  /* site: 'c', { */ site: 'a' // it's here\n}"],
    ['a glob that looks like a comment', "export default { include: ['**/*.md'], site: 'a', other: 'x*/' }"],
    ['a regular expression with a quote', "export default { skip: /['{/]\\/*/, site: 'a' }"],
    ['the same key further in', "export default { plugins: [feed({ site: 'b' })], i18n: { site: 'c' }, site: 'a' }"],
    ['the same key in a list', "const links = [{ site: 'b' }];\nexport default { site: 'a' }"],
    ['the same key in a helper', "const twitter = { site: 'b' };\nexport default { site: 'a' }"],
    ['a constant', "const URL_OF_SITE: string = 'a';\nexport default { site: URL_OF_SITE }"],
    ['a shorthand', "const site = 'a';\nexport default { site, base: '/' }"],
    ['an import of the same name', "import { site } from './b.js';\nexport default { site: 'a' }"],
    ['a destructuring of the same name', "const { site } = load();\nexport default { site: 'a' }"],
    ['a type with the same key', "interface Options { site: string }\nexport default { site: 'a' }"],
    ['a typed config', "const config: Config = { site: 'a' as const };"],
  ])('reads past %s', (_, text) => expect(findString(text, 'site')).toBe('a'));

  it.each([
    "{ site: process.env.SITE ?? 'a' }",
    "{ site: 'a' + path }",
    '{ site: `a${path}` }',
    "{ site: dev ? 'a' : 'b' }",
    "const start = 'a' + path;\nexport default { site: start }",
    "{ site: 'a",
  ])('gives no value for %s', (text) => expect(findString(text, 'site')).toBeUndefined());
});

it('names a property by the objects, lists and calls around it', () => {
  const text =
    'export default wrap({ kit: { adapter: adapter({ pages: 1 }) }, list: [{ a: 1 }], async serialize() {} })';
  expect(listProperties(text).map(({ path }) => path)).toEqual([
    'kit',
    'kit.adapter',
    'adapter().pages',
    'list',
    'list.[].a',
    'serialize',
  ]);
});

it('gives the line of the code, not that of a comment with the same words', () => {
  const text = "export default {\r\n  // site: 'a',\r\n  site: 'a',\r\n};";
  const lineOf = (pattern?: RegExp) => text.slice(0, pattern?.exec(text)?.index).split('\n').length;
  expect(lineOf(findProperty(text, 'site')?.line)).toBe(3);
  expect(lineOf(findLine(text, /site/))).toBe(3);
});
