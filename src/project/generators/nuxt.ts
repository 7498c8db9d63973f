import {
  allOf,
  type ConfigFile,
  configOf,
  extendList,
  findFile,
  originValue,
  setBasePath,
  setProperty,
} from '../config-advice.js';
import { NUXT_CONFIGS } from '../config-names.js';
import { findString } from '../config-text.js';
import type { Advice, Generator, Symptom } from '../generator.js';
import { filesNamedAfter, inFolder, routeOf } from '../page-routes.js';
import { removeBuildDate } from '../written-sitemap.js';

const CONFIG = 'nuxt.config.ts';

/** Gives no advice unless the project uses @nuxtjs/sitemap, whose settings these are. @nuxtjs/seo includes it. */
function withModule(advise: (config: ConfigFile, symptom: Symptom) => Advice | undefined) {
  return (symptom: Symptom): Advice | undefined => {
    const { project } = symptom;
    const config = configOf(project, CONFIG);
    const declared = `${config.text ?? ''}${findFile(project, ['package.json'])?.text ?? ''}`;
    return project && !/@nuxtjs\/(?:sitemap|seo)|nuxt-simple-sitemap/.test(declared)
      ? undefined
      : advise(config, symptom);
  };
}

export const nuxt: Generator = {
  name: 'Nuxt',
  packages: ['nuxt'],
  configs: NUXT_CONFIGS,
  build: {
    command: 'nuxt generate',
    // The presets of Netlify and Cloudflare write to dist.
    folders: ({ config }) => [
      inFolder(
        findString(config?.text, 'nitro.output.publicDir') ??
          `${findString(config?.text, 'nitro.output.dir') ?? '.output'}/public`,
      ),
      'dist',
    ],
  },
  marks: { page: /<div id="?__nuxt\b|(?:href|src)="[^":]{0,99}\/_nuxt\//, sitemap: /\/__sitemap__\/style\.xsl"/ },
  sourcesOf(path, { config }) {
    const src = findString(config?.text, 'srcDir');
    return [
      ...filesNamedAfter(path, src ? [`${src}/pages`] : ['app/pages', 'pages'], ['vue']),
      ...filesNamedAfter(path, ['content'], ['md']),
    ];
  },
  advice: {
    slash: withModule((config, { spelling }) =>
      allOf(
        spelling?.served === '/a.html' && setProperty(config, 'nitro.prerender.autoSubfolderIndex', 'true'),
        spelling && setProperty(config, 'site.trailingSlash', String(spelling.served !== '/a')),
      ),
    ),
    'site-url': withModule((config, symptom) =>
      allOf(
        setProperty(config, 'site.url', originValue(symptom.siteUrl)),
        setBasePath(config, 'app.baseURL', symptom, '/'),
      ),
    ),
    'base-path': withModule((config, symptom) => setBasePath(config, 'app.baseURL', symptom, '/')),
    'hidden-pages': withModule((config, { paths }) =>
      extendList(
        config,
        'sitemap.exclude',
        paths.map((path) => `/${routeOf(path)}`),
      ),
    ),
    'build-dates': withModule(
      (config) =>
        (config.text === undefined ? undefined : removeBuildDate(config, 'lastmod')) ??
        setProperty(config, 'sitemap.autoLastmod', 'false'),
    ),
  },
};
