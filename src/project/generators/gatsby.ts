import type { Generator } from '../generator.js';

export const gatsby: Generator = {
  name: 'Gatsby',
  packages: ['gatsby'],
  configs: ['gatsby-config.js', 'gatsby-config.ts', 'gatsby-config.mjs'],
  build: { command: 'gatsby build', folders: () => ['public'] },
  marks: {},
  advice: {},
};
