// The config files of the frameworks that site/hosting must recognise too. They stand apart from the generators, which
// lint does not load for a single file. Where a project has several, the first counts.

export const ASTRO_CONFIGS = ['mjs', 'js', 'ts', 'mts', 'cjs', 'cts'].map((type) => `astro.config.${type}`);
export const NEXT_CONFIGS = ['js', 'mjs', 'ts', 'mts', 'cjs', 'cts'].map((type) => `next.config.${type}`);
export const NUXT_CONFIGS = ['ts', 'js', 'mjs', 'mts', 'cjs', 'cts'].map((type) => `nuxt.config.${type}`);
