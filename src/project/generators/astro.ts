import { allOf, configOf, originValue, setProperty } from '../config-advice.js';
import { findString } from '../config-text.js';
import type { Generator } from '../generator.js';

const CONFIG = 'astro.config.mjs';

export const astro: Generator = {
  name: 'Astro',
  packages: ['astro'],
  configs: [CONFIG, 'astro.config.js', 'astro.config.ts', 'astro.config.mts', 'astro.config.cjs'],
  build: {
    command: 'astro build',
    folders({ config }) {
      const outDir = findString(config?.text, 'outDir') ?? 'dist';
      return [`${outDir}/client`, outDir];
    },
  },
  marks: { page: /<meta name="?generator"? content="Astro v|(?:href|src)="[^":]*\/_astro\// },
  sourcesOf(path) {
    const page = path.replace(/\/$|\.html$/, '');
    const stems = page ? [page, `${page}/index`] : ['index'];
    return stems.flatMap((stem) => ['astro', 'md', 'mdx', 'html'].map((type) => `src/pages/${stem}.${type}`));
  },
  advice: {
    slash: ({ project, spelling }) =>
      spelling?.served === '/a.html'
        ? undefined
        : allOf(
            spelling &&
              setProperty(
                configOf(project, CONFIG),
                'trailingSlash',
                spelling.served === '/a' ? "'never'" : "'always'",
              ),
          ),
    'site-url': ({ project, siteUrl }) => setProperty(configOf(project, CONFIG), 'site', originValue(siteUrl)),
  },
};
