import { expect } from 'vitest';
import { built, hosted } from './hosting.js';

/** Stands for any reason that names a line of an `.htaccess`. */
export const OPEN = expect.stringMatching(/^dist\/.*\.htaccess:\d+ /);

/** A small folder on Apache. `rules` is its `.htaccess`, or one for each of some directories. */
export function apache(rules, pages = [], prefix = undefined) {
  const byDirectory = typeof rules === 'string' ? { '': rules } : (rules ?? {});
  const files = Object.entries(byDirectory).map(([directory, text]) => [`dist/${directory}.htaccess`, text]);
  const all = { ...built('index.html', 'a.html', 'b/index.html', ...pages), ...Object.fromEntries(files) };
  return hosted(all, 'apache', prefix);
}

export function expectAnswers({ askAll }, expected) {
  expect(askAll(expected)).toEqual(expected);
}
