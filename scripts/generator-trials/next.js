import { CONFIG_SENTENCES, objectText, WRITTEN_SITEMAP_SENTENCES } from '../config-sentences.js';
import { SITE } from '../generator-project.js';
import { ITEMS, plainHost, UNDER_DOCS } from '../trial-sites.js';

export const nextConfig = (changes) => ({
  'next.config.mjs': `export default ${objectText({ output: "'export'", ...changes })};\n`,
});
export const layout = (metadata = {}) => ({
  'app/layout.js': `export const metadata = ${objectText({ title: "'Shop'", ...metadata })};
export default ({ children }) => <html lang="en"><body>{children}</body></html>;\n`,
});
export const NEXT_APP = {
  ...nextConfig(),
  ...layout(),
  'app/page.js': 'export default () => <h1>Home</h1>;',
  'app/shop/[item]/page.js': `export const generateStaticParams = () => ${JSON.stringify(ITEMS)}.map((item) => ({ item }));
export default async ({ params }) => <h1>{(await params).item}</h1>;`,
  'public/.nojekyll': '',
};
export const THANKS = {
  'app/thanks/page.js': 'export const metadata = { robots: { index: false } };\nexport default () => <h1>Thanks</h1>;',
};

const sitemap = ({ site = SITE, more = [], end = '', date = '' } = {}) => ({
  'app/sitemap.js': `export const dynamic = 'force-static';
const site = '${site}';
const paths = [${['/', ...ITEMS.map((item) => `/shop/${item}${end}`), ...more].map((path) => `'${path}'`).join(', ')}];
export default () => paths.map((path) => ({
  url: \`\${site}\${path}\`,
  ${date}
}));\n`,
});

export default {
  packages: ['next', 'react', 'react-dom'],
  build: 'next build',
  output: 'out',
  files: { ...NEXT_APP, ...sitemap(), 'public/robots.txt': `Sitemap: ${SITE}/sitemap.xml\n` },
  sentences: [...CONFIG_SENTENCES, ...WRITTEN_SITEMAP_SENTENCES],
  mistakes: {
    'no slash': { cause: 'slash', files: nextConfig({ trailingSlash: 'true' }) },
    'slash without folders': { cause: 'slash', files: sitemap({ end: '/' }) },
    'plain host': { cause: 'slash', files: plainHost('out') },
    'local site': {
      cause: 'site-url',
      files: {
        ...sitemap({ site: 'http://localhost:3000' }),
        ...layout({ metadataBase: "new URL('http://localhost:3000')", alternates: "{ canonical: './' }" }),
      },
    },
    'no base': { cause: 'base-path', files: { 'public/robots.txt': null }, flags: UNDER_DOCS },
    noindex: { cause: 'hidden-pages', files: { ...THANKS, ...sitemap({ more: ['/thanks'] }) } },
    'whole site noindex': { cause: 'hidden-site', files: layout({ robots: '{ index: false }' }) },
    dates: { cause: 'build-dates', files: sitemap({ date: 'lastModified: new Date(),' }) },
  },
};
