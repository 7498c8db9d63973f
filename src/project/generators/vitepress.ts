import type { Generator } from '../generator.js';

export const vitePress: Generator = {
  name: 'VitePress',
  packages: ['vitepress'],
  configs: [
    'docs/.vitepress/config.mts',
    'docs/.vitepress/config.ts',
    'docs/.vitepress/config.mjs',
    'docs/.vitepress/config.js',
    '.vitepress/config.mts',
    '.vitepress/config.ts',
    '.vitepress/config.mjs',
    '.vitepress/config.js',
  ],
  build: { command: 'vitepress build', folders: () => ['docs/.vitepress/dist', '.vitepress/dist'] },
  marks: {},
  advice: {},
};
