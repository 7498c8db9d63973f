import type { Generator } from '../generator.js';

export const svelteKit: Generator = {
  name: 'SvelteKit',
  packages: ['@sveltejs/kit'],
  configs: ['svelte.config.js', 'svelte.config.ts'],
  build: { command: 'vite build', folders: () => ['build/client', 'build'] },
  marks: {},
  advice: {},
};
