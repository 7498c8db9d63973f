import type { Generator } from '../generator.js';

export const eleventy: Generator = {
  name: 'Eleventy',
  packages: ['@11ty/eleventy'],
  configs: ['.eleventy.js', 'eleventy.config.js', 'eleventy.config.mjs', 'eleventy.config.cjs'],
  build: { command: 'eleventy', folders: () => ['_site'] },
  marks: {},
  advice: {},
};
