import type { Generator } from '../generator.js';

export const nuxt: Generator = {
  name: 'Nuxt',
  packages: ['nuxt'],
  configs: ['nuxt.config.ts', 'nuxt.config.js', 'nuxt.config.mjs'],
  build: { command: 'nuxt generate', folders: () => ['.output/public'] },
  marks: {},
  advice: {},
};
