import js from '@eslint/js';
import { defineConfig } from 'eslint/config';
import globals from 'globals';
import typescript from 'typescript-eslint';

/** What each folder of src/ may import, besides itself and model/. */
const LAYERS = {
  commands: ['cli', 'config', 'engine', 'generate', 'report'],
  cli: ['config', 'report'],
  generate: ['engine', 'records'],
  engine: ['site', 'parse', 'records', 'checks'],
  records: ['parse'],
  config: ['checks'],
  report: ['checks'],
  checks: [],
  parse: [],
  site: [],
  model: [],
};

function layerRule(layer, allowed) {
  const barred = Object.keys(LAYERS).filter((other) => ![layer, 'model', ...allowed].includes(other));
  const patterns = [{ regex: `^(\\.\\./)+(${barred.join('|')})/`, message: 'See docs/architecture.md.' }];
  if (layer !== 'commands' && layer !== 'cli') {
    patterns.push({ regex: '^@oclif/', message: 'Only commands/ and cli/ know oclif.' });
  }
  if (layer === 'checks') {
    patterns.push({ regex: '^node:(fs|net|http|https|dns|child_process)', message: 'Checks do no I/O.' });
  }
  return { files: [`src/${layer}/**`], rules: { 'no-restricted-imports': ['error', { patterns }] } };
}

export default defineConfig(
  { ignores: ['dist'] },
  js.configs.recommended,
  typescript.configs.recommended,
  { languageOptions: { globals: globals.node } },
  {
    files: ['src/**/*.ts'],
    extends: [typescript.configs.strictTypeChecked],
    languageOptions: { parserOptions: { projectService: true } },
    rules: {
      'no-console': 'error',
      '@typescript-eslint/explicit-function-return-type': ['error', { allowExpressions: true }],
      '@typescript-eslint/restrict-template-expressions': ['error', { allowNumber: true }],
      '@typescript-eslint/no-confusing-void-expression': ['error', { ignoreArrowShorthand: true }],
    },
  },
  Object.entries(LAYERS).map(([layer, allowed]) => layerRule(layer, allowed)),
);
