import { CONFIG_SENTENCES, objectText, placeOf, sentence } from '../config-sentences.js';
import { SITE } from '../generator-project.js';
import { ALWAYS_SLASH, NEVER_SLASH, UNDER_DOCS } from '../trial-sites.js';

const config = (changes) => ({
  'docusaurus.config.mjs': `export default ${objectText({
    title: "'Shop'",
    url: `'${SITE}'`,
    baseUrl: "'/'",
    trailingSlash: 'true',
    presets: "[['classic', { blog: false }]]",
    ...changes,
  })};\n`,
});
const noindexHeader = {
  'vercel.json': JSON.stringify({
    headers: [{ source: '/docs/boots(.*)', headers: [{ key: 'X-Robots-Tag', value: 'noindex' }] }],
  }),
};

export default {
  packages: ['@docusaurus/core', '@docusaurus/preset-classic', 'react', 'react-dom'],
  build: 'docusaurus build --no-minify',
  output: 'build',
  files: {
    ...config(),
    'src/pages/index.md': '# Home\n',
    'docs/boots.md': '# Boots\n',
    'docs/care/leather.md': '# Leather\n',
    'static/.nojekyll': '',
  },
  sentences: [
    [/Pages are then \.html files, .+? with cleanUrls: true\./, () => {}],
    [
      sentence('Add (sitemap: .+) to the options of the classic preset in FILE'),
      (project, setting, code, file) => project.edit(placeOf(setting, file), /(?<='classic', \{)/, ` ${code},`),
    ],
    [
      /Give (\S+) a line for each language: "(.+)"\./,
      (project, _, file, lines) => project.write({ [file]: `${lines.replaceAll('", "', '\n')}\n` }),
    ],
    ...CONFIG_SENTENCES,
  ],
  mistakes: {
    'sample URL': { cause: 'site-url', files: config({ url: "'https://your-docusaurus-site.example.com'" }) },
    'no slash': { cause: 'slash', files: { ...config({ trailingSlash: 'false' }), ...ALWAYS_SLASH } },
    'default slash': { cause: 'slash', files: config({ trailingSlash: undefined }) },
    'slash on a host without': { cause: 'slash', files: NEVER_SLASH },
    'no base path': { cause: 'base-path', flags: UNDER_DOCS },
    'noindex header': { cause: 'hidden-pages', files: noindexHeader },
    'two languages': {
      cause: 'locale-sitemaps',
      files: config({ i18n: "{ defaultLocale: 'en', locales: ['en', 'de'] }" }),
    },
    noIndex: { cause: 'hidden-site', files: config({ noIndex: 'true' }) },
  },
};
