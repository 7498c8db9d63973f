import { gzipSync } from 'node:zlib';
import { expect, test } from 'vitest';
import { SITE, url, urlset } from '../../src/checks/example.js';
import { TextDigest } from '../../src/parse/text-digest.js';
import { counts } from '../support/findings.js';
import { lintFolder } from '../support/lint.js';

function digestOf(...chunks) {
  const digest = new TextDigest();
  for (const chunk of chunks) digest.add(Buffer.from(chunk));
  return digest.hex;
}

test.each([[['a\r\nb\r\n']], [['a\r', '\nb\r', '', '\n']], [['a\rb\r']], [['a\n', 'b']]])(
  '%j has the digest of the same lines with LF',
  (chunks) => expect(digestOf(...chunks)).toBe(digestOf('a\nb\n')),
);

test.each(['ab\n', 'a\r\n\r\nb\n', 'a\n\rb\n', 'a b\n'])('%j has another', (text) => {
  expect(digestOf(text)).not.toBe(digestOf('a\nb\n'));
});

const twins = (xml) => ({ 'sitemap.xml': xml.replaceAll('\n', '\r\n'), 'sitemap.xml.gz': gzipSync(xml) });

test('twins that differ only in line ends are equal', async () => {
  expect(counts(await lintFolder(twins(urlset(url(SITE)))))).toEqual({});
});

test('and stay so when they are repaired', async () => {
  const result = await lintFolder(twins(urlset(url(`${SITE}r&d`))), { fix: true });
  expect(counts(result)).toEqual({});
});
