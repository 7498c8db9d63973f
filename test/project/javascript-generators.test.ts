// scripts/try-generators.js holds these remedies against the real generators. This holds how they fit a project.
import { describe, expect, it } from 'vitest';
import { audit } from '../../src/index.js';
import { GENERATORS } from '../../src/project/generators.js';
import { advise, type Files, open, uses } from '../support/generator-advice.js';
import { sandbox } from '../support/sandbox.js';

const SITE = 'https://www.shop.example';
const AT_ROOT = { siteUrl: `${SITE}/`, listedUrl: 'https://example.com/' };
const UNDER_DOCS = { siteUrl: `${SITE}/docs/`, listedUrl: `${SITE}/` };
const ADDS_SLASH = { spelling: { listed: '/a', served: '/a/' } } as const;
const NEEDS_HTML = { spelling: { listed: '/a', served: '/a.html' } } as const;

/** The first property is on line 2. */
const config = (...lines: string[]): string => `export default {\n${lines.map((line) => `  ${line},\n`).join('')}};\n`;
const astro = (...lines: string[]): Files => ({
  ...uses('astro'),
  'astro.config.mjs': `import sitemap from '@astrojs/sitemap'; ${config(...lines)}`,
});
const next = (...lines: string[]): Files => ({ ...uses('next'), 'next.config.ts': config(...lines) });
const nextSitemap = (...lines: string[]): Files => ({
  ...uses('next', 'next-sitemap'),
  'next-sitemap.config.js': config(...lines),
});
const nuxt = (...lines: string[]): Files => ({
  ...uses('nuxt', '@nuxtjs/sitemap'),
  'nuxt.config.ts': config(...lines),
});
const svelte = (file: string, ...lines: string[]): Files => ({ ...uses('@sveltejs/kit'), [file]: config(...lines) });
const vitePress = (...lines: string[]): Files => ({
  ...uses('vitepress'),
  'docs/.vitepress/config.ts': config(...lines),
});

describe('Astro', () => {
  it('changes a setting that is there, and adds one that is only in a comment', () => {
    expect(advise(astro('x: 1', "trailingSlash: 'never'"), 'slash', ADDS_SLASH)).toBe(
      "astro.config.mjs:3 Change trailingSlash to 'always' in astro.config.mjs.",
    );
    expect(advise(astro("// trailingSlash: 'never'"), 'slash', ADDS_SLASH)).toBe(
      "astro.config.mjs Add trailingSlash: 'always' to astro.config.mjs.",
    );
  });

  it('says nothing of a setting that is right already, or that does not reach the sitemap', () => {
    expect(advise(astro('trailingSlash: "always"'), 'slash', ADDS_SLASH)).toBeUndefined();
    const own = { ...uses('astro'), 'astro.config.mjs': config(), 'src/pages/sitemap.xml.ts': '' };
    expect(advise(own, 'slash', ADDS_SLASH)).toBeUndefined();
  });

  it('says what to put for a URL that is not known', () => {
    expect(advise(astro(), 'site-url')).toContain("Add site: 'https://<your domain>' to");
  });

  it('points at the constant that holds the URL, and names a variable that does', () => {
    const files = {
      ...uses('astro'),
      'astro.config.mjs': `const SITE = 'https://example.com';\n${config('site: SITE')}`,
    };
    expect(advise(files, 'site-url', AT_ROOT)).toBe(
      `astro.config.mjs:1 Change the constant SITE to '${SITE}' in astro.config.mjs.`,
    );
    expect(advise(astro("site: process.env.ORIGIN ?? 'x'"), 'site-url', AT_ROOT)).toContain('the variable ORIGIN');
  });

  it('touches base only where the run shows it to be wrong', () => {
    expect(advise(astro("base: '/repo'"), 'site-url', AT_ROOT)).toContain("Change base to '/'");
    expect(advise(astro("base: '/repo'"), 'site-url', { siteUrl: `${SITE}/` })).not.toContain('base');
    expect(advise(astro('base: process.env.BASE'), 'site-url', AT_ROOT)).not.toContain('base');
    expect(advise(astro('base: process.env.BASE'), 'base-path', UNDER_DOCS)).toContain("Change base to '/docs/'");
    expect(advise(astro("base: 'docs'"), 'base-path', UNDER_DOCS)).toBeUndefined();
  });

  it("has Starlight's own integration declared before it gets an option", () => {
    const text = `import starlight from '@astrojs/starlight'; ${config('integrations: [starlight()]')}`;
    expect(advise({ ...uses('astro'), 'astro.config.mjs': text }, 'hidden-pages', { paths: ['a/'] })).toMatch(
      /^astro\.config\.mjs:2 Run astro add sitemap, .* Set filter: /,
    );
  });

  it('filters by the whole path, with its quotes escaped', () => {
    expect(advise(astro('integrations: [sitemap()]'), 'hidden-pages', { ...UNDER_DOCS, paths: ["it's/"] })).toBe(
      String.raw`astro.config.mjs:2 Add filter: (page) => !['/docs/it\'s/'].includes(new URL(page).pathname) to the options of sitemap() in astro.config.mjs.`,
    );
  });

  const robotsText = `Sitemap: ${SITE}/sitemap-index.xml\n`;
  it.each([
    ['names the sitemap', { 'public/robots.txt': robotsText, 'dist/robots.txt': robotsText }, SITE],
    ['is missing', {}, 'https://<your domain>'],
  ])('explains a build without a sitemap, when robots.txt %s', async (_, robots, site) => {
    const built = { ...robots, 'dist/index.html': '<title>Home</title>' };
    const settingsOf = async (files: Files) => (await audit(sandbox(files).path('dist'))).settings;
    expect(await settingsOf({ ...astro(), ...built })).toMatchObject([
      { cause: 'site-url', remedy: `Add site: '${site}' to astro.config.mjs.` },
    ]);
    expect(await settingsOf({ ...astro(`site: '${SITE}'`), ...built })).toBeUndefined();
  });

  it('takes the real URL from robots.txt when the listed ones are local', async () => {
    const { path } = sandbox({
      ...astro("site: 'http://localhost:4321'"),
      'dist/index.html': '<title>Home</title>',
      'dist/robots.txt': `Sitemap: ${SITE}/sitemap.xml\n`,
      'dist/sitemap.xml':
        '<urlset xmlns="http://www.sitemaps.org/schemas/sitemap/0.9"><url><loc>http://localhost:4321/</loc></url></urlset>',
    });
    expect((await audit(path('dist'))).settings).toMatchObject([
      { line: 2, remedy: `Change site to '${SITE}' in astro.config.mjs.` },
    ]);
  });
});

