import type { Generator } from '../generator.js';

export const hugo: Generator = {
  name: 'Hugo',
  configs: ['hugo.toml', 'hugo.yaml', 'hugo.json', 'config/_default/hugo.toml', 'config/_default/hugo.yaml'],
  build: { command: 'hugo', folders: () => ['public'] },
  marks: {},
  advice: {},
};
