import type { Generator } from '../generator.js';

export const astro: Generator = {
  name: 'Astro',
  packages: ['astro'],
  configs: ['astro.config.mjs', 'astro.config.js', 'astro.config.ts', 'astro.config.mts', 'astro.config.cjs'],
  build: { command: 'astro build', folders: () => ['dist/client', 'dist'] },
  marks: {},
  advice: {},
};
