import { expect, test } from 'vitest';
import { nameOptions } from '../../src/options/library-wording.js';

test.each([
  ['Give --base-url, or raise --max-pages.', 'Give `baseUrl`, or raise `maxPages`.'],
  ['--follow-links cannot go with --shard. Run it apart.', '`followLinks` cannot go with `shard`. Run it apart.'],
  ['Add --from mediawiki.', "Add `from: 'mediawiki'`."],
  ['Give one with --lang <code>, such as de.', "Give one with `lang: '<code>'`, such as de."],
  ["Write --header 'Name: value'.", "Write `headers: { 'Name': 'value' }`."],
  ['(add --map https://a.example/=dist)', "(add `map: { 'https://a.example/': 'dist' }`)"],
  ['Add --allow-drop "/help/*".', "Add `allowDrop: ['/help/*']`."],
  ['--update-baseline --baseline', '`updateBaseline` `baseline`'],
])('%s', (message, expected) => {
  expect(nameOptions(message)).toBe(expected);
});

test.each([
  '"a --all b" does not exist.',
  'Cannot read dist/--fix or --fix.xml.',
  'Run: sitemapctl audit https://a.example --sample 0',
  'There is no --such-flag.',
])('leaves %s alone', (message) => {
  expect(nameOptions(message)).toBe(message);
});
