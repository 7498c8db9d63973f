import type { Generator } from '../generator.js';

export const next: Generator = {
  name: 'Next.js',
  packages: ['next'],
  configs: ['next.config.mjs', 'next.config.js', 'next.config.ts', 'next.config.mts', 'next.config.cjs'],
  build: { command: 'next build', folders: () => ['out'] },
  marks: {},
  advice: {},
};
