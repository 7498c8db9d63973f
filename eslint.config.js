import js from '@eslint/js';
import { defineConfig } from 'eslint/config';
import globals from 'globals';
import typescript from 'typescript-eslint';
import { noImportCycle } from './scripts/no-import-cycle.js';

/** The folders of src/, lowest first. Each may import only from the rows above its own. */
const LAYERS = [
  ['model'],
  ['options', 'parse', 'project', 'store', 'workers'],
  ['facts'],
  ['checks', 'records', 'site'],
  ['findings'],
  ['sitemaps'],
  ['catalog', 'results'],
  ['crawl', 'report', 'search'],
  ['changes', 'diagnose'],
  ['fix', 'generate', 'submit'],
  ['conform'],
  ['run', 'serve'],
  ['cli'],
  ['commands'],
];

function layerRule(layer, row) {
  const barred = LAYERS.slice(row)
    .flat()
    .filter((other) => other !== layer);
  const patterns = barred.map((other) => ({ regex: `^(\\.\\./)+${other}/`, message: 'See docs/architecture.md.' }));
  if (layer !== 'commands' && layer !== 'cli') {
    patterns.push({ regex: '^@oclif/', message: 'Only commands/ and cli/ know oclif.' });
  }
  if (layer === 'checks' || layer === 'facts') {
    patterns.push({ regex: '^node:(fs|net|http|https|dns|child_process)', message: 'Facts and checks do no I/O.' });
  }
  return { files: [`src/${layer}/**`], rules: { 'no-restricted-imports': ['error', { patterns }] } };
}

export default defineConfig(
  { ignores: ['dist'] },
  js.configs.recommended,
  typescript.configs.recommended,
  { languageOptions: { globals: globals.node } },
  { files: ['bin/run.js'], rules: { '@typescript-eslint/no-require-imports': 'off' } },
  {
    files: ['src/**/*.ts'],
    extends: [typescript.configs.strictTypeChecked],
    languageOptions: { parserOptions: { projectService: true } },
    plugins: { local: { rules: { 'no-import-cycle': noImportCycle } } },
    rules: {
      'local/no-import-cycle': 'error',
      'no-console': 'error',
      '@typescript-eslint/explicit-function-return-type': ['error', { allowExpressions: true }],
      '@typescript-eslint/restrict-template-expressions': ['error', { allowNumber: true }],
      '@typescript-eslint/no-confusing-void-expression': ['error', { ignoreArrowShorthand: true }],
    },
  },
  LAYERS.flatMap((layers, row) => layers.map((layer) => layerRule(layer, row))),
);
