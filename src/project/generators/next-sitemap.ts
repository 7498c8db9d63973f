import type { Generator } from '../generator.js';

export const nextSitemap: Generator = {
  name: 'Next.js with next-sitemap',
  packages: ['next', 'next-sitemap'],
  configs: ['next-sitemap.config.js', 'next-sitemap.config.cjs', 'next-sitemap.config.mjs'],
  build: { command: 'next build && next-sitemap', folders: () => ['out'] },
  marks: {},
  advice: {},
};
