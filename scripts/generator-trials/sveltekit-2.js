// Version 2 has its settings in another file, and another name for one of them.
import { objectText } from '../config-sentences.js';
import trial from './sveltekit.js';

export default {
  ...trial,
  packages: ['@sveltejs/kit@2', '@sveltejs/adapter-static@3', '@sveltejs/vite-plugin-svelte', 'svelte', 'vite'],
  files: {
    ...trial.files,
    'vite.config.js': "import { sveltekit } from '@sveltejs/kit/vite';\nexport default { plugins: [sveltekit()] };\n",
    'svelte.config.js': `import adapter from '@sveltejs/adapter-static';
export default ${objectText({ kit: { adapter: 'adapter()' } })};\n`,
  },
  mistakes: { 'no origin': trial.mistakes['no origin'], 'no base': trial.mistakes['no base'] },
};
