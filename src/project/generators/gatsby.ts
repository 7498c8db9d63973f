import { allOf, basePathOf, configOf, originValue, quote, setBasePath, setProperty } from '../config-advice.js';
import { findLine, findProperty } from '../config-text.js';
import type { Advice, Generator, Symptom } from '../generator.js';
import { filesNamedAfter, routeOf } from '../page-routes.js';
import { hasRightOrigin } from '../site-advice.js';

const CONFIG = 'gatsby-config.js';
const PLUGIN = 'gatsby-plugin-sitemap';

export const gatsby: Generator = {
  name: 'Gatsby',
  packages: ['gatsby'],
  configs: [CONFIG, 'gatsby-config.ts', 'gatsby-config.mjs'],
  build: { command: 'gatsby build', folders: () => ['public'] },
  marks: { page: /<meta name="generator" content="Gatsby |<div id="___gatsby"/ },
  sourcesOf: (path) => filesNamedAfter(path, ['src/pages'], ['js', 'jsx', 'tsx', 'mdx']),
  advice: {
    'site-url': setUrl,
    'base-path': setUrl,
    slash: ({ project, spelling }) =>
      spelling && spelling.served !== '/a.html'
        ? setProperty(configOf(project, CONFIG), 'trailingSlash', spelling.served === '/a' ? "'never'" : "'always'")
        : undefined,
    'hidden-pages'({ project, paths }) {
      const { path: file, text } = configOf(project, CONFIG);
      const plugin = findLine(text, new RegExp(`["'\`]${PLUGIN}["'\`]`));
      if (project && !plugin) return undefined;
      const patterns = paths.map((path) => quote(`/${routeOf(path)}`)).join(', ');
      const list = findProperty(text, 'plugins.[].options.excludes');
      if (list) return { remedy: `Add ${patterns} to excludes in ${file}.`, at: [list.line] };
      const isBare = plugin && !findLine(text, new RegExp(`resolve: *["'\`]${PLUGIN}["'\`]`));
      const remedy = isBare
        ? `Replace '${PLUGIN}' with { resolve: '${PLUGIN}', options: { excludes: [${patterns}] } } in ${file}.`
        : `Add excludes: [${patterns}] to the options of ${PLUGIN} in ${file}.`;
      return { remedy, at: plugin ? [plugin] : [] };
    },
  },
};

function setUrl(symptom: Symptom): Advice | undefined {
  const { project, siteUrl } = symptom;
  const config = configOf(project, CONFIG);
  const prefix = findProperty(config.text, 'pathPrefix');
  // Without --prefix-paths, Gatsby ignores pathPrefix.
  const build = { remedy: 'Build with gatsby build --prefix-paths.', ...(prefix && { at: [prefix.line] }) };
  return allOf(
    !hasRightOrigin(symptom) && setProperty(config, 'siteMetadata.siteUrl', originValue(siteUrl)),
    setBasePath(config, 'pathPrefix', symptom),
    !!siteUrl && basePathOf(siteUrl) !== '' && build,
  );
}
