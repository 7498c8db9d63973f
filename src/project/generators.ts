import type { Generator } from './generator.js';
import { astro } from './generators/astro.js';
import { docusaurus } from './generators/docusaurus.js';
import { eleventy } from './generators/eleventy.js';
import { gatsby } from './generators/gatsby.js';
import { hugo } from './generators/hugo.js';
import { jekyll } from './generators/jekyll.js';
import { mediaWiki } from './generators/mediawiki.js';
import { mkDocs } from './generators/mkdocs.js';
import { next } from './generators/next.js';
import { nextSitemap } from './generators/next-sitemap.js';
import { nuxt } from './generators/nuxt.js';
import { sphinx } from './generators/sphinx.js';
import { svelteKit } from './generators/sveltekit.js';
import { vitePress } from './generators/vitepress.js';
import { wordPress } from './generators/wordpress.js';

/** A project's generator is the first that fits it. */
export const GENERATORS: readonly Generator[] = [
  astro,
  nextSitemap,
  next,
  nuxt,
  svelteKit,
  docusaurus,
  vitePress,
  gatsby,
  eleventy,
  hugo,
  jekyll,
  mkDocs,
  sphinx,
  wordPress,
  mediaWiki,
];
