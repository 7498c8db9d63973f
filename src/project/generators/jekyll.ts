import type { Generator } from '../generator.js';

export const jekyll: Generator = {
  name: 'Jekyll',
  configs: ['_config.yml'],
  build: { command: 'bundle exec jekyll build', folders: () => ['_site'] },
  marks: {},
  advice: {},
};