describe('Next.js', () => {
  const sitemap = {
    'src/app/sitemap.ts':
      "const api = 'https://example.com.cms.example';\nconst site = 'https://example.com';\nexport default () => [{\n  url: site,\n  lastModified: new Date(),\n}];",
  };

  it('points into the sitemap that the project writes', () => {
    const files = { ...next('trailingSlash: true'), ...sitemap };
    expect(advise(files, 'slash', ADDS_SLASH)).toMatch(/^src\/app\/sitemap\.ts:4 Write .* with a slash\./);
    expect(advise(files, 'site-url', AT_ROOT)).toBe(
      `src/app/sitemap.ts:2 Replace https://example.com with ${SITE} in src/app/sitemap.ts.`,
    );
    expect(advise(files, 'build-dates')).toMatch(/^src\/app\/sitemap\.ts:5 Remove lastModified/);
  });

  it('points at trailingSlash when that sitemap is not found', () => {
    expect(advise(next('trailingSlash: true'), 'slash', ADDS_SLASH)).toMatch(/^next\.config\.ts:2 Write /);
  });

  it('blames the layout for a hidden site only if it says noindex', () => {
    const layout = (index: boolean) => ({
      'app/layout.tsx': `export const metadata = { robots: { index: ${index} } };`,
    });
    expect(advise({ ...next(), ...layout(false) }, 'hidden-site')).toMatch(/^app\/layout\.tsx:1 Remove robots/);
    expect(advise({ ...next(), ...layout(true) }, 'hidden-site')).toBeUndefined();
  });
});

describe('next-sitemap', () => {
  it('moves the sitemap into an export, which has copied public/ already', () => {
    const exported = { 'next.config.js': config("output: 'export'") };
    expect(advise({ ...nextSitemap(), ...exported }, 'build-dates')).toContain("Add outDir: 'out'");
    expect(advise({ ...nextSitemap("outDir: './out'"), ...exported }, 'build-dates')).not.toContain('outDir');
    expect(advise(nextSitemap(), 'build-dates')).not.toContain('outDir');
  });

  it('keeps the slash of a home page that is exported under a base path', () => {
    const adviseWith = (...lines: string[]) =>
      advise({ ...nextSitemap(), 'next.config.js': config(...lines) }, 'base-path', UNDER_DOCS);
    expect(adviseWith("output: 'export'")).toContain("trailingSlash: loc === '/'");
    expect(adviseWith("output: 'export'", 'trailingSlash: true')).not.toContain('transform');
    expect(adviseWith()).not.toContain('transform');
  });

  it('looks into a transform, which autoLastmod does not reach', () => {
    expect(advise(nextSitemap('transform: (_, loc) => ({ loc, lastmod: new Date() })'), 'build-dates')).toMatch(
      /^next-sitemap\.config\.js:2 Remove lastmod/,
    );
  });

  it('extends a list that is there', () => {
    expect(advise(nextSitemap("exclude: ['/api/*']"), 'hidden-pages', { paths: ['a/', 'b.html'] })).toBe(
      "next-sitemap.config.js:2 Add '/a', '/b' to the list exclude in next-sitemap.config.js.",
    );
  });
});

