import { expect, it } from 'vitest';
import { readDeclared } from '../../../src/site/hosting/declared.js';

it.each([
  ['export const config: Config = { path: "/a" };', ['/a']],
  ["export const config = {\r\n  // Don't, {\r\n  'path': ['/a/*', /* old */ `/b`,] as const,\r\n};", ['/a/*', '/b']],
  ['var config2 = { path: "/a" };\nexport {\n  config2 as config,\n  handler as default\n};', ['/a']],
  ['export const config = { header: { path: "/a" } };\nconst other = { path: "/b" };', []],
  ['// export const config = { path: "/a" };', []],
  ['const config = { path: "/a" };\nexport default config;', []],
  ['export const config = { path: ["/a", ...more] };', undefined],
  ['export const config = { path: `${base}/a` };', undefined],
  ['export const config = { path };', undefined],
  ['export const config = { ...shared };', undefined],
  ['export const config = make();', undefined],
  ['export { config } from "./other.js";', undefined],
])('reads the path of %j as %j', (code, expected) => {
  expect(readDeclared(code)('path')).toEqual(expected);
});
