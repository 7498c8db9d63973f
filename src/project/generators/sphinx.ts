import type { Generator } from '../generator.js';

export const sphinx: Generator = {
  name: 'Sphinx',
  configs: ['conf.py', 'docs/conf.py', 'docs/source/conf.py', 'source/conf.py'],
  build: {
    command: 'sphinx-build -M html docs docs/_build',
    folders: () => ['docs/_build/html', '_build/html', 'docs/build/html', 'build/html'],
  },
  marks: {},
  advice: {},
};