describe('Nuxt', () => {
  it('adds to the innermost object that is there', () => {
    expect(advise(nuxt("site: { name: 'Shop' }"), 'slash', ADDS_SLASH)).toBe(
      'nuxt.config.ts:2 Add trailingSlash: true to site in nuxt.config.ts.',
    );
    expect(advise(nuxt(), 'slash', ADDS_SLASH)).toBe(
      'nuxt.config.ts Add site: { trailingSlash: true } to nuxt.config.ts.',
    );
  });

  it('says nothing without the sitemap module', () => {
    expect(advise({ ...nuxt(), ...uses('nuxt') }, 'slash', ADDS_SLASH)).toBeUndefined();
  });
});

it('names the origin of SvelteKit as its version does', () => {
  expect(advise(svelte('svelte.config.js', 'kit: {}'), 'site-url', AT_ROOT)).toBe(
    `svelte.config.js:2 Add prerender: { origin: '${SITE}' } to kit in svelte.config.js.`,
  );
  expect(advise(svelte('vite.config.ts', 'plugins: [sveltekit({})]'), 'site-url', AT_ROOT)).toBe(
    `vite.config.ts:2 Add paths: { origin: '${SITE}' } to the options of sveltekit() in vite.config.ts.`,
  );
});

describe('VitePress', () => {
  it('ends hostname in base', () => {
    const files = vitePress("base: '/docs/'", `sitemap: { hostname: '${SITE}' }`);
    expect(advise(files, 'base-path', UNDER_DOCS)).toBe(
      `docs/.vitepress/config.ts:3 Change sitemap.hostname to '${SITE}/docs/' in docs/.vitepress/config.ts.`,
    );
    expect(advise(files, 'site-url')).toContain("'https://<your domain>/docs/'");
  });

  it('has a setting for .html, and none for a closing slash', () => {
    expect(advise(vitePress('cleanUrls: true'), 'slash', NEEDS_HTML)).toContain('Change cleanUrls to false');
    expect(advise(vitePress('cleanUrls: true'), 'slash', ADDS_SLASH)).toBeUndefined();
  });
});

it.each([
  [astro("outDir: './www/'"), 'www'],
  [next("output: 'export'", "distDir: 'www'"), 'www'],
  [next("distDir: 'server'"), 'out'],
  [nuxt("nitro: { output: { dir: 'www' } }"), 'www/public'],
  [svelte('svelte.config.js', "kit: { adapter: adapter({ pages: 'www' }) }"), 'www'],
  [svelte('vite.config.js', "plugins: [sveltekit({ adapter: adapter({ pages: 'www' }) })]"), 'www'],
  [vitePress("outDir: '../www'"), 'www'],
  [vitePress(), 'docs/.vitepress/dist'],
])('reads the build folder from the config (%#)', (files, folder) => {
  const { generator, files: project } = open(files);
  expect(generator.build?.folders(project)).toContain(folder);
});

it.each([
  [astro(), '', 'src/pages/index.astro'],
  [astro("srcDir: './web'"), 'a/b/', 'web/pages/a/b.md'],
  [astro(), 'guide/a/', 'src/content/docs/guide/a.mdx'],
  [next(), '', 'app/page.tsx'],
  [nextSitemap(), 'a.html', 'src/pages/a.jsx'],
  [nuxt(), 'a', 'app/pages/a/index.vue'],
  [svelte('svelte.config.js'), 'a/', 'src/routes/a/+page.svelte'],
  [vitePress("srcDir: 'src'"), 'a/index.html', 'docs/src/a/index.md'],
])('finds the source of a page (%#)', (files, path, source) => {
  const { generator, files: project } = open(files);
  expect(generator.sourcesOf?.(path, project)).toContain(source);
});

it.each([
  ['<link rel="stylesheet" href="/docs/_astro/a.css">', ['Astro']],
  ['<script src="/_next/static/chunks/a.js">', ['Next.js']],
  ['<div id="__nuxt">', ['Nuxt']],
  ['<link href="./_app/immutable/entry/start.js" rel="modulepreload">', ['SvelteKit']],
  ['<meta name="generator" content="VitePress v1.6.4">', ['VitePress']],
  ['<img src="https://other.example/_astro/a.png"><img src="https://other.example/_next/static/media/a.png">', []],
  ['<code>&lt;div id=&quot;__nuxt&quot; data-sveltekit-preload-data=&quot;hover&quot;&gt;</code>', []],
])('knows the generator of %s', (html, names) => {
  expect(GENERATORS.filter(({ marks }) => marks.page?.test(html)).map(({ name }) => name)).toEqual(names);
});
