import type { Generator } from '../generator.js';

export const docusaurus: Generator = {
  name: 'Docusaurus',
  packages: ['@docusaurus/core'],
  configs: ['docusaurus.config.ts', 'docusaurus.config.js', 'docusaurus.config.mjs'],
  build: { command: 'docusaurus build', folders: () => ['build'] },
  marks: {},
  advice: {},
};
