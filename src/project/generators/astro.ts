import {
  adviceAt,
  allOf,
  basePathOf,
  type ConfigFile,
  configOf,
  extendList,
  findFile,
  originValue,
  quote,
  setBasePath,
  setProperty,
} from '../config-advice.js';
import { ASTRO_CONFIGS } from '../config-names.js';
import { findLine, findProperty, findString, isUnset } from '../config-text.js';
import type { Advice, Generator, Symptom } from '../generator.js';
import { filesNamedAfter, inFolder } from '../page-routes.js';
import { removeBuildDate } from '../written-sitemap.js';

const CONFIG = 'astro.config.mjs';
const INTEGRATION = /@astrojs\/(?:sitemap|starlight)/;

/**
 * Gives no advice where the project writes its sitemap itself, since the settings affect only the sitemap of
 * @astrojs/sitemap. Starlight includes that integration.
 */
function withIntegration(advise: (config: ConfigFile, symptom: Symptom) => Advice | undefined) {
  return (symptom: Symptom): Advice | undefined => {
    const config = configOf(symptom.project, CONFIG);
    const own = findFile(symptom.project, [
      'public/sitemap.xml',
      'src/pages/sitemap.xml.ts',
      'src/pages/sitemap.xml.js',
    ]);
    return own && !findLine(config.text, INTEGRATION) ? undefined : advise(config, symptom);
  };
}

/** Starlight adds the integration by itself. To give it options, the config must list it first. */
function declareIntegration(config: ConfigFile): Advice | undefined {
  if (!findLine(config.text, /@astrojs\/starlight/) || findLine(config.text, /@astrojs\/sitemap/)) return undefined;
  return adviceAt(config, /\bintegrations\b/, `Run astro add sitemap, which puts sitemap() into ${config.path}.`);
}

export const astro: Generator = {
  name: 'Astro',
  packages: ['astro'],
  configs: ASTRO_CONFIGS,
  build: {
    command: 'astro build',
    folders({ config }) {
      const outDir = findString(config?.text, 'outDir') ?? 'dist';
      return [inFolder(outDir, 'client'), inFolder(outDir), '.vercel/output/static'];
    },
  },
  marks: { page: /<meta name="?generator"? content="Astro v|(?:href|src)="[^":]{0,99}\/_astro\// },
  skipsSitemap: ({ config }) => !!findLine(config?.text, INTEGRATION) && isUnset(config?.text, 'site'),
  sourcesOf(path, { config }) {
    const src = findString(config?.text, 'srcDir') ?? 'src';
    // Starlight's pages are the collection "docs", and other collections are usually named after their section.
    return [
      ...filesNamedAfter(path, [`${src}/pages`], ['astro', 'md', 'mdx', 'html']),
      ...filesNamedAfter(path, [`${src}/content/docs`, `${src}/content`], ['md', 'mdx', 'mdoc']),
    ];
  },
  advice: {
    slash: withIntegration((config, { spelling }) => {
      if (!spelling) return undefined;
      if (spelling.served === '/a') return setProperty(config, 'trailingSlash', "'never'");
      // The integration never writes .html, so a host that needs it must get folders instead.
      const flat =
        spelling.served === '/a.html' || /^(?:file|preserve)$/.test(findString(config.text, 'build.format') ?? '');
      return allOf(
        flat && setProperty(config, 'build.format', "'directory'"),
        setProperty(config, 'trailingSlash', "'always'"),
      );
    }),
    'site-url': withIntegration((config, symptom) =>
      allOf(setProperty(config, 'site', originValue(symptom.siteUrl)), setBasePath(config, 'base', symptom, '/')),
    ),
    'base-path': withIntegration((config, symptom) => setBasePath(config, 'base', symptom, '/')),
    'hidden-pages': withIntegration((config, { siteUrl, paths }) => {
      const base = siteUrl ? basePathOf(siteUrl) : '';
      const list = paths.map((path) => quote(`${base}/${path}`)).join(', ');
      const test = `![${list}].includes(new URL(page).pathname)`;
      const filter = findProperty(config.text, 'sitemap().filter');
      if (!filter)
        return allOf(declareIntegration(config), setProperty(config, 'sitemap().filter', `(page) => ${test}`));
      return { remedy: `Make filter in ${config.path} also require ${test}.`, at: [filter.line] };
    }),
    'locale-sitemaps': withIntegration((config, { siteUrl, paths }) =>
      siteUrl
        ? allOf(
            declareIntegration(config),
            extendList(
              config,
              'sitemap().customSitemaps',
              paths.map((path) => siteUrl + path),
            ),
          )
        : undefined,
    ),
    'build-dates': withIntegration((config) => removeBuildDate(config, 'lastmod')),
  },
};
