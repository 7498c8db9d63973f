import type { Generator } from '../generator.js';

export const mkDocs: Generator = {
  name: 'MkDocs',
  configs: ['mkdocs.yml', 'mkdocs.yaml'],
  build: { command: 'mkdocs build', folders: () => ['site'] },
  marks: {},
  advice: {},
};
