import {
  adviceAt,
  allOf,
  type ConfigFile,
  configOf,
  findFile,
  originValue,
  setBasePath,
  setProperty,
} from '../config-advice.js';
import { findLine, findString } from '../config-text.js';
import type { Advice, Generator, Symptom } from '../generator.js';
import { inFolder, routeOf, withExtensions } from '../page-routes.js';
import {
  followTrailingSlash,
  leaveOut,
  removeBuildDate,
  replaceOrigin,
  respell,
  startWithSiteUrl,
} from '../written-sitemap.js';

const CODE = ['js', 'ts'];
const TRAILING_SLASH = /\bconst trailingSlash\b/;

/** Version 3 has its settings in Vite's config, and has renamed the one for the origin. */
function settingsOf({ project }: Symptom): { config: ConfigFile; base: string; origin: string } {
  const config = configOf(project, 'vite.config.js');
  if (config.path.startsWith('svelte')) return { config, base: 'kit.paths.base', origin: 'kit.prerender.origin' };
  const isOld = /"@sveltejs\/kit":\s*"\D*2\./.test(project?.read('package.json') ?? '');
  return { config, base: 'sveltekit().paths.base', origin: `sveltekit().${isOld ? 'prerender' : 'paths'}.origin` };
}

function sitemapOf({ project }: Symptom): ConfigFile {
  const found = findFile(project, [...withExtensions('src/routes/sitemap.xml/+server', CODE), 'static/sitemap.xml']);
  return found ?? { path: 'the sitemap (usually src/routes/sitemap.xml/+server.js)' };
}

function layoutOf({ project }: Symptom): ConfigFile {
  const files = ['+layout', '+layout.server'].flatMap((name) => withExtensions(`src/routes/${name}`, CODE));
  const setting = files.filter((file) => findLine(project?.read(file), TRAILING_SLASH));
  return findFile(project, [...setting, ...files]) ?? { path: 'src/routes/+layout.js' };
}

function buildFolders(layout: ConfigFile): Advice {
  const change = adviceAt(layout, TRAILING_SLASH, `Change the constant trailingSlash to 'always' in ${layout.path}.`);
  return change ?? { remedy: `Add export const trailingSlash = 'always' to ${layout.path}.`, file: layout.path };
}

export const svelteKit: Generator = {
  name: 'SvelteKit',
  packages: ['@sveltejs/kit'],
  configs: ['svelte.config.js', 'svelte.config.ts', 'vite.config.ts', 'vite.config.js'],
  build: {
    command: 'vite build',
    folders: ({ config }) => [
      inFolder(findString(config?.text, 'adapter().pages') ?? 'build'),
      '.svelte-kit/cloudflare',
      '.vercel/output/static',
    ],
  },
  serverOf: ({ config }) =>
    findLine(config?.text, /@sveltejs\/adapter-(?:auto|node)\b/) && !findLine(config?.text, /adapter-static/)
      ? { command: 'vite preview', port: 4173 }
      : undefined,
  marks: { page: /(?:href="|import\(")[^":]{0,99}\/_app\/immutable\/|\bdata-sveltekit-preload-data=/ },
  sourcesOf: (path) => withExtensions(inFolder('src/routes', routeOf(path), '+page'), ['svelte', 'md', 'svx']),
  advice: {
    slash(symptom) {
      const { spelling } = symptom;
      if (!spelling) return undefined;
      const layout = layoutOf(symptom);
      // SvelteKit's router knows no page with .html, so a host that needs it must get folders instead.
      if (spelling.served === '/a.html') {
        return allOf(buildFolders(layout), spelling.listed === '/a' && respell(sitemapOf(symptom), '/a/'));
      }
      return followTrailingSlash(sitemapOf(symptom), layout, spelling.served);
    },
    'site-url'(symptom) {
      const { config, origin } = settingsOf(symptom);
      const sitemap = sitemapOf(symptom);
      const asksKit = sitemap.text === undefined || findLine(sitemap.text, /\burl\.(?:origin|href)|, url\)/);
      if (asksKit) return setProperty(config, origin, originValue(symptom.siteUrl));
      return replaceOrigin(sitemap, symptom) ?? startWithSiteUrl(sitemap, symptom);
    },
    'base-path'(symptom) {
      const { config, base } = settingsOf(symptom);
      return allOf(
        setBasePath(config, base, symptom),
        symptom.siteUrl && startWithSiteUrl(sitemapOf(symptom), symptom),
        'SvelteKit does not apply paths.base to the sitemap.',
      );
    },
    'hidden-pages': (symptom) => leaveOut(sitemapOf(symptom), symptom),
    'build-dates': (symptom) => removeBuildDate(sitemapOf(symptom), 'lastmod'),
  },
};
