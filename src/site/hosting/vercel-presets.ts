import { findKey } from '../../project/line-config.js';
import { readPackageJson } from '../../project/package-json.js';
import { readProjectFile } from '../../project/read-file.js';

/** What Vercel does for a framework without being told. */
export interface Preset {
  /** Its value of `framework`. */
  name: string;
  /** The dependency by which Vercel knows it. */
  package?: string;
  /** The folder that it builds, or one above that. Absent where that varies. */
  output?: string;
  /** The page that a path without a file gets. */
  fallback?: string;
  /** Paths that do not get it. */
  except?: string;
  /** A function answers what `output` lacks. */
  isServer?: boolean;
}

const APP = { fallback: '/index.html' };
const REACT_APP = { ...APP, output: 'build', except: '/static/.*' };
const SERVERS = 'express hono h3 koa nestjs elysia fastify node python fastapi flask django ruby go rust'.split(' ');

/**
 * The first whose package a project has is its preset. These are the folders in which Vercel looks, whatever the
 * generator's config says, so they are not those of `project/generators`.
 */
const PRESETS: Preset[] = [
  { name: 'nextjs', package: 'next', output: 'public', isServer: true },
  { name: 'gatsby', package: 'gatsby', output: 'public' },
  { name: 'remix', package: '@remix-run/dev' },
  { name: 'react-router', package: '@react-router/dev' },
  { name: 'astro', package: 'astro', output: 'dist' },
  { name: 'hexo', package: 'hexo', output: 'public' },
  { name: 'eleventy', package: '@11ty/eleventy', output: '_site' },
  { name: 'docusaurus-2', package: '@docusaurus/core', output: 'build' },
  { name: 'docusaurus', package: 'docusaurus', output: 'build' },
  { name: 'preact', package: 'preact-cli', output: 'build', ...APP },
  { name: 'solidstart-1', package: '@solidjs/start' },
  { name: 'dojo', package: '@dojo/framework', output: 'output/dist', ...APP },
  { name: 'ember', package: 'ember-cli', output: 'dist', ...APP },
  { name: 'vue', package: '@vue/cli-service', output: 'dist', ...APP },
  { name: 'scully', package: '@scullyio/init', output: 'dist/static' },
  { name: 'ionic-angular', package: '@ionic/angular', output: 'www', ...APP },
  { name: 'angular', package: '@angular/cli', output: 'dist', ...APP },
  { name: 'polymer', package: 'polymer-cli', output: 'build', ...APP },
  { name: 'sveltekit-1', package: '@sveltejs/kit' },
  { name: 'svelte', package: 'sirv-cli', output: 'public', ...APP },
  { name: 'create-react-app', package: 'react-scripts', ...REACT_APP },
  { name: 'gridsome', package: 'gridsome', output: 'dist' },
  { name: 'umijs', package: 'umi', output: 'dist', ...APP },
  { name: 'sapper', package: 'sapper', output: '__sapper__/export' },
  { name: 'saber', package: 'saber', output: 'public' },
  { name: 'stencil', package: '@stencil/core', output: 'www', ...APP },
  { name: 'nuxtjs', package: 'nuxt', fallback: '/200.html' },
  { name: 'vitepress', package: 'vitepress', output: 'docs/.vitepress/dist' },
  { name: 'vuepress', package: 'vuepress', output: 'src/.vuepress/dist' },
  { name: 'vite', package: 'vite', output: 'dist' },
  { name: 'ionic-react', package: '@ionic/react', ...REACT_APP },
  { name: 'parcel', package: 'parcel', output: 'dist' },
  { name: 'sanity', package: 'sanity', output: 'dist', ...APP },
  { name: 'storybook', output: 'storybook-static' },
  { name: 'hugo', output: 'public' },
  { name: 'jekyll', output: '_site' },
  { name: 'middleman', output: 'build' },
  { name: 'zola', output: 'public' },
  ...SERVERS.map((name) => ({ name, output: 'public', isServer: true })),
];

/** The only presets that take their folder from the generator's config. Vercel reads no hugo.toml. */
const OUTPUT_SETTINGS = [
  { name: 'hugo', files: ['config.json', 'config.yaml', 'config.toml'], key: 'publishDir' },
  { name: 'jekyll', files: ['_config.yml'], key: 'destination' },
];

/** The preset that `framework` names, or else the one that Vercel finds in the `package.json` of the project at `root`. */
export function findPreset(root: string, framework: string | null | undefined): Preset | undefined {
  const preset = framework ? (PRESETS.find(({ name }) => name === framework) ?? { name: framework }) : detect(root);
  // With `null`, the builder for static sites still knows the others by their packages.
  if (!preset || (framework === null && preset.isServer)) return undefined;
  const { files = [], key = '' } = OUTPUT_SETTINGS.find(({ name }) => name === preset.name) ?? {};
  const config = files.map((path) => ({ path, text: readProjectFile(root, path) })).find(({ text }) => text);
  return { ...preset, output: (config && findKey(config, key)?.string) ?? preset.output };
}

function detect(root: string): Preset | undefined {
  const { dependencies } = readPackageJson(root);
  return PRESETS.find((preset) => preset.package !== undefined && dependencies.includes(preset.package));
}
